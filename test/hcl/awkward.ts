import fc from "fast-check";

export const SEED = Number(process.env.SEED ?? 20_260_101);

const FRAGMENTS = [
  ...["a", "echo hi", "é", "e\u0301", "\u0301", "日本", "👩‍👩‍👧", "0", "null", "for"],
  ...['"', "'", "\\", "\\n", "D:\\tools", "\\u0041", "`", "#", "//", "/*", "*/", "=", ",", "{", "}", "~", "<<EOT"],
  ...[" ", "  ", "\t", "\n", "\n", "\n\n", "\r\n", "\u00a0", "\u2028", "\u0085", "\u0000", "\u001b[0m", "\u200b"],
  ...["EOT", "\nEOT\n", "\n  EOT2\n", "EOF", "\nEOF\n"],
  ...["$ ", "$HOME", "$$ ", "100% ", "%% ", "$(pwd)", "$${HOME}", "$$${x}", "%%{if}", "$${~ a}"],
];

const join = (parts) => parts.join("");

/** Text with everything that quoting gets wrong, and no live template sequence. */
export const awkwardText = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 10 }).map(join);

/** Several lines, as scripts have, with and without shared indentation and a final line end. */
export const awkwardScript = (line = awkwardText) =>
  fc
    .tuple(
      fc.constantFrom("", "", "  ", "\t"),
      fc.array(line, { minLength: 2, maxLength: 6 }),
      fc.constantFrom("", "\n"),
    )
    .map(([indent, lines, end]) => lines.map((text) => indent + text).join("\n") + end);

/** Lines that a heredoc can hold, so that many scripts become one. */
export const visibleText = awkwardText.map((text) => text.replaceAll(/[^\P{C}\n\t]|\u2028/gu, ""));

export const awkwardKey = fc.oneof(
  fc.constantFrom("for", "in", "null", "true", "//", "", "a.b", "a-b", "1", "01", "cloud.google.com/x", "constructor"),
  awkwardText,
);

/** Keys stay distinct after the engine has normalised them. */
export const awkwardMap = (value) =>
  fc
    .uniqueArray(fc.tuple(awkwardKey, value), { maxLength: 4, selector: ([key]) => key.normalize() })
    .map(Object.fromEntries);

const sequence = fc.constantFrom(
  ...["${local.s}", "${ local.n }", "${~ local.s}", "${local.n ~}", "${~local.yes~}", '${"}"}', '${"\\"\\n$${"}'],
  ...['${upper("a${local.s}")}', "${\n  local.n # seven\n}", '${{ a = "b" }.a}', "${-local.n}"],
  ...["%{ if local.yes }y%{ else }n%{ endif }", "%{~ if !local.yes ~} y %{~ endif ~}"],
  ...["%{ for k, v in local.map ~}\n  ${k}=${v}\n%{ endfor ~}\n", "$ ${~ local.s}", "% %{~ if true}%{endif}"],
);

/** Text with live sequences, which read the locals `s`, `n`, `yes` and `map`. */
export const template = (text) => fc.array(fc.oneof(text, sequence), { maxLength: 4 }).map((parts) => parts.join(""));
