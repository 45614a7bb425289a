import { cp, mkdir, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { files } from "../../package.json";
import { pack } from "../../scripts/packing";
import { root } from "../../scripts/root";
import { peers, run } from "../../scripts/toolchain";

export const PACKAGE = "@cdktf/provider-google";

/** Two projects that differ only in the package that is installed as `@cdktf/provider-google`. */
export interface Projects {
  readonly ours: string;
  readonly incumbent: string;
}

/** Both get the very same core, and the apps of `bench/apps`. */
export async function makeProjects(folder: string, from: "release" | "checkout"): Promise<Projects> {
  const installed = join(await peers("incumbent"), "node_modules");
  const projects = { ours: join(folder, "ours"), incumbent: join(folder, "incumbent") };
  const link = (project: string, name: string, source = installed) =>
    symlink(join(source, name), join(project, "node_modules", name), "junction");
  for (const project of Object.values(projects)) {
    await cp(join(root, "bench", "apps"), project, { recursive: true });
    await writeFile(join(project, "package.json"), "{}");
    await mkdir(dirname(join(project, "node_modules", PACKAGE)), { recursive: true });
    await Promise.all([link(project, "cdktf"), link(project, "constructs")]);
  }
  await link(projects.incumbent, PACKAGE);
  await (from === "release" ? unpackRelease : copyCheckout)(join(projects.ours, "node_modules", PACKAGE), folder);
  return projects;
}

async function unpackRelease(target: string, scratch: string): Promise<void> {
  await mkdir(target);
  await run("tar", ["-xzf", await pack(scratch), "--strip-components=1"], target);
}

async function copyCheckout(target: string): Promise<void> {
  for (const name of ["package.json", ...files.filter((name) => !name.startsWith("!"))]) {
    await cp(join(root, name), join(target, name), { recursive: true });
  }
}
