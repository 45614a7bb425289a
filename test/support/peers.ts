import { createRequire } from "node:module";
import { join } from "node:path";
import { peers } from "../../scripts/toolchain";

// To add a set: write test/peers/<name>/package.json, and run `npm install --package-lock-only` beside it.
export { peers };

/** A `require` that sees the packages of `test/peers/<name>`. */
export const requirePeers = async (name) => createRequire(join(await peers(name), "package.json"));
