/** HCL's native syntax, as far as printing it needs: operators stay in the order written, with no precedence. */
export type Expression =
  /** A number, a keyword or a name. */
  | { readonly kind: "word"; readonly text: string }
  | Template
  | { readonly kind: "tuple"; readonly items: readonly Expression[] }
  | { readonly kind: "object"; readonly entries: readonly Entry[]; readonly tall: boolean }
  | Call
  | For
  | { readonly kind: "parentheses"; readonly inner: Expression }
  /** Operands, with the text of operators and traversals between them: `!`, `a`, `.b`, ` + `, `1`. */
  | { readonly kind: "chain"; readonly links: readonly (Expression | string)[] };

export interface Template {
  readonly kind: "template";
  /** A string is literal text, with its escapes and strip markers already applied. */
  readonly parts: readonly (string | Sequence)[];
}

/** `${value}` when there is no directive; otherwise `%{if value}`, `%{for k, v in value}`, `%{else}` and so on. */
export interface Sequence {
  readonly directive?: string;
  readonly value?: Expression;
}

export interface Entry {
  readonly key: Expression;
  readonly value: Expression;
}

export interface Call {
  readonly kind: "call";
  readonly name: string;
  readonly args: readonly Expression[];
  readonly spread: boolean;
}

export interface For {
  readonly kind: "for";
  /** `for k, v in` */
  readonly head: string;
  readonly collection: Expression;
  /** Present when the result is an object. */
  readonly key?: Expression;
  readonly value: Expression;
  readonly grouped: boolean;
  readonly condition?: Expression;
}

export type Item =
  | { readonly kind: "attribute"; readonly name: string; readonly value: Expression }
  | { readonly kind: "block"; readonly name: string; readonly labels: readonly string[]; readonly body: Body }
  | { readonly kind: "comment"; readonly text: string };

/** Paragraphs of items. */
export type Body = readonly (readonly Item[])[];

/** Of JSON values, blocks and expressions alike. Far above real configurations, and far below the call stack's size. */
export const MAX_DEPTH = 200;

export const word = (text: string): Expression => ({ kind: "word", text });
export const literal = (text: string): Template => ({ kind: "template", parts: [text] });

export const isIdentifier = (text: string): boolean => /^[\p{ID_Start}_][\p{ID_Continue}-]*$/u.test(text);

/** The text of a string that has no sequences. */
export const literalText = (expression: Expression): string | undefined =>
  expression.kind === "template" && expression.parts.every((part) => typeof part === "string")
    ? expression.parts.join("")
    : undefined;

/** `x` for `"${x}"` and `(x)`, which mean the same wherever a whole value stands. */
export function unwrap(expression: Expression): Expression {
  if (expression.kind === "parentheses") return unwrap(expression.inner);
  const only = expression.kind === "template" && expression.parts.length === 1 ? expression.parts[0] : undefined;
  return typeof only === "object" && only.value && !only.directive ? unwrap(only.value) : expression;
}
