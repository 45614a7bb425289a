import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { x } from "tinyexec";
import type { Environment } from "../../src/engine";

const EXTENSIONS = process.platform === "win32" ? [".exe", ".cmd", ".bat"] : [""];

/** The path of a program in one of `folders`, which are those of PATH unless given. */
export function findProgram(name: string, folders = (process.env.PATH ?? "").split(delimiter)): string | undefined {
  return folders.flatMap((folder) => EXTENSIONS.map((extension) => resolve(folder, name + extension))).find(existsSync);
}

/** Runs a program that must succeed, and gives its standard output. A failure shows all that it printed. */
export async function run(command: string, args: readonly string[], cwd?: string, env?: Environment): Promise<string> {
  const { exitCode, stdout, stderr } = await x(command, args, {
    nodePath: false,
    nodeOptions: { cwd, env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] },
  });
  if (exitCode !== 0) throw new Error(`${[command, ...args].join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}
