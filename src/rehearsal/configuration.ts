import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { readJsonFile } from "../diagnostics";
import type { Engine } from "../engine";
import { readText } from "../inputs";
import { hclAsJson } from "./hcl";
import { type Body, bodiesIn } from "./json";

/** A top-level block in Terraform's JSON syntax, whichever syntax it was written in. */
export interface Block {
  readonly kind: string;
  readonly labels: readonly string[];
  readonly body: Body;
  /** The name of its file. */
  readonly file: string;
}

const LABELS = new Map([
  ...["resource", "data", "ephemeral", "action"].map((kind) => [kind, 2] as const),
  ...["module", "provider", "variable", "output", "check"].map((kind) => [kind, 1] as const),
]);

export const CONFIGURATION_FILE = /\.(tf|tofu)(\.json)?$/;

export const isOverride = ({ file }: Block): boolean => /(^|_)override\.(tf|tofu)(\.json)?$/.test(file);

/** As expressions spell it: `google_x.y`, `data.google_x.y`, `module.m`. */
export const addressOf = ({ kind, labels }: Block): string =>
  (kind === "resource" ? labels : [kind, ...labels]).join(".");

/** The files that `engine` would read. Without one, those that either engine would. */
export function configurationFiles(folder: string, engine?: Engine["name"]): string[] {
  const names = readdirSync(folder)
    .filter((name) => CONFIGURATION_FILE.test(name) && !name.startsWith(".") && statSync(join(folder, name)).isFile())
    .sort();
  const tofuTwin = (name: string): string => name.replace(/\.tf(?=(\.json)?$)/, ".tofu");
  if (engine === "Terraform") return names.filter((name) => tofuTwin(name) !== name);
  return engine ? names.filter((name) => tofuTwin(name) === name || !names.includes(tofuTwin(name))) : names;
}

export async function readBlocks(folder: string, files: readonly string[]): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const file of files) {
    const path = join(folder, file);
    const document = file.endsWith(".json") ? readJsonFile(path) : await hclAsJson(path, await readText(path));
    for (const [kind, value] of entriesIn(document)) {
      blocks.push(...labelled(value, LABELS.get(kind) ?? 0, []).map((block) => ({ kind, file, ...block })));
    }
  }
  return blocks;
}

/** The key `//` is a comment. */
export const entriesIn = (value: unknown): [string, unknown][] =>
  bodiesIn(value).flatMap((body) => Object.entries(body).filter(([key]) => key !== "//"));

const labelled = (value: unknown, count: number, labels: string[]): Pick<Block, "labels" | "body">[] =>
  labels.length === count
    ? bodiesIn(value).map((body) => ({ labels, body: Object.fromEntries(entriesIn(body)) }))
    : entriesIn(value).flatMap(([label, inner]) => labelled(inner, count, [...labels, label]));

/** The document that holds these blocks. */
export function documentOf(blocks: readonly Omit<Block, "file">[]): Body {
  const document: Record<string, unknown[]> = {};
  for (const { kind, labels, body } of blocks) {
    document[kind] = [...(document[kind] ?? []), labels.reduceRight((inner, label) => ({ [label]: inner }), body)];
  }
  return document;
}
