import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/root";

export const page = readFileSync(join(root, "docs", "pulumi.md"), "utf8");

export const snippets = (language) =>
  Array.from(page.matchAll(new RegExp(`^\`\`\`${language}\\r?\\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
