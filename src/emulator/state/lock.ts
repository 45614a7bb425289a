import { createHash } from "node:crypto";
import { once } from "node:events";
import { closeSync, constants, openSync } from "node:fs";
import { createServer } from "node:net";
import { UserError } from "../../diagnostics";

/** macOS and the BSDs lock a file as they open it. Node has no name for the flag. */
const O_EXLOCK = 0x20;

/**
 * Claims a state file for this process, and gives the function that lets go. The operating system holds the lock, so it
 * ends with the process, even after `kill -9`: there is no stale lock to detect, wait out or break.
 */
export async function lockState(path: string): Promise<() => Promise<void>> {
  try {
    return process.platform === "linux" || process.platform === "win32" ? await holdName(path) : holdFile(path);
  } catch (error) {
    if (!["EADDRINUSE", "EAGAIN"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
    throw new UserError(`${path} is in use by another emulator. Stop that one, or name another state file.`);
  }
}

/** Only one process can listen on a named pipe or an abstract socket. */
async function holdName(path: string): Promise<() => Promise<void>> {
  const name = `torusform-state-${createHash("sha256").update(path).digest("hex")}`;
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(process.platform === "win32" ? `\\\\.\\pipe\\${name}` : `\0${name}`), "listening");
  return () => new Promise((resolve) => server.close(() => resolve()));
}

function holdFile(path: string): () => Promise<void> {
  const descriptor = openSync(`${path}.lock`, constants.O_CREAT | constants.O_NONBLOCK | O_EXLOCK);
  return async () => closeSync(descriptor);
}
