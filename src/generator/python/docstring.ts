/** Keeps a description from ending the string, or from being read as an escape. */
const inert = (text: string): string =>
  text
    .trim()
    .replaceAll(/\r\n?/g, "\n")
    .replaceAll(/[^\P{Cc}\n]/gu, " ")
    .replaceAll("\\", "\\\\")
    .replaceAll(/"(?="|$)/g, '\\"');

/** The paragraphs that are present as a docstring and a line end, or nothing. */
export function docstring(indent: string, ...paragraphs: (string | false | undefined)[]): string {
  const text = inert(paragraphs.filter(Boolean).join("\n\n"));
  return text && `${indent}"""${text.replaceAll(/\n(?=.)/g, `\n${indent}`)}"""\n`;
}
