import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { root } from "../root";
import { cached, cacheFolder, digest } from "./cache";
import { run } from "./programs";

/**
 * A folder in which `test/peers/<name>` is installed, once for each content of its lock file. These are packages that
 * we test or measure against, and too heavy for every `npm install`. Treat the folder as read-only.
 */
export async function peers(name: string): Promise<string> {
  const source = join(root, "test", "peers", name);
  const locked = await readFile(join(source, "package-lock.json"), "utf8");
  return cached(join("peers", `${name}-${digest(locked)}`), async (folder) => {
    console.error(`Installing test/peers/${name}, once, in ${cacheFolder}`);
    await cp(source, folder, { recursive: true });
    await run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"], folder);
  });
}
