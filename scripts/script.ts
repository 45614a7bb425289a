import { UserError } from "../src/diagnostics";

/** Runs a script's work. Something missing from the machine gets its message, without a stack trace. */
export function script(work: () => Promise<void>): void {
  work().catch((error: unknown) => {
    console.error(error instanceof UserError ? error.message : error);
    process.exitCode = error instanceof UserError ? 2 : 1;
  });
}
