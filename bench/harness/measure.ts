import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { condaProgram, findProgram, run } from "../../scripts/toolchain";
import type { Environment } from "../../src/engine";

/** One whole process to measure. It must exit with 0. */
export interface Contender {
  readonly command: readonly string[];
  readonly cwd?: string;
  readonly env?: Environment;
  /** Runs before each round, outside the clock. */
  readonly before?: () => unknown;
}

/** Medians over the rounds. */
export interface Measurement {
  readonly seconds: number;
  /** User and system time, of child processes too. Other work on the machine moves it less than `seconds`. */
  readonly cpuSeconds: number;
  /** The peak resident size of the largest process. */
  readonly mebibytes: number;
}

export interface Schedule {
  readonly rounds: number;
  /** One more round first, which fills the file cache and is not counted. On unless false. */
  readonly warmUp?: boolean;
}

/** GNU time reads the kernel's account of any program. The `time` of macOS and the BSDs has other options. */
const gnuTime = async (): Promise<string> =>
  findProgram(process.platform === "linux" ? "time" : "gtime") ?? (await condaProgram("time", "time"));

async function measure({ command, cwd, env, before }: Contender, time: string, report: string): Promise<Measurement> {
  await before?.();
  const start = performance.now();
  await run(time, ["--format=%U %S %M", `--output=${report}`, ...command], cwd, { CHECKPOINT_DISABLE: "1", ...env });
  const seconds = (performance.now() - start) / 1000;
  const [user = NaN, system = NaN, kibibytes = NaN] = (await readFile(report, "utf8")).split(" ").map(Number);
  return { seconds, cpuSeconds: user + system, mebibytes: kibibytes / 1024 };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

/** Runs the contenders in turn, round after round, so that a slow moment of the machine falls on all alike. */
export async function interleave<Name extends string>(
  contenders: Readonly<Record<Name, Contender>>,
  { rounds, warmUp = true }: Schedule,
  scratch: string,
): Promise<Record<Name, Measurement>> {
  const time = await gnuTime();
  const series = Object.entries<Contender>(contenders).map(([name, contender]) => ({
    name,
    contender,
    runs: [] as Measurement[],
  }));
  for (let round = warmUp ? 0 : 1; round <= rounds; round++) {
    for (const { contender, runs } of series) {
      const measured = await measure(contender, time, join(scratch, "time.txt"));
      if (round > 0) runs.push(measured);
    }
  }
  const medians = series.map(({ name, runs }) => {
    const of = (key: keyof Measurement): number => median(runs.map((measured) => measured[key]));
    return [name, { seconds: of("seconds"), cpuSeconds: of("cpuSeconds"), mebibytes: of("mebibytes") }];
  });
  return Object.fromEntries(medians);
}
