import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Benchmark, megabytes, PACKAGE, table, targets } from "./harness";

interface Size {
  readonly files: number;
  /** In MB: the bytes of the files, which npm calls the unpacked size, and the blocks that they take. */
  readonly content: number;
  readonly onDisk: number;
}

function sizeOf(folder: string): Size {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const entries = names.map((name) => statSync(join(folder, name)));
  const files = entries.filter((entry) => entry.isFile());
  return {
    files: files.length,
    content: files.reduce((sum, { size }) => sum + size, 0) / 1e6,
    onDisk: entries.reduce((sum, { blocks }) => sum + blocks * 512, 0) / 1e6,
  };
}

const row = (name: string, { files, content, onDisk }: Size): string[] => [
  name,
  files.toLocaleString("en"),
  megabytes(content),
  megabytes(onDisk),
];

export const benchmark: Benchmark = async (bench) => {
  const projects = await bench.projects();
  const installed = (project: string, ...path: string[]): Size =>
    sizeOf(join(project, "node_modules", PACKAGE, ...path));
  const [ours, incumbent] = [installed(projects.ours), installed(projects.incumbent)];
  const parts = ["lib", "v7", "dist"].map((part) => row(`of which ${part}/`, installed(projects.ours, part)));
  return [
    "The installed package, without the core. The incumbent holds one provider; torusform holds two, the command and Pulumi's.",
    table(["Package", "Files", "Size", "On disk"], [row("incumbent", incumbent), row("torusform", ours), ...parts]),
    targets([
      {
        figure: "Installed size",
        ours: ours.content,
        incumbent: incumbent.content,
        format: megabytes,
        must: 40,
        aim: 20,
      },
    ]),
  ];
};
