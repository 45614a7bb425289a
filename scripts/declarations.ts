import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { x } from "tinyexec";
import { root } from "./root";

const dist = join(root, "dist");
const emitted = join(dist, ".declarations");

const RELATIVE_IMPORT = /(?:from |import ?\(?)"(\.\.?(?:\/[^"]*?)?)(?:\.js)?"/g;

/** The declaration files that `entries` import, directly or not, and the entries themselves. */
function reachedFrom(entries: readonly string[]): Set<string> {
  const files = new Set(entries);
  for (const file of files) {
    for (const [, path = ""] of readFileSync(file, "utf8").matchAll(RELATIVE_IMPORT)) {
      const target = join(dirname(file), path);
      // An import of the bindings leads out of this folder, and matches neither.
      const found = [`${target}.d.ts`, join(target, "index.d.ts")].find(existsSync);
      if (found) files.add(found);
    }
  }
  return files;
}

/** Writes in `dist/` the declarations that users' imports reach. The compiler emits one for every source file. */
export async function writeDeclarations(): Promise<void> {
  const args = [require.resolve("typescript/bin/tsc"), "--project", "tsconfig.build.json", "--outDir", emitted];
  await x(process.execPath, args, { nodeOptions: { cwd: root, stdio: "inherit" }, throwOnError: true });
  for (const file of ["types.d.ts", "core-types.d.ts"]) {
    copyFileSync(join(root, "src", "runtime", file), join(emitted, "runtime", file));
  }
  const entries = readdirSync(join(emitted, "public")).map((file) => join(emitted, "public", file));
  for (const file of reachedFrom([...entries, join(emitted, "runtime", "types.d.ts")])) {
    const target = join(dist, relative(emitted, file));
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(file, target);
  }
  rmSync(emitted, { recursive: true });
}
