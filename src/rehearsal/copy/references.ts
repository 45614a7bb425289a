import { mapTexts } from "../json";

/** A name in an expression, and the attributes and indexes that follow it: `a.b[0].c` has four steps. */
export type Steps = readonly string[];

/** Gives the text for the first `length` steps of a reference, or nothing to leave it. */
export type Replace = (steps: Steps) => { readonly length: number; readonly text: string } | undefined;

const IN_TEXT = /\$\$\{|%%\{|[$%]\{|./sy;
const IN_QUOTES = /\\.|\$\$\{|%%\{|[$%]\{|./sy;
const IN_CODE = /(?:#|\/\/).*|\/\*[\s\S]*?\*\/|<<-?([\w-]+)\r?\n|\.?[\p{L}_][\p{L}\p{N}_-]*|[\s\S]/uy;
const STEP = /\.[\p{L}\p{N}_*-]+|\[(?:[^[\]]|\[[^[\]]*\])*\]/uy;

/** Replaces references in the expressions of a template. Its plain text stays, in quotes and heredocs too. */
function replaceInTemplate(template: string, replace: Replace): string {
  let at = 0;
  let output = "";
  /** What is open, innermost last: a brace of code, quotes, or a heredoc, by the pattern of its last line. */
  const open: ("{" | '"' | RegExp)[] = [];
  const match = (pattern: RegExp, from = at): RegExpExecArray | null =>
    Object.assign(pattern, { lastIndex: from }).exec(template);

  function reference(name: string): string {
    const steps = [name];
    for (let end = at, step = match(STEP, end); step; step = match(STEP, end)) {
      steps.push(step[0]);
      end += step[0].length;
    }
    const replacement = replace(steps);
    if (replacement) at += steps.slice(1, replacement.length).join("").length;
    return replacement?.text ?? name;
  }

  while (at < template.length) {
    const within = open.at(-1);
    const lastLine = within instanceof RegExp && template[at - 1] === "\n" ? match(within) : null;
    const [token = "", heredoc] =
      lastLine ?? match(within === "{" ? IN_CODE : within === '"' ? IN_QUOTES : IN_TEXT) ?? [];
    at += token.length;
    if (lastLine || token === (within === "{" ? "}" : within)) open.pop();
    else if (within === "{" ? token === "{" : token === "${" || token === "%{") open.push("{");
    else if (within === "{" && token === '"') open.push('"');
    else if (heredoc) open.push(new RegExp(`[ \\t]*${heredoc}$`, "my"));
    output += within === "{" && /^[\p{L}_]/u.test(token) ? reference(token) : token;
  }
  return output;
}

export const replaceReferences = <T>(value: T, replace: Replace): T =>
  mapTexts(value, (text) => (/[$%]\{/.test(text) ? replaceInTemplate(text, replace) : text));

export function referencesIn(value: unknown): Steps[] {
  const found: Steps[] = [];
  replaceReferences(value, (steps) => void found.push(steps));
  return found;
}

/** How many steps of a reference make up the address of what it refers to. */
export const addressLength = ([first]: Steps): number => (first === "data" || first === "ephemeral" ? 3 : 2);

export const targetOf = (steps: Steps): string => steps.slice(0, addressLength(steps)).join("");
