import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readJsonFile, UserError } from "../diagnostics";
import { type ProviderSchema, parseProviderSchemas } from "../schema";
import { Json } from "./json";

/** One root module. */
export interface Stack {
  readonly folder: string;
  /** Where it goes under the output folder: empty, unless it is one of an app's stacks. */
  readonly subfolder: string;
  readonly files: readonly { readonly name: string; readonly json: Json }[];
  /** Files that the configuration may need beside it, relative to `folder`. */
  readonly companions: readonly string[];
  /** State files, which must not come to exist twice. */
  readonly states: readonly string[];
}

const MAX_MEGABYTES = 100;
const CONFIGURATION = /^[^.].*\.(tf|tofu)\.json$/i;
const STATE = /\.tfstate(\.|$)/;
/** What the engine, the cores and other tools keep for themselves. */
const WORKING_FILES = /^(\.(?!terraform\.lock\.hcl$).*|node_modules|metadata\.json|plan)$/;

/** The stacks at `path`: a file, a folder of `*.tf.json`, a synthesized app, or the project that holds one. */
export function readStacks(path: string, outputFolder?: string): Stack[] {
  if (!existsSync(path)) throw new UserError(`${path} does not exist. Give a *.tf.json file or a synthesized folder.`);
  if (!statSync(path).isDirectory()) {
    const files = [{ name: basename(path), json: readJson(path) }];
    return [{ folder: dirname(path), subfolder: "", files, companions: [], states: [] }];
  }
  if (hasConfiguration(path)) return [readStack(path, "", outputFolder)];

  const app = [join(path, "stacks"), join(path, "cdktf.out", "stacks")].find(existsSync);
  const stacks = (app ? readdirSync(app).sort() : []).flatMap((name) => {
    const folder = join(app ?? "", name);
    return hasConfiguration(folder) ? [readStack(folder, name, outputFolder)] : [];
  });
  if (stacks.length > 0) return stacks;
  throw new UserError(`${path} holds no *.tf.json file and no synthesized stack. Synthesize first, without --hcl.`);
}

const hasConfiguration = (folder: string): boolean =>
  statSync(folder).isDirectory() && readdirSync(folder).some((name) => CONFIGURATION.test(name));

function readStack(folder: string, subfolder: string, outputFolder?: string): Stack {
  const names = readdirSync(folder).sort();
  const others = names.filter((name) => !CONFIGURATION.test(name) && !WORKING_FILES.test(name));
  const filesUnder = (name: string): string[] => {
    const path = join(folder, name);
    if (outputFolder && resolve(path) === resolve(outputFolder)) return [];
    if (!statSync(path).isDirectory()) return [name];
    return readdirSync(path).flatMap((entry) => filesUnder(join(name, entry)));
  };
  return {
    folder,
    subfolder,
    files: names
      .filter((name) => CONFIGURATION.test(name))
      .map((name) => ({ name, json: readJson(join(folder, name)) })),
    companions: others.filter((name) => !STATE.test(name)).flatMap(filesUnder),
    states: others.filter((name) => STATE.test(name)),
  };
}

/** Reads the saved output of `providers schema -json`. */
export function readSchemaFile(path: string): ProviderSchema[] {
  if (!existsSync(path)) throw new UserError(`${path} does not exist. Save one with: tofu providers schema -json`);
  return parseProviderSchemas(readJsonFile(path), path);
}

function readText(path: string): string {
  if (statSync(path).size > MAX_MEGABYTES * 1e6) throw new UserError(`${path} is larger than ${MAX_MEGABYTES} MB.`);
  const bytes = readFileSync(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(`${path} is not UTF-8 text. Save it as UTF-8.`);
  }
}

function readJson(path: string): Json {
  if (/\.(tf|tofu)$/i.test(path)) throw new UserError(`${path} is HCL already. Give a *.tf.json file.`);
  return Json.parse(readText(path), path);
}
