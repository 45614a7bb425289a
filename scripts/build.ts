import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { version } from "../package.json";
import { type Bindings, compatibleRange, nameBindings, printTypeScript, replaceFolder } from "../src/generator";
import { type GoogleLine, googleSchema, type ProviderSchema, packedSchemaPath, storedSchemaPath } from "../src/schema";
import { bundle } from "./bundle";
import { writeDeclarations } from "./declarations";
import { writePython } from "./python/generated";
import { root } from "./root";

const PLACES = {
  6: { folder: "lib", runtime: "../dist/runtime" },
  7: { folder: "v7/lib", runtime: "../../dist/runtime" },
};

function packSchema(line: GoogleLine): void {
  mkdirSync(dirname(packedSchemaPath(line)), { recursive: true });
  writeFileSync(packedSchemaPath(line), gzipSync(readFileSync(storedSchemaPath(line))));
}

function writeBindings(line: GoogleLine, bindings: Bindings, twin?: Bindings): void {
  const { schema } = bindings;
  const files = printTypeScript(bindings, {
    twin: twin && { bindings: twin, folder: "../../lib" },
    layout: "flat",
    runtime: PLACES[line].runtime,
    constraint: schema.version && compatibleRange(schema.version),
    // Both as the incumbent has them, so that the same JSON comes out and tools that read jsii names see no change.
    source: "google",
    jsii: { name: "@cdktf/provider-google", version },
  });
  replaceFolder(join(root, PLACES[line].folder), files);
}

/** Writes `dist/`, `lib/`, `v7/` and `python/generated/`. A release passes the real providers' schemas, which have descriptions. */
export async function build(schemaOf: (line: GoogleLine) => ProviderSchema = googleSchema): Promise<void> {
  rmSync(join(root, "dist"), { recursive: true, force: true });
  packSchema(6);
  packSchema(7);
  // Other processes do these two, while this one prints the bindings.
  const compiled = Promise.all([bundle(), writeDeclarations()]);
  const [six, seven] = [nameBindings(schemaOf(6)), nameBindings(schemaOf(7))];
  writeBindings(6, six);
  writeBindings(7, seven, six);
  await compiled;
  // The copy in which a release is packed has no Python project.
  if (existsSync(join(root, "python"))) writePython(join(root, "python"), root, six, seven);
}
