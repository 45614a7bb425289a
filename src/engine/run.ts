import { createInterface } from "node:readline";
import { x } from "tinyexec";
import { UserError } from "../diagnostics";

/** Laid over this process's own variables. `undefined` removes one. */
export type Environment = Readonly<Record<string, string | undefined>>;

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: Environment;
  /** Aborting interrupts the engine as Ctrl-C would, so that it saves its state before it stops. */
  readonly signal?: AbortSignal;
  /** Hears each line of both output streams as it is written. */
  readonly onLine?: (line: string) => void;
}

export interface RunResult {
  /** Undefined when a signal ended the engine. */
  readonly exitCode: number | undefined;
  readonly stdout: string;
  readonly stderr: string;
}

type Program = { readonly command: string };

/** No version look-ups, no questions, and no hints about commands that the user did not type. */
const UNATTENDED = { CHECKPOINT_DISABLE: "1", TF_INPUT: "0", TF_IN_AUTOMATION: "1" };

/** Runs the engine to its end, whatever its exit status. */
export async function runEngine(
  engine: Program,
  args: readonly string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const { cwd, env, signal, onLine } = options;
  signal?.throwIfAborted();
  const run = x(engine.command, args, {
    nodePath: false,
    nodeOptions: { cwd, env: { ...process.env, ...UNATTENDED, ...env }, stdio: ["ignore", "pipe", "pipe"] },
  });
  for (const input of [run.process?.stdout, run.process?.stderr]) {
    if (input && onLine) createInterface({ input }).on("line", onLine);
  }
  const interrupt = () => run.kill("SIGINT");
  signal?.addEventListener("abort", interrupt);
  try {
    return await run;
  } finally {
    signal?.removeEventListener("abort", interrupt);
  }
}

/** The standard output of a command that must succeed. A failure is reported in the engine's own words. */
export async function engineOutput(engine: Program, args: readonly string[], options?: RunOptions): Promise<string> {
  const { exitCode, stdout, stderr } = await runEngine(engine, args, options);
  if (exitCode === 0) return stdout;
  throw new UserError(`${[engine.command, ...args].join(" ")} failed:\n\n${stderr.trim() || stdout.trim()}`);
}
