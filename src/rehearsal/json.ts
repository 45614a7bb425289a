import { UserError } from "../diagnostics";

export type Body = Readonly<Record<string, unknown>>;

const DEEPEST = 100;

export const isBody = (value: unknown): value is Body =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Terraform's JSON takes an object or a list of them wherever a block may stand. */
export const bodiesIn = (value: unknown): Body[] => [value].flat().filter(isBody);

export const without = (body: Body, unwanted: (key: string) => boolean): Body =>
  Object.fromEntries(Object.entries(body).filter(([key]) => !unwanted(key)));

/** A copy with every text changed, keys too. */
export function mapTexts<T>(value: T, change: (text: string) => string, depth = 0): T {
  if (depth > DEEPEST) throw new UserError(`The configuration is nested more than ${DEEPEST} deep.`);
  const inner = (item: unknown) => mapTexts(item, change, depth + 1);
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return value.map(inner) as T;
  return isBody(value)
    ? (Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key), inner(item)])) as T)
    : value;
}

/** The value, such that the engine takes nothing in it for a template. */
export const literal = <T>(value: T): T => mapTexts(value, (text) => text.replaceAll(/([$%])\{/g, "$1$1{"));

/** `${a.b}` as `a.b`, for the places where the JSON syntax wants a name or a keyword and no template. */
export const bare = <T>(value: T): T => mapTexts(value, (text) => /^\$\{(.*)\}$/s.exec(text)?.[1] ?? text);
