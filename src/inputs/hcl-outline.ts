import { append } from "../rules";
import type { Outline } from "./outline";
import { MAX_NESTING, tooDeep } from "./text";

interface Growing extends Outline {
  readonly children: Map<string, Growing[]>;
}

const TOKEN = /(?:#|\/\/).*|\/\*[\s\S]*?(?:\*\/|$)|<<-?([\w-]+)\r?\n|[\w-]+|[=!<>]=|=>|[\n"{}[\]()=:,]/g;
const IN_STRING = /\\.|\$\$\{|%%\{|[$%]\{|["\n]/g;

function next(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** It takes any text, and is only right about valid HCL. */
export function hclOutline(file: string, text: string): Outline {
  let position = 0;
  let counted = 0;
  let line = 1;

  function add(parent: Growing, name: string): Growing {
    for (; counted < position; counted++) if (text[counted] === "\n") line++;
    const child = { line, children: new Map() };
    append(parent.children, name, child);
    return child;
  }

  function quoted(depth: number): string {
    const start = position;
    for (let token = next(IN_STRING, text, position); token; token = next(IN_STRING, text, position)) {
      position = token.index + token[0].length;
      if (token[0] === "${" || token[0] === "%{") body(detached(), depth + 1);
      else if (token[0].length === 1) return text.slice(start, token.index);
    }
    position = text.length;
    return "";
  }

  function body(parent: Growing, depth: number): void {
    if (depth > MAX_NESTING) throw tooDeep(file);
    let words: string[] = [];
    let attribute: Growing | undefined;
    for (let token = next(TOKEN, text, position); token; token = next(TOKEN, text, position)) {
      const { 0: found, 1: heredoc } = token;
      position = token.index + found.length;
      if (heredoc) {
        const end = next(new RegExp(`^[ \\t]*${heredoc}[ \\t]*$`, "gm"), text, position);
        position = end ? end.index + end[0].length : text.length;
      } else if (found === '"') words.push(quoted(depth));
      else if (found === "\n" || found === ",") [words, attribute] = [[], undefined];
      else if (found === "=" || found === ":") attribute ??= add(parent, words[0] ?? "");
      else if (found === "{") body(attribute ?? words.reduce(add, parent), depth + 1);
      else if (found === "[" || found === "(") body(detached(), depth + 1);
      else if ("}])".includes(found)) return;
      else if (/^[\w-]/.test(found)) words.push(found);
    }
    position = text.length;
  }

  const root = detached();
  body(root, 0);
  return root;
}

const detached = (): Growing => ({ line: 1, children: new Map() });
