import type * as Momoa from "@humanwhocodes/momoa";
import { UserError } from "../diagnostics";
import type { Step } from "../rules";
import type { Document } from "./document";
import { MAX_NESTING, tooDeep } from "./text";

/** Several times slower than `JSON.parse`, so it is kept for what that cannot do: lines, and keys that repeat. */
const syntaxTree = (text: string): Momoa.ValueNode =>
  (require("@humanwhocodes/momoa") as typeof Momoa).parse(text).body;

export function parseJson(file: string, text: string): Document {
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw syntaxError(file, text, error as Error);
  }
  let tree: Momoa.ValueNode | undefined;
  if (keysIn(content, file) !== keysWritten(text)) {
    tree = syntaxTree(text);
    content = withRepeatedKeys(tree, file);
  }
  const lineOf = (path: readonly Step[]): number => {
    tree ??= syntaxTree(text);
    return lineIn(tree, path);
  };
  return { file, content, lineOf };
}

function syntaxError(file: string, text: string, { message }: Error): UserError {
  if (/^\s*\{"@level"/.test(text)) {
    return new UserError(
      `${file} is the log of plan -json, and not a plan. Save one with plan -out=PLAN, then give: tofu show -json PLAN`,
    );
  }
  try {
    syntaxTree(text);
  } catch (error) {
    const { line, column, message: cause } = error as Error & Partial<Momoa.Location>;
    if (line)
      return new UserError(`${file}:${line}:${column} is not valid JSON: ${cause.replace(/ \(\d+:\d+\)$/, "")}`);
  }
  return new UserError(`${file} is not valid JSON: ${message}`);
}

function keysIn(value: unknown, file: string, depth = 0): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth > MAX_NESTING) throw tooDeep(file);
  const inside = Object.values(value);
  let keys = Array.isArray(value) ? 0 : inside.length;
  for (const item of inside) keys += keysIn(item, file, depth + 1);
  return keys;
}

/** In valid JSON, each colon outside a string follows a key. */
function keysWritten(text: string): number {
  let keys = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === "\\") index++;
    else if (character === '"') quoted = !quoted;
    else if (character === ":" && !quoted) keys++;
  }
  return keys;
}

const keyOf = ({ name }: Momoa.MemberNode): string => (name.type === "String" ? name.value : name.name);

/** Terraform reads a repeated key as one more block, where `JSON.parse` would drop all but the last. */
function withRepeatedKeys(node: Momoa.ValueNode, file: string): unknown {
  if (node.type === "Array") return node.elements.map(({ value }) => withRepeatedKeys(value, file));
  if (node.type !== "Object") return "value" in node ? node.value : null;
  const entries = new Map<string, unknown>();
  for (const member of node.members) {
    const [key, value] = [keyOf(member), withRepeatedKeys(member.value, file)];
    const all = entries.has(key) && key !== "//" ? [entries.get(key), value].flat() : undefined;
    if (all?.some((each) => typeof each !== "object")) {
      throw new UserError(`${file}:${member.loc.start.line} sets ${JSON.stringify(key)} a second time. Keep one.`);
    }
    entries.set(key, all ?? value);
  }
  return Object.fromEntries(entries);
}

const indexes = new WeakMap<Momoa.ObjectNode, Map<string, Momoa.MemberNode[]>>();

function membersNamed(node: Momoa.ValueNode, key: string): Momoa.MemberNode[] {
  if (node.type === "Array") return node.elements.flatMap(({ value }) => membersNamed(value, key));
  if (node.type !== "Object") return [];
  let index = indexes.get(node);
  if (!index) {
    index = new Map();
    for (const member of node.members) index.set(keyOf(member), [...(index.get(keyOf(member)) ?? []), member]);
    indexes.set(node, index);
  }
  return index.get(key) ?? [];
}

function lineIn(root: Momoa.ValueNode, path: readonly Step[]): number {
  let nodes = [root];
  let { line } = root.loc.start;
  const named = (within: readonly Momoa.ValueNode[], key: string) => within.flatMap((node) => membersNamed(node, key));
  const valuesOf = (members: readonly Momoa.MemberNode[]) => members.map(({ value }) => value);
  for (const step of path) {
    if (typeof step === "number") {
      const item = nodes.flatMap((node) => (node.type === "Array" ? node.elements.map(({ value }) => value) : node))[
        step
      ];
      if (item) [nodes, line] = [[item], item.loc.start.line];
      continue;
    }
    const key = typeof step === "string" ? step : step.key;
    const written = named(nodes, key);
    const members =
      written.length > 0 ? written : named(valuesOf(named(valuesOf(named(nodes, "dynamic")), key)), "content");
    if (!members[0]) break;
    [nodes, line] = [valuesOf(members), members[0].loc.start.line];
  }
  return line;
}
