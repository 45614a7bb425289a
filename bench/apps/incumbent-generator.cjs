// What `cdktf get` does once it has the schema. Arguments: the generator's folder, the schema file, the output folder.
const { readFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const [, , installed, schemaFile, out] = process.argv;
const load = createRequire(join(installed, "package.json"));
const { CodeMaker } = load("codemaker");
// The package's root needs jsii-pacmak, which it does not declare and TypeScript output does not use.
const { TerraformProviderGenerator } = load("@cdktf/provider-generator/lib/get/generator/provider-generator");

const code = new CodeMaker();
new TerraformProviderGenerator(code, JSON.parse(readFileSync(schemaFile, "utf8"))).generateAll();
code.save(out);
