import { symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { googleSchemaFile, readGoogleSchema } from "../../scripts/toolchain";
import { nameBindings } from "../../src/generator";
import { torusform } from "../support/cli";
import { peers } from "../support/peers";
import { scratch } from "../support/scratch";
import { compare, exportsOf } from "./compare";

const FOLDERS = ["tpu-node", "container-node-pool", "data-google-container-cluster"];

test.each([
  ["6.4.0", "14.3.0"],
  ["6.13.0", "14.12.0"],
])("bindings generated from provider %s match the incumbent's %s, on cdktf 0.20", async (version, release) => {
  const project = scratch();
  symlinkSync(join(await peers("incumbent-14"), "node_modules"), join(project, "node_modules"), "junction");
  const run = await torusform(["generate", `google@${version}`, "--schema", await googleSchemaFile(version)], {
    cwd: project,
  });
  expect(run.exitCode, run.stderr).toBe(0);

  const load = createRequire(join(project, "main.js"));
  const core = load("cdktf");
  const modules = nameBindings(await readGoogleSchema(version)).modules.filter(({ folder }) =>
    FOLDERS.includes(folder),
  );
  expect(modules).toHaveLength(3);
  for (const module of modules) {
    const ours = { core, exports: load(`./.gen/providers/google/${module.folder}`) };
    const theirs = { core, exports: load(`incumbent-${release}/lib/${module.folder}`) };
    // Generated code is not a jsii package, as little as that of `cdktf get`.
    const unnamed = (side) =>
      JSON.parse(JSON.stringify(exportsOf(side), (key, value) => (key === "rtti" ? undefined : value)));
    expect(unnamed(ours)).toEqual(unnamed(theirs));
    const differing = compare(ours, theirs, module, 10);
    expect(differing.filter(([, reference]) => !/\["\w+[.[]/.test(reference))).toEqual([]);
  }
});
