import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/root";
import { nameBindings, printReference } from "../../src/generator";
import { googleSchema } from "../../src/schema";
import { bindingsOn, stackOn } from "../support/bindings";
import { torusform } from "../support/cli";
import { scratch } from "../support/scratch";

const ODD = join(root, "test", "generator", "fixtures", "odd-shapes.json");
const read = (...path) => readFileSync(join(...path), "utf8").replaceAll("\r\n", "\n");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), ([, capture]) => capture);

async function page(...args) {
  const { stdout, stderr, exitCode } = await torusform(["docs", ...args]);
  expect(exitCode, stderr).toBe(0);
  return stdout;
}

test.each(["typescript", "python"])(
  "docs/reference is fresh. To renew it: node dist/cli/main.js docs tpu_node --out docs/reference --language %s",
  async (language) => {
    expect(read(root, "docs", "reference", `tpu_node.${language}.md`)).toBe(await page("tpu_node", "-l", language));
  },
);

test("a page marks what is required, and lists allowed values and the rules that apply", async () => {
  const text = await page("google_container_node_pool", "--google", "7");
  expect(text).toContain('from "torusform/v7/lib/container-node-pool"');
  expect(text).toMatch(/^\| `cluster` \| `string` \| \*\*required\*\* \| .*7\.33\.0\/docs\/resources\/container_node/m);
  expect(text).toMatch(/^\| `nodeCount` \| `number` \| optional \|/m);
  expect(text).toMatch(/^\| `loggingVariant` \|.*`DEFAULT`, `MAX_THROUGHPUT`/m);
  expect(text).toMatch(/^\| \[`tpu-topology-without-tpu`\]\(https:/m);
  expect(text).not.toContain("cloud-tpu-cidr");
});

test("a module that only provider 7 has is found there", async () => {
  const six = new Set(googleSchema(6).entities.map(({ type }) => type));
  const { type } = googleSchema(7).entities.find(({ type }) => !six.has(type));
  expect(await page(type, "--language", "python")).toContain("\nfrom torusform.v7.");
});

describe("a sample of the Google provider's pages", () => {
  const bindings = nameBindings(googleSchema(6));
  const named = ["tpu-node", "container-node-pool", "data-google-container-cluster", "provider"];
  const sample = bindings.modules.filter(({ folder }, index) => index % 10 === 0 || named.includes(folder));
  const printed = (module, language) => printReference(bindings, module, { language, root: "lib", rules: [] });

  test.each(["typescript", "python"])("in %s, each link within a page has its heading", (language) => {
    for (const module of sample) {
      const text = printed(module, language);
      const headings = new Set(captures(text, /^#+ (.*)$/gm).map((title) => title.toLowerCase()));
      const broken = captures(text, /\]\(#([^)]*)\)/g).filter((anchor) => !headings.has(anchor));
      expect(broken, module.folder).toEqual([]);
    }
  });

  test("each example runs with no finding of an error, and its object has every member that the page lists", () => {
    const on = bindingsOn("cdktn");
    for (const module of sample) {
      const { stack } = stackOn(on);
      const text = printed(module, "typescript");
      const { code } = transformSync(captures(text, /^```typescript\n(.*?)^```/gms)[0], { format: "cjs" });
      new Function("require", "stack", code)(() => on.google[module.namespace], stack);
      const made = stack.node.findChild("example");
      const errors = on.findingsOf(made).filter(({ severity }) => severity === "error");
      expect(errors, module.folder).toEqual([]);

      const listed = captures(text.slice(text.indexOf("#### Methods"), text.indexOf("## Rules")), /^\| `(\w+)/gm);
      expect(listed.length).toBeGreaterThan(15);
      const lacking = listed.filter((name) => !(name in made || name in made.constructor));
      expect(lacking, module.folder).toEqual([]);
    }
  });
});

describe("--out", () => {
  test("writes every page and an index that links to each, with both languages in one folder", async () => {
    const out = scratch({ "notes.md": "Mine." });
    for (const language of ["typescript", "python", "python"]) await page("--schema", ODD, "-o", out, "-l", language);
    const links = ["typescript", "python"].flatMap((language) => [
      `index.${language}.md`,
      ...captures(read(out, `index.${language}.md`), /\]\((.*?)\)/g),
    ]);
    expect(links).toHaveLength(14);
    expect(readdirSync(out).sort()).toEqual([...links, "notes.md"].sort());
    expect(read(out, "thing.python.md")).toContain("from imports.odd.thing import Thing");
    expect(read(out, "thing.typescript.md")).toContain('from "./.gen/providers/odd/thing"');
  });

  test("replaces no file of the user's, and then writes nothing", async () => {
    const out = scratch({ "thing.typescript.md": "Mine." });
    const run = await torusform(["docs", "--schema", ODD, "--out", out]);
    expect(run).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("thing.typescript.md was not generated"),
    });
    expect(read(out, "thing.typescript.md")).toBe("Mine.");
    expect(existsSync(join(out, "index.typescript.md"))).toBe(false);
  });
});

test("a description stays text, also in a file with a byte order mark", async () => {
  const description = "# A | B\r\n<img src=x> [link](u) `code` *b* a_b";
  const block = { description, attributes: { name: { type: "string", optional: true, description } } };
  const provider_schemas = { "registry.terraform.io/example/demo": { resource_schemas: { demo_thing: { block } } } };
  const file = join(scratch(), "schema.json");
  writeFileSync(file, `\ufeff${JSON.stringify({ format_version: "1.0", provider_schemas })}`);
  const text = await page("demo_thing", "--schema", file);
  const escaped = "B \\<img src=x\\> \\[link\\](u) \\`code\\` \\*b\\* a_b";
  expect(text).toContain(`\n\\# A | ${escaped}\n`);
  expect(text).toContain(`#name) | \\# A \\| ${escaped} |\n`);
});

test.each([
  [[], "Name a module"],
  [["tpu_nod"], 'has no module "tpu_nod". Did you mean tpu_node?'],
  [["tpu_node", "--google", "7"], "Provider 6.49.2 has it: change --google."],
  [["tpu_node", "--language", "go"], "Allowed choices are typescript, python."],
  [["tpu_node", "--provider", "google"], "--provider needs --schema"],
  [["thing", "--schema", "missing.json"], "missing.json"],
])("docs %j is refused", async (args, message) => {
  const { stdout, stderr, exitCode } = await torusform(["docs", ...args]);
  expect({ stdout, stderr, exitCode }).toEqual({ stdout: "", stderr: expect.stringContaining(message), exitCode: 2 });
  expect(stderr).not.toMatch(/^\s+at /m);
});
