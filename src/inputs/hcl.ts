import { UserError } from "../diagnostics";
import type { Document } from "./document";
import { hclOutline } from "./hcl-outline";
import { lineIn } from "./outline";

/** The parser reads about a third of a mebibyte a second. */
const MAX_MEBIBYTES = 16;

export async function parseHcl(file: string, text: string): Promise<Document & { content: Record<string, unknown> }> {
  if (text.length > MAX_MEBIBYTES * 2 ** 20) {
    throw new UserError(
      `${file} has more than ${MAX_MEBIBYTES} MiB of HCL. Check its plan instead: tofu show -json PLAN`,
    );
  }
  const outline = hclOutline(file, text);
  // HashiCorp's own parser, as WebAssembly. It starts on import, which JSON input should not wait for.
  const { parse } = await import("@cdktn/hcl2json");
  try {
    return { file, content: await parse("", text), lineOf: (path) => lineIn(outline, path) };
  } catch (error) {
    const { message } = error as Error;
    const [, line, column, cause = message] =
      /^parse config: \[:(\d+),(\d+)[-\d,]*: (.*?)(?: :\d+,\d+[-\d,]*: .*)?\]$/s.exec(message) ?? [];
    const which = cause.startsWith("Invalid character")
      ? ` It is ${characterAt(text, Number(line), Number(column))}.`
      : "";
    throw new UserError(`${file}${line ? `:${line}:${column}` : ""} is not valid HCL: ${cause}${which}`);
  }
}

/** By its code, since it is mostly one that cannot be seen: a no-break space from a web page, or a lone CR. */
function characterAt(text: string, line: number, column: number): string {
  const character = [...(text.split("\n")[line - 1] ?? "")][column - 1] ?? "\n";
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** HCL as Terraform JSON, with every block in an array and every expression as `${...}`. */
export const hclToJson = async (file: string, text: string): Promise<Record<string, unknown>> =>
  (await parseHcl(file, text)).content;
