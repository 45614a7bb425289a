import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readJsonFile, UserError } from "../diagnostics";
import { CONFIGURATION_FILE, configurationFiles } from "./configuration";
import { isBody } from "./json";

export interface Stack {
  readonly name: string;
  readonly folder: string;
}

/** The stacks at a path, each after those that it depends on. */
export function findStacks(path: string): Stack[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) throw new UserError(`${path} does not exist. Name a folder of Terraform files, or an app's cdktf.out.`);
  if (entry.isDirectory() || CONFIGURATION_FILE.test(path)) {
    const folder = resolve(entry.isDirectory() ? path : dirname(path));
    if (configurationFiles(folder).length > 0) return [{ name: basename(folder), folder }];
    const output = [folder, join(folder, "cdktf.out")].find((place) => existsSync(join(place, "manifest.json")));
    const stacks = output ? synthesizedStacks(output) : [];
    if (stacks.length > 0) return stacks;
  }
  throw new UserError(
    `${path} holds no Terraform files and no synthesized stack. For an app, synthesize it first and name its cdktf.out.`,
  );
}

function synthesizedStacks(output: string): Stack[] {
  const manifest = readJsonFile(join(output, "manifest.json"));
  const listed = new Map(Object.entries(isBody(manifest) && isBody(manifest.stacks) ? manifest.stacks : {}));
  const ordered: Stack[] = [];
  function add(name: string): void {
    const stack = listed.get(name);
    listed.delete(name);
    if (!isBody(stack)) return;
    for (const dependency of [stack.dependencies ?? []].flat()) add(`${dependency}`);
    ordered.push({ name, folder: resolve(output, `${stack.workingDirectory}`.replaceAll("\\", "/")) });
  }
  for (const name of listed.keys()) add(name);
  return ordered;
}
