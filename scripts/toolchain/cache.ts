import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { lock } from "proper-lockfile";
import { root } from "../root";

export const cacheFolder = resolve(process.env.TORUSFORM_CACHE || join(root, ".cache"));

/** A short name for some content. */
export const digest = (content: string): string => createHash("sha256").update(content).digest("hex").slice(0, 12);

/** Runs `work` while no other process holds `path`. The lock of a process that died lapses after a minute. */
export async function exclusively<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  const retries = { retries: 3600, factor: 1, minTimeout: 500 };
  const release = await lock(path, { realpath: false, stale: 60_000, retries });
  try {
    return await work();
  } finally {
    await release();
  }
}

/**
 * A folder of the cache, which `fill` creates the first time that any process asks. A conda prefix cannot be moved, so
 * the folder is filled in place and marked at the end; one without the mark is started again.
 */
export async function cached(name: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
  const folder = join(cacheFolder, name);
  const mark = join(folder, ".complete");
  if (existsSync(mark)) return folder;
  await exclusively(folder, async () => {
    if (existsSync(mark)) return;
    await rm(folder, { recursive: true, force: true });
    await fill(folder);
    await writeFile(mark, "");
  });
  return folder;
}
