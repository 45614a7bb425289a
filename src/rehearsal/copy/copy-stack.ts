import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { readJsonFile, UserError } from "../../diagnostics";
import { type Engine, type Environment, engineOutput } from "../../engine";
import { type Block, CONFIGURATION_FILE, configurationFiles, documentOf, readBlocks } from "../configuration";
import { type Body, literal, without } from "../json";
import { harmless, type ModuleContext } from "./harmless";
import { replaceReferences } from "./references";

export interface CopyOptions extends Omit<ModuleContext, "isRoot"> {
  readonly engine: Engine;
  /** For fetching modules. */
  readonly env: Environment;
  readonly signal?: AbortSignal;
}

const DEEPEST_MODULE = 16;
const MOST_MODULES = 1000;

/** Writes a harmless copy of a stack and its modules below `scratch`, and gives the folder in which to run the engine. */
export async function copyStack(stack: string, scratch: string, options: CopyOptions): Promise<string> {
  const { engine, onOmit, onTrim, givenFor } = options;
  const fetched = new Map<string, string>();
  let copied = 0;

  async function sourceOf(caller: string, address: string, { source, version }: Body): Promise<string> {
    if (typeof source !== "string" || source.includes("${"))
      throw new UserError(`${address} needs a source that is plain text.`);
    if (/^\.\.?[/\\]/.test(source)) {
      if (existsSync(resolve(caller, source))) return resolve(caller, source);
      throw new UserError(`${address} has the source ${source}, and ${caller} has no such folder.`);
    }
    const key = `${source} ${version}`;
    const folder =
      fetched.get(key) ?? (await fetchModule(join(scratch, `fetched-${fetched.size}`), { source, version }, options));
    fetched.set(key, folder);
    return folder;
  }

  /** Each call of a module gets a copy of its own, since its stand-ins may be given other values. */
  async function copyModule(folder: string, calls: readonly string[]): Promise<string> {
    const prefix = calls.map((call) => `module.${call}.`).join("");
    if (calls.length > DEEPEST_MODULE || copied > MOST_MODULES) {
      throw new UserError(
        `${prefix.slice(0, -1)} is past the limit of ${MOST_MODULES} modules, ${DEEPEST_MODULE} deep. Does a module call itself?`,
      );
    }
    const name = [copied++, ...calls.slice(-1)].join("-").replaceAll(/[^\w-]/g, "_");
    const blocks = harmless(await readBlocks(folder, configurationFiles(folder, engine.name)), {
      isRoot: calls.length === 0,
      onOmit: (what, reason) => onOmit(prefix + what, reason),
      onTrim: (address, part) => onTrim(prefix + address, part),
      givenFor: (address) => givenFor(prefix + address),
    });
    for (const [index, block] of blocks.entries()) {
      const {
        kind,
        labels: [call = ""],
        body,
      } = block;
      if (kind !== "module") continue;
      const source =
        body.source &&
        `../${await copyModule(await sourceOf(folder, `${prefix}module.${call}`, body), [...calls, call])}`;
      blocks[index] = { ...block, body: { ...without(body, (key) => key === "version"), source } };
    }
    writeBlocks(join(scratch, name), withOriginalPaths(blocks, { module: folder, root: stack, cwd: stack }));
    return name;
  }

  const root = join(scratch, await copyModule(stack, []));
  bringFiles(stack, root);
  return root;
}

/** Has the engine download a module from a registry, Git or an archive. Nothing of it is run. */
async function fetchModule(folder: string, call: Body, { engine, env, signal }: CopyOptions): Promise<string> {
  writeBlocks(folder, [{ kind: "module", labels: ["wanted"], body: call, file: "main.tf" }]);
  await engineOutput(engine, ["get", "-no-color"], { cwd: folder, env, signal });
  const { Modules } = readJsonFile(join(folder, ".terraform", "modules", "modules.json")) as {
    Modules: { Key: string; Dir: string }[];
  };
  return resolve(folder, Modules.find(({ Key }) => Key === "wanted")?.Dir ?? "");
}

/** So that `file("${path.module}/../script.sh")` reads what it would have. */
function withOriginalPaths(blocks: readonly Block[], paths: Readonly<Record<string, string>>): Block[] {
  const body = Object.fromEntries(
    Object.entries(paths).map(([name, path]) => [`original_path_${name}`, literal(path)]),
  );
  const redirected = blocks.map((block) =>
    block.kind === "variable"
      ? block
      : replaceReferences(block, ([first, second = ""]) =>
          first === "path" && Object.hasOwn(paths, second.slice(1))
            ? { length: 2, text: `local.original_path_${second.slice(1)}` }
            : undefined,
        ),
  );
  return [...redirected, { kind: "locals", labels: [], body, file: "paths.tf" }];
}

/** The files keep their names, for the engine's messages and so that overrides remain such, and their order. */
function writeBlocks(folder: string, blocks: readonly Block[]): void {
  mkdirSync(folder, { recursive: true });
  const files = [...new Set(blocks.map(({ file }) => file))].sort();
  for (const [index, file] of files.entries()) {
    const name = `${`${index}`.padStart(`${files.length}`.length, "0")}_${file.replace(CONFIGURATION_FILE, "")}.tf.json`;
    writeFileSync(
      join(folder, name),
      JSON.stringify(documentOf(blocks.filter((block) => block.file === file)), null, 2),
    );
  }
}

/** Variable files, the lock file, and whatever a relative path may name. The engine writes to none of what is linked. */
function bringFiles(from: string, to: string): void {
  for (const name of readdirSync(from)) {
    if (CONFIGURATION_FILE.test(name) || /\.tfstate\b|^\.terraform$/i.test(name)) continue;
    const entry = statSync(join(from, name), { throwIfNoEntry: false });
    if (entry?.isDirectory()) symlinkSync(join(from, name), join(to, name), "junction");
    else if (entry?.isFile()) copyFileSync(join(from, name), join(to, name), constants.COPYFILE_FICLONE);
  }
}
