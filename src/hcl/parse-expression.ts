import { bareTemplate, forHead, stringLiteral } from "./parse-template";
import { Scanner } from "./scanner";
import { type Entry, type Expression, isIdentifier, literal, type Template, word } from "./syntax";

const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const BINARY_OPERATOR = /\|\||&&|[=!<>]=|[-+*/%<>]/y;
const OBJECT_END = /(?=\})/y;
const SEPARATOR = /,|\r?\n/y;

/** Reads a JSON string as the engines do when they want a value. They drop a byte order mark that starts it. */
export const parseTemplate = (text: string): Template =>
  bareTemplate(new Scanner(text.replace(/^\uFEFF/, "")), expression);

/** Reads a JSON string that holds an expression with no `${}` around it, as a type or an address does. */
export function parseExpression(text: string): Expression {
  const scanner = new Scanner(text);
  const result = expression(scanner);
  if (scanner.take(/$/y) === undefined) scanner.fail("expected nothing more");
  return result;
}

function expression(scanner: Scanner): Expression {
  const links: (Expression | string)[] = [];
  let openConditionals = 0;
  for (;;) {
    for (let unary = scanner.take(/[-!]/y); unary; unary = scanner.take(/[-!]/y)) links.push(unary);
    links.push(operand(scanner));
    readTraversals(scanner, links);

    const operator =
      scanner.take(BINARY_OPERATOR) ?? scanner.take("?") ?? (openConditionals > 0 && scanner.expect(":"));
    if (!operator) break;
    if (operator === "?") openConditionals++;
    if (operator === ":") openConditionals--;
    links.push(` ${operator} `);
  }
  return links.length === 1 ? (links[0] as Expression) : { kind: "chain", links };
}

function readTraversals(scanner: Scanner, links: (Expression | string)[]): void {
  for (;;) {
    if (scanner.take(/\.(?!\.\.)/y)) {
      links.push(`.${scanner.name() ?? scanner.expect(/\*|\d+/y, "an attribute's name")}`);
    } else if (scanner.take("[")) {
      links.push(
        "[",
        enclosed(scanner, "]", () => scanner.take("*") ?? expression(scanner)),
        "]",
      );
    } else {
      return;
    }
  }
}

function enclosed<T>(scanner: Scanner, closer: string, read: () => T): T {
  return scanner.inside(() => {
    const result = read();
    scanner.expect(closer);
    return result;
  });
}

function operand(scanner: Scanner): Expression {
  if (scanner.take("(")) return { kind: "parentheses", inner: enclosed(scanner, ")", () => expression(scanner)) };
  if (scanner.take("["))
    return enclosed(scanner, "]", () => (scanner.keyword("for") ? loop(scanner, false) : tuple(scanner)));
  if (scanner.take("{"))
    return enclosed(scanner, "}", () => (scanner.keyword("for") ? loop(scanner, true) : object(scanner)));
  const number = scanner.take(NUMBER);
  return number ? word(number) : (stringLiteral(scanner, expression) ?? nameOrCall(scanner));
}

function nameOrCall(scanner: Scanner): Expression {
  let name = scanner.name() ?? scanner.fail("expected a value");
  while (scanner.take("::")) name += `::${scanner.name() ?? scanner.fail("expected a function's name")}`;
  if (!scanner.take("(")) return word(name);
  return enclosed(scanner, ")", () => {
    const args = list(scanner, /(?=\))/y);
    return { kind: "call", name, args, spread: scanner.take("...") !== undefined };
  });
}

/** Values with commas between them, and perhaps one before `end`. */
function list(scanner: Scanner, end: RegExp): Expression[] {
  const items: Expression[] = [];
  while (scanner.take(end) === undefined) {
    items.push(expression(scanner));
    if (!scanner.take(",")) break;
  }
  return items;
}

function tuple(scanner: Scanner): Expression {
  return { kind: "tuple", items: list(scanner, /(?=\])/y) };
}

function object(scanner: Scanner): Expression {
  const entries: Entry[] = [];
  const readEntry = () => {
    const key = expression(scanner);
    scanner.expect(/[=:]/y, '"="');
    entries.push({
      key: key.kind === "word" && isIdentifier(key.text) ? literal(key.text) : key,
      value: expression(scanner),
    });
    return scanner.take(SEPARATOR) ?? scanner.expect(OBJECT_END, '"," or "}"');
  };
  while (scanner.take(OBJECT_END) === undefined) scanner.inside(readEntry, { linesMatter: true });
  return { kind: "object", entries, tall: false };
}

function loop(scanner: Scanner, keyed: boolean): Expression {
  const head = forHead(scanner);
  const collection = expression(scanner);
  scanner.expect(":");
  const key = keyed ? expression(scanner) : undefined;
  if (key) scanner.expect("=>");
  const value = expression(scanner);
  const grouped = scanner.take("...") !== undefined;
  const condition = scanner.keyword("if") ? expression(scanner) : undefined;
  return { kind: "for", head, collection, key, value, grouped, condition };
}
