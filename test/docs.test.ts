import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../scripts/root";

const read = (path) => readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n");
const prose = (path) => read(path).replaceAll(/^```.*?^```$/gms, "");
const blocks = (path) => read(path).match(/^```.*?^```$/gms);
const pages = readdirSync(join(root, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []));

const anchors = (path) =>
  prose(path)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

test.each(["README.md", ...pages])("the links of %s lead somewhere", (page) => {
  const broken = [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, target)) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README leads to every page", () => {
  expect(pages.filter((page) => !read("README.md").includes(`](${page})`))).toEqual([]);
});

test("the README shows the example that npm start runs, and a finding that the checks give", () => {
  const [example, , finding] = blocks("README.md");
  expect(example).toBe(`\`\`\`ts\n${read("examples/quickstart.ts")}\`\`\``);
  expect(blocks("docs/checks.md")).toContain(finding);
});
