import { append } from "../rules";
import type { Outline } from "./outline";

// These read text that `JSON.parse` has accepted. A syntax tree would cost more than all the rules together.

/** The quote that closes the string which opens at `start`. */
function endOfString(text: string, start: number): number {
  let index = start + 1;
  while (text[index] !== '"') index += text[index] === "\\" ? 2 : 1;
  return index;
}

/** How many keys are written, with those that repeat. Each colon outside a string follows one. */
export function keysWritten(text: string): number {
  let keys = 0;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === '"') index = endOfString(text, index);
    else if (text[index] === ":") keys++;
  }
  return keys;
}

/** An outline that reads an object or an array only once a path leads into it. */
class JsonOutline implements Outline {
  private inside?: Pick<Outline, "children" | "items">;

  /** `line` is that of the value's key. The value itself is at `start`, on `startLine`. */
  constructor(
    readonly line: number,
    private readonly text: string,
    private readonly start: number,
    private readonly startLine: number,
  ) {}

  get children(): Outline["children"] {
    this.inside ??= this.read();
    return this.inside.children;
  }

  get items(): Outline["items"] {
    this.inside ??= this.read();
    return this.inside.items;
  }

  private read(): Pick<Outline, "children" | "items"> {
    const children = new Map<string, Outline[]>();
    const opener = this.text[this.start];
    if (opener !== "{" && opener !== "[") return { children };
    const parts = partsOf(this.text, this.start, this.startLine);
    const at = (line: number, part: Part): Outline => new JsonOutline(line, this.text, part.start, part.line);

    if (opener === "[") {
      const items = parts.map((part) => at(part.line, part));
      // An array of blocks stands for its blocks.
      for (const item of items) {
        for (const [name, all] of item.children) for (const each of all) append(children, name, each);
      }
      return { children, items };
    }
    for (let index = 0; index < parts.length; index += 2) {
      const [key, value] = parts.slice(index, index + 2) as [Part, Part];
      const name = JSON.parse(this.text.slice(key.start, endOfString(this.text, key.start) + 1));
      append(children, name, at(key.line, value));
    }
    return { children };
  }
}

interface Part {
  readonly start: number;
  readonly line: number;
}

/** The elements of the array that opens at `start`, or the keys and values of the object, by turns. */
function partsOf(text: string, start: number, startLine: number): Part[] {
  const parts: Part[] = [];
  let [line, depth, isExpected] = [startLine, 0, true];
  for (let index = start + 1; depth >= 0; index++) {
    const character = text[index] as string;
    if (character === "\n") line++;
    if (character <= " ") continue;
    if (character === "}" || character === "]") depth--;
    else if (isExpected) parts.push({ start: index, line });
    isExpected = depth === 0 && (character === "," || character === ":");
    if (character === "{" || character === "[") depth++;
    else if (character === '"') index = endOfString(text, index);
  }
  return parts;
}

export function jsonOutline(text: string): Outline {
  const start = text.search(/\S/);
  const line = text.slice(0, start).split("\n").length;
  return new JsonOutline(line, text, start, line);
}
