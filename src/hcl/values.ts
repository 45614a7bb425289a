import type { Json } from "./json";
import { parseExpression, parseTemplate } from "./parse-expression";
import { lineCount, suitsHeredoc } from "./print-string";
import { ExpressionError } from "./scanner";
import { type Expression, literal, type Template, unwrap, word } from "./syntax";

/** What the strings in an argument's JSON value mean. */
export type Reading =
  /** `"a ${b}"` interpolates. Nearly every argument is read so. */
  | "template"
  /** The same where OpenTofu allows variables and Terraform allows only constants, as in a backend. */
  | "early"
  /** Text as it stands, as in a variable's default. */
  | "literal"
  /** An address or a keyword that JSON has to quote and HCL does not, as in `depends_on`. */
  | "reference"
  | "type"
  /** An entry of `required_providers`: literal, but for its `configuration_aliases`. */
  | "requirement";

/** From this many lines on, text without a final line end reads better as `chomp` of a heredoc than on one line. */
const LONG_TEXT = 4;

export function toExpression(json: Json, reading: Reading): Expression {
  if (json.string !== undefined) return fromString(json.string, reading, json);
  if (json.type === "Array") return { kind: "tuple", items: json.elements.map((item) => toExpression(item, reading)) };
  if (json.type !== "Object") return word(json.source);

  const seen = new Set<string>();
  const entries = json.properties.map(([name, value]) => {
    // The engines refuse this in JSON, but in HCL would let the last one win.
    if (seen.has(name)) value.refuse("is given twice. Remove one");
    seen.add(name);
    const aliases = reading === "requirement" && name === "configuration_aliases";
    return {
      key: fromString(name, reading === "template" ? "early" : reading, value),
      value: toExpression(value, aliases ? "reference" : reading),
    };
  });
  return { kind: "object", entries, tall: true };
}

function fromString(text: string, reading: Reading, place: Json): Expression {
  if (reading === "literal" || reading === "requirement") return literal(text);
  const isTemplate = reading === "template" || reading === "early";
  try {
    if (isTemplate) return reading === "template" ? chomped(parseTemplate(text)) : parseTemplate(text);
    // The cores write some addresses as "${a.b}".
    if (text.startsWith("${")) return unwrap(parseTemplate(text));
    if (reading === "type" && /^(list|map|set)$/.test(text.trim())) return parseExpression(`${text}(any)`);
    return parseExpression(text);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    const hint = isTemplate ? ". If the text is meant literally, write $${ for ${ and %%{ for %{" : "";
    return place.refuse(`is not a valid ${isTemplate ? "template" : reading}: ${error.message}${hint}`);
  }
}

function chomped(template: Template): Expression {
  const last = template.parts.at(-1);
  // A value at the end might bring line ends of its own, which `chomp` would take too.
  if (typeof last !== "string" || !/[^\r\n]$/.test(last) || lineCount(template) < LONG_TEXT) return template;
  const ended: Template = { kind: "template", parts: [...template.parts.slice(0, -1), `${last}\n`] };
  return suitsHeredoc(ended) ? { kind: "call", name: "chomp", args: [ended], spread: false } : template;
}
