import type { Scanner } from "./scanner";
import type { Expression, Sequence, Template } from "./syntax";

/** How one kind of template writes its literal text. */
interface Form {
  /** Whether the template ends here. */
  ends(scanner: Scanner, atLineStart: boolean): boolean;
  /** The next piece of text. The pieces are the engine's own, since a strip marker trims one piece and no more. */
  piece(scanner: Scanner): string;
}

type Part = string | Sequence;
type ReadExpression = (scanner: Scanner) => Expression;

const ESCAPED_OPENER = /\$\$\{|%%\{/y;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

function sign(scanner: Scanner): string | undefined {
  return scanner.raw(ESCAPED_OPENER)?.slice(1) ?? scanner.raw(/[$%]/y);
}

/** Up to a sign or through a line end. A sign keeps one blank with it, when that is all that is left of the line. */
const line = (scanner: Scanner): string | undefined =>
  scanner.raw(/[$%][ \t\r](?=\r?\n)/y) ?? sign(scanner) ?? scanner.raw(/[^$%\r\n]*\r?\n|[^$%\r\n]+/y);

/** A whole JSON string. */
const BARE: Form = {
  ends: (scanner) => scanner.done,
  // The engines stop looking for sequences at a carriage return that no line feed follows.
  piece: (scanner) =>
    line(scanner) ?? (scanner.raw(/[\s\S]+/y) ?? "").replaceAll(/([$%])\1\{?/g, (run) => (run[2] ? run.slice(1) : run)),
};

const QUOTED: Form = {
  ends: (scanner) => scanner.raw(/"/y) !== undefined,
  piece(scanner) {
    const text = sign(scanner) ?? scanner.raw(/(?:[^$%"\\\r\n]+|\\.)+/y) ?? scanner.fail("expected a closing quote");
    return text.replaceAll(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.)/g, (_, code: string) =>
      code.length > 1
        ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
        : (ESCAPES[code] ?? scanner.fail(`\\${code} is not an escape`)),
    );
  },
};

function heredocForm(marker: string): Form {
  const end = new RegExp(`[^\\S\\n]*${marker}[^\\S\\n]*(?=\\n)`, "y");
  return {
    ends: (scanner, atLineStart) => atLineStart && scanner.raw(end) !== undefined,
    piece: (scanner) => line(scanner) ?? scanner.fail(`expected a line that says ${marker}`),
  };
}

/** Reads the rest of the text as a template. */
export const bareTemplate = (scanner: Scanner, expression: ReadExpression): Template =>
  template(readParts(scanner, BARE, expression));

/** Reads a quoted string or a heredoc, if one starts here. */
export function stringLiteral(scanner: Scanner, expression: ReadExpression): Template | undefined {
  if (scanner.take('"')) return template(readParts(scanner, QUOTED, expression));
  const opener = scanner.take(/<<-?[A-Za-z_][\w-]*\r?\n/y);
  if (!opener) return undefined;
  const parts = readParts(scanner, heredocForm(opener.replace(/^<<-?/, "").trim()), expression);
  return template(opener.startsWith("<<-") ? dedent(parts) : parts);
}

/** Reads `k, v in`, and gives it back after its `for`. */
export function forHead(scanner: Scanner): string {
  const name = () => scanner.name() ?? scanner.fail("expected a variable's name");
  const names = [name(), ...(scanner.take(",") ? [name()] : [])];
  return scanner.keyword("in") ? `for ${names.join(", ")} in` : scanner.fail('expected "in"');
}

function readParts(scanner: Scanner, form: Form, expression: ReadExpression): Part[] {
  const parts: Part[] = [];
  const awaited: string[] = [];
  let [atLineStart, stripNext] = [true, false];
  while (!form.ends(scanner, atLineStart)) {
    const opener = scanner.raw(/[$%]\{~?/y);
    if (opener === undefined) {
      const piece = form.piece(scanner);
      parts.push(stripNext ? piece.replace(/^\p{White_Space}+/u, "") : piece);
      [atLineStart, stripNext] = [piece.endsWith("\n"), false];
      continue;
    }
    const before = parts.at(-1);
    if (opener.endsWith("~") && typeof before === "string") {
      parts[parts.length - 1] = before.replace(/(?<!\p{White_Space})\p{White_Space}+$/u, "");
    }
    scanner.inside(() => {
      parts.push(opener.startsWith("$") ? { value: expression(scanner) } : directive(scanner, expression, awaited));
      [atLineStart, stripNext] = [false, scanner.expect(/~?\}/y, '"}"') === "~}"];
    });
  }
  if (awaited.length > 0) scanner.fail(`expected %{${awaited.at(-1)}}`);
  return parts;
}

/** `awaited` holds the closing word of each directive that is open. */
function directive(scanner: Scanner, expression: ReadExpression, awaited: string[]): Sequence {
  const keyword = scanner.name();
  if (keyword === "if" || keyword === "for") {
    awaited.push(`end${keyword}`);
    return { directive: keyword === "if" ? keyword : forHead(scanner), value: expression(scanner) };
  }
  const fits = keyword === "else" ? awaited.at(-1) === "endif" : keyword !== undefined && keyword === awaited.pop();
  return fits ? { directive: keyword } : scanner.fail('expected "if", "for" or the end of an open directive');
}

/** Takes from each line of a `<<-` heredoc the indentation that all share. Blank lines neither count nor change. */
function dedent(parts: readonly Part[]): Part[] {
  const indents = parts.map((part, index) => {
    const before = parts[index - 1] ?? "\n";
    if (typeof before !== "string" || !before.endsWith("\n")) return Infinity;
    if (typeof part !== "string") return 0;
    return /^\s*\n$/.test(part) ? Infinity : part.length - part.trimStart().length;
  });
  const shared = indents.reduce((a, b) => Math.min(a, b), Infinity);
  return parts.map((part, i) => (typeof part === "string" && indents[i] !== Infinity ? part.slice(shared) : part));
}

function template(pieces: readonly Part[]): Template {
  const parts: Part[] = [];
  for (const piece of pieces) {
    const before = parts.at(-1);
    if (typeof piece === "string" && typeof before === "string") parts[parts.length - 1] = before + piece;
    else parts.push(piece);
  }
  return { kind: "template", parts };
}
