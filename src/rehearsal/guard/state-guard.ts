// To an emulator everything real is missing, so an apply against it would write that into the state.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { readJsonFile, UserError } from "../../diagnostics";
import { placesOf } from "./places";
import { survey } from "./survey";

/**
 * Beside a state file that an emulated command wrote lies a mark with a digest of its content. A lineage would not do:
 * it stays the same when the folder is later applied for real.
 */
const markOf = (file: string): string => `${file}.emulated`;

const stampOf = (file: string): string =>
  `torusform emulated state, format 1: ${createHash("sha256").update(readFileSync(file)).digest("hex")}`;

const isMarked = (file: string): boolean =>
  existsSync(markOf(file)) && readFileSync(markOf(file), "utf8").trim() === stampOf(file);

/** Terraform's, or Pulumi's. */
interface StateFile {
  readonly resources?: readonly unknown[];
  readonly checkpoint?: { readonly latest?: StateFile };
}

/** What cannot be read as an empty state, such as an encrypted one, may hold anything. */
function holdsResources(file: string): boolean {
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;
  try {
    const { resources, checkpoint } = readJsonFile(file) as StateFile;
    return (checkpoint ? (checkpoint.latest?.resources ?? []) : resources)?.length !== 0;
  } catch {
    return true;
  }
}

/**
 * Refuses to let a command run where it could overwrite real state. Gives the function to call afterwards, which
 * marks the state that the command made.
 */
export async function guardState(folder: string, args: readonly string[]): Promise<() => Promise<void>> {
  const { remote, stateFiles } = await survey(placesOf(folder, args)).catch((error: Error) => {
    throw new UserError(
      `The folder cannot be searched for real state, so nothing was run. Add --force to do without.\n${error.message}`,
    );
  });
  const foreign = [...stateFiles].filter((file) => holdsResources(file) && !isMarked(file));
  const dangers = [...remote, ...foreign.map((file) => `${file} holds state that the emulator did not make.`)];
  if (dangers.length > 0) {
    throw new UserError(
      `Nothing was run, since real state could be overwritten:\n  ${dangers.slice(0, 10).join("\n  ")}\n` +
        "To the emulator, all that exists at Google is missing. Use `torusform try`, which works on a copy, or add --force.",
    );
  }
  return async () => {
    for (const file of (await survey(placesOf(folder, args))).stateFiles) {
      if (holdsResources(file)) writeFileSync(markOf(file), `${stampOf(file)}\n`);
      else rmSync(markOf(file), { force: true });
    }
  };
}
