import { createReadStream } from "node:fs";
import { UserError } from "../diagnostics";

/** A plan of 10,000 node pools has about 60. */
const MAX_MEBIBYTES = 256;

/** Real configurations stay under 30. */
export const MAX_NESTING = 200;

export const STDIN = "-";

/** What messages call a path. */
export const nameOf = (path: string): string => (path === STDIN ? "<stdin>" : path);

export const tooDeep = (file: string): UserError =>
  new UserError(`${file} is nested more than ${MAX_NESTING} levels deep, which is more than torusform reads.`);

/** The text of a file, or of standard input for `-`, without a byte order mark. */
export async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of path === STDIN ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 })) {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
    }
  } catch (error) {
    throw new UserError(`${nameOf(path)} cannot be read: ${(error as Error).message}`);
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new UserError(
      `${nameOf(path)} is not UTF-8 text. If it is a saved plan, run: tofu show -json PLAN | torusform check -\n` +
        "Otherwise save it as UTF-8. Windows PowerShell's > writes UTF-16.",
    );
  }
}
