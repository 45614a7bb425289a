import { once } from "node:events";
import { constants } from "node:os";
import { basename } from "node:path";
import { x } from "tinyexec";
import { UserError } from "../diagnostics";
import { type EmulatorOptions, startEmulator } from "../emulator";
import type { Environment } from "../engine";
import { guardState } from "./guard/state-guard";

export interface CommandOptions extends EmulatorOptions {
  /** Run even where real state could be overwritten. */
  readonly force?: boolean;
  /** Hosts that the command may reach after all, such as a registry. */
  readonly allowHosts?: readonly string[];
}

/** The environment with some hosts exempt from the proxy. */
export function allowing(env: Environment, hosts: readonly string[] = []): Environment {
  const exempt = [env.NO_PROXY, ...hosts].join(",");
  return { ...env, NO_PROXY: exempt, no_proxy: exempt };
}

/** Runs a command against an emulator of its own, and gives its exit status. */
export async function runEmulated(
  [command = "", ...args]: readonly string[],
  options: CommandOptions,
): Promise<number> {
  const keepsNoState = /^gcloud(\.cmd)?$/.test(basename(command));
  const markState = keepsNoState || options.force ? undefined : await guardState(process.cwd(), args);
  const emulator = await startEmulator(options);
  try {
    const status = await exitStatusOf(command, args, { ...process.env, ...allowing(emulator.env, options.allowHosts) });
    await markState?.();
    return status;
  } finally {
    await emulator.close();
  }
}

async function exitStatusOf(command: string, args: readonly string[], env: Environment): Promise<number> {
  const child = x(command, args, { nodePath: false, nodeOptions: { env, stdio: "inherit" } }).process;
  if (!child) throw new UserError(`${command} cannot be run.`);
  // The emulator must outlast a command that is winding down. A terminal sends Ctrl-C to both, and a second one would
  // make the engine quit without saving.
  const pass = (signal: NodeJS.Signals) => (signal === "SIGINT" && process.stdin.isTTY) || child.kill(signal);
  process.on("SIGINT", pass).on("SIGTERM", pass);
  try {
    const [code, signal] = await once(child, "exit");
    return code ?? 128 + constants.signals[signal as NodeJS.Signals];
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new UserError(
      `${command} cannot be run: ${isMissing ? "there is no such program" : (error as Error).message}.`,
    );
  } finally {
    process.off("SIGINT", pass).off("SIGTERM", pass);
  }
}
