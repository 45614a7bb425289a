import { availableParallelism, cpus, loadavg, machine, totalmem, type } from "node:os";
import type { Measurement } from "./measure";

/** A Markdown table, padded so that it also reads in a terminal. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: readonly string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? "").padEnd(width)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

export const seconds = (value: number): string => `${value.toFixed(value < 1 ? 3 : 2)} s`;
export const mebibytes = (value: number): string => `${Math.round(value).toLocaleString("en")} MiB`;
export const megabytes = (value: number): string => `${value.toFixed(1)} MB`;
export const times = (value: number): string => `${value.toFixed(2)}×`;

/** The columns that `cells` fills. */
export const MEASURED = ["Time", "CPU time", "Peak memory"];
export const cells = (of: Measurement): string[] => [
  seconds(of.seconds),
  seconds(of.cpuSeconds),
  mebibytes(of.mebibytes),
];

export interface Target {
  readonly figure: string;
  readonly ours: number;
  readonly incumbent?: number;
  readonly format: (value: number) => string;
  /** The bound is an upper one unless this is set. */
  readonly moreIsBetter?: boolean;
  readonly must: number;
  readonly aim?: number;
}

/** Figures beside what they must reach. */
export function targets(list: readonly Target[]): string {
  const rows = list.map(({ figure, ours, incumbent, format, moreIsBetter, must, aim }) => {
    const meets = (bound?: number): boolean => bound !== undefined && (moreIsBetter ? ours >= bound : ours <= bound);
    const shown = [incumbent, ours, must, aim].map((value) => (value === undefined ? "" : format(value)));
    return [figure, ...shown, meets(aim) ? "aim met" : meets(must) ? "met" : "**missed**"];
  });
  return table(["Figure", "Incumbent", "torusform", "Must reach", "Aim", "Result"], rows);
}

export const hardware = (): string =>
  `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ` +
  `${type()} ${machine()}, Node ${process.versions.node}. Load average at the start: ${loadavg()[0]?.toFixed(1)}.`;
