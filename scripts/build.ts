import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { x } from "tinyexec";
import { version } from "../package.json";
import { compatibleRange, nameBindings, printTypeScript, replaceFolder } from "../src/generator";
import { type GoogleLine, googleSchema, type ProviderSchema } from "../src/schema";
import { bundle } from "./bundle";
import { root } from "./root";

const PLACES = {
  6: { folder: "lib", runtime: "../dist/runtime" },
  7: { folder: "v7/lib", runtime: "../../dist/runtime" },
};

function writeBindings(line: GoogleLine, schema: ProviderSchema): void {
  const files = printTypeScript(nameBindings(schema), {
    layout: "flat",
    runtime: PLACES[line].runtime,
    constraint: schema.version && compatibleRange(schema.version),
    // Both as the incumbent has them, so that the same JSON comes out and tools that read jsii names see no change.
    source: "google",
    jsii: { name: "@cdktf/provider-google", version },
  });
  replaceFolder(join(root, PLACES[line].folder), files);
}

async function writeDeclarations(): Promise<void> {
  const compiler = require.resolve("typescript/bin/tsc");
  const nodeOptions = { cwd: root, stdio: "inherit" } as const;
  await x(process.execPath, [compiler, "--project", "tsconfig.build.json"], { nodeOptions, throwOnError: true });
  for (const file of ["types.d.ts", "core-types.d.ts"]) {
    copyFileSync(join(root, "src", "runtime", file), join(root, "dist", "runtime", file));
  }
}

/** Writes `dist/`, `lib/` and `v7/`. A release passes the real providers' schemas, which have descriptions. */
export async function build(schemaOf: (line: GoogleLine) => ProviderSchema = googleSchema): Promise<void> {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  const bundled = bundle();
  for (const line of [6, 7] as const) writeBindings(line, schemaOf(line));
  await Promise.all([bundled, writeDeclarations()]);
}

if (require.main === module) void build();
