import { MAX_DEPTH } from "./syntax";

/** A fault in the text of a template or an expression. */
export class ExpressionError extends Error {}

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const GAP_IN_LINE = /[ \t]+|\/\*[\s\S]*?\*\/|(?:#|\/\/)[^\n]*/y;
const LINE_END = /\r?\n/y;

/** A position in HCL text. All patterns given to it are sticky. */
export class Scanner {
  private at = 0;
  /** For each bracket that is open, whether a line end separates items in it, as it does in an object. */
  private readonly brackets: boolean[] = [];

  constructor(private readonly text: string) {}

  get done(): boolean {
    return this.at === this.text.length;
  }

  /** Takes what `pattern` matches exactly here. */
  raw(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text)?.[0];
    this.at += match?.length ?? 0;
    return match;
  }

  /** Takes the next token if it is `token`, passing over spaces and comments. */
  take(token: string | RegExp): string | undefined {
    while (this.raw(GAP_IN_LINE) ?? (this.brackets.at(-1) ? undefined : this.raw(LINE_END)));
    if (typeof token !== "string") return this.raw(token);
    if (!this.text.startsWith(token, this.at)) return undefined;
    this.at += token.length;
    return token;
  }

  expect(token: string | RegExp, what = `"${token}"`): string {
    return this.take(token) ?? this.fail(`expected ${what}`);
  }

  name(): string | undefined {
    return this.take(NAME);
  }

  /** Takes a name only if it is `keyword`. */
  keyword(keyword: string): boolean {
    const start = this.at;
    if (this.name() === keyword) return true;
    this.at = start;
    return false;
  }

  /** Reads what stands inside a bracket. */
  inside<T>(read: () => T, { linesMatter = false } = {}): T {
    if (this.brackets.push(linesMatter) > MAX_DEPTH) this.fail(`it is nested more than ${MAX_DEPTH} levels deep`);
    const result = read();
    this.brackets.pop();
    return result;
  }

  fail(problem: string): never {
    const read = JSON.stringify(this.text.slice(Math.max(0, this.at - 40), this.at));
    throw new ExpressionError(this.at === 0 ? `${problem} at its start` : `${problem} after ${read}`);
  }
}
