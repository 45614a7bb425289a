import { join } from "node:path";
import { x } from "tinyexec";
import { root } from "../../scripts/root";

export const cliPath = join(root, "dist", "cli", "main.js");

/** Runs the built command, as a user would. */
export async function torusform(args, { cwd = undefined, env = {}, input = "" } = {}) {
  const run = x(process.execPath, [cliPath, ...args], { nodeOptions: { cwd, env: { ...process.env, ...env } } });
  run.process?.stdin?.on("error", () => {}).end(input);
  return await run;
}
