// Installs the locked dependencies unless they are there, so that every npm script works in a fresh clone.
// Plain JavaScript with no imports from node_modules, since it runs before there is one.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const readJson = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
const isInstalled = (name) => existsSync(join(root, "node_modules", name, "package.json"));

if (!Object.keys(readJson("package.json").devDependencies).every(isInstalled)) {
  // One fixed line through the shell, which finds npm.cmd on Windows. Standard output is left to the script that follows.
  const command = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
  process.exitCode = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] }).status ?? 1;
}
