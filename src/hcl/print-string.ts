import type { Sequence, Template } from "./syntax";

type PrintSequence = (sequence: Sequence) => string;

/** Characters that cannot be seen, or that an editor would change. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u;
const NEEDS_ESCAPE = new RegExp(`["\\\\]|${INVISIBLE.source}`, "gu");
const ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t", '"': '\\"', "\\": "\\\\" };

function escapeCharacter(character: string): string {
  const code = (character.codePointAt(0) ?? 0).toString(16);
  return ESCAPES[character] ?? (code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code.padStart(4, "0")}`);
}

const escapeOpeners = (text: string): string => text.replaceAll(/([$%])\{/g, "$1$1{");
const escapeQuoted = (text: string): string => escapeOpeners(text).replaceAll(NEEDS_ESCAPE, escapeCharacter);

export const quote = (text: string): string => `"${escapeQuoted(text)}"`;

function content({ parts }: Template, escapeText: (text: string) => string, printSequence: PrintSequence): string {
  const printed = parts.map((part, index) => {
    if (typeof part !== "string") return printSequence(part);
    const next = parts[index + 1];
    if (typeof next !== "object") return escapeText(part);
    // A sign just before a sequence would turn that sequence into an escape, so it gets a sequence of its own.
    return escapeText(part).replace(next.directive ? /(?<!%)%+$/ : /(?<!\$)\$+$/, (signs) => `\${"${signs}"}`);
  });
  // Text that was stripped to nothing still makes a string of the one value beside it.
  const lone = parts.length > 1 && printed.filter(Boolean).length === 1;
  return printed.join("") + (lone ? '${""}' : "");
}

export const printQuoted = (template: Template, printSequence: PrintSequence): string =>
  `"${content(template, escapeQuoted, printSequence)}"`;

const textOf = ({ parts }: Template): string => parts.map((part) => (typeof part === "string" ? part : "_")).join("");

export const lineCount = (template: Template): number => textOf(template).replace(/\n$/, "").split("\n").length;

/** Whether a heredoc, which always ends its last line and has no escapes, gives exactly this text, and is worth it. */
export function suitsHeredoc(template: Template): boolean {
  const text = textOf(template);
  return (
    text.endsWith("\n") && /\S/.test(text) && lineCount(template) > 1 && !INVISIBLE.test(text.replaceAll(/[\n\t]/g, ""))
  );
}

export function printHeredoc(template: Template, indent: string, printSequence: PrintSequence): string {
  const lines = content(template, escapeOpeners, printSequence).slice(0, -1).split("\n");
  const taken = new Set(lines.map((line) => line.trim()));
  let marker = "EOT";
  for (let n = 2; taken.has(marker); n++) marker = `EOT${n}`;

  // `<<-` removes all the indentation that lines share, the text's own too, and with it any mark that joins a space.
  const indentable =
    lines.some((line) => /^\S/.test(line)) &&
    !lines.some((line) => /^[\p{M}\p{Grapheme_Extend}\p{Emoji_Modifier}\u0E33\u0EB3]/u.test(line));
  if (!indentable) return [`<<${marker}`, ...lines, marker].join("\n");
  return [`<<-${marker}`, ...lines.map((line) => (line.trim() ? `${indent}  ${line}` : line)), indent + marker].join(
    "\n",
  );
}
