import type * as Momoa from "@humanwhocodes/momoa";
import { UserError } from "../diagnostics";
import type { Document } from "./document";
import { jsonOutline, keysWritten } from "./json-outline";
import { lineIn } from "./outline";
import { MAX_NESTING, tooDeep } from "./text";

/** Several times slower than `JSON.parse`, so it is kept for what that cannot do: the line of an error, and repeated keys. */
const syntaxTree = (text: string): Momoa.ValueNode =>
  (require("@humanwhocodes/momoa") as typeof Momoa).parse(text).body;

export function parseJson(file: string, text: string): Document {
  let content: unknown;
  try {
    content = JSON.parse(text);
  } catch (error) {
    throw syntaxError(file, text, error as Error);
  }
  if (keysIn(content, file) !== keysWritten(text)) content = withRepeatedKeys(syntaxTree(text), file);
  const outline = jsonOutline(text);
  return { file, content, lineOf: (path) => lineIn(outline, path) };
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
