import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/root";
import { peers } from "../scripts/toolchain";
import { type Benchmark, cells, MEASURED, node, PACKAGE, type Target, table, targets, times } from "./harness";

const START = `import { App, TerraformStack } from "cdktf";
const stack = new TerraformStack(new App(), "bench");
`;

const POOL = `new containerNodePool.ContainerNodePool(stack, "pool", {
  cluster: new dataGoogleContainerCluster.DataGoogleContainerCluster(stack, "cluster", { name: "ml" }).name,
  nodeCount: 4,
  nodeConfig: { machineType: "ct6e-standard-4t", spot: true, labels: { team: "ml" }, gvnic: { enabled: true } },
  placementPolicy: { type: "COMPACT", tpuTopology: "4x4" },
}).nodeConfig.gvnic.enabledInput;
// @ts-expect-error Types that had decayed to any would be quick to check.
new containerNodePool.ContainerNodePool(stack, "wrong", { cluster: 1 });
`;

const APPS = {
  core: START,
  root: `import { containerNodePool, dataGoogleContainerCluster } from "${PACKAGE}";\n${START}${POOL}`,
  deep: `import * as containerNodePool from "${PACKAGE}/lib/container-node-pool";
import * as dataGoogleContainerCluster from "${PACKAGE}/lib/data-google-container-cluster";
${START}${POOL}`,
};

/** As `tsc --init` sets them. */
const compilerOptions = {
  strict: true,
  skipLibCheck: true,
  module: "nodenext",
  target: "es2022",
  types: [],
  noEmit: true,
};

export const benchmark: Benchmark = async (bench) => {
  const { ours, incumbent } = await bench.projects();
  for (const project of [ours, incumbent]) {
    for (const [name, text] of Object.entries(APPS)) {
      writeFileSync(join(project, `${name}.ts`), text);
      writeFileSync(join(project, `tsconfig.${name}.json`), JSON.stringify({ compilerOptions, files: [`${name}.ts`] }));
    }
  }

  const installed = join(await peers("compilers"), "node_modules");
  const compilers = [
    join(installed, "typescript-5"),
    join(root, "node_modules", "typescript"),
    join(installed, "typescript-7"),
  ];
  const rows: string[][] = [];
  const figures: Target[] = [];
  for (const compiler of bench.quick ? compilers.slice(0, 1) : compilers) {
    const { version, bin } = require(join(compiler, "package.json"));
    const tsc = (cwd: string, app: keyof typeof APPS) => ({
      command: node(join(compiler, bin.tsc), "--project", `tsconfig.${app}.json`),
      cwd,
    });
    const results = await bench.compare(
      {
        "the core alone": tsc(ours, "core"),
        "torusform, root import": tsc(ours, "root"),
        "incumbent, root import": tsc(incumbent, "root"),
        "torusform, deep imports": tsc(ours, "deep"),
        "incumbent, deep imports": tsc(incumbent, "deep"),
      },
      { rounds: 5 },
    );
    rows.push(...Object.entries(results).map(([name, measured], i) => [i ? "" : version, name, ...cells(measured)]));
    if (compiler !== compilers[0]) continue;
    figures.push({
      figure: `tsc ${version} on a root import: speed over the incumbent's`,
      ours: results["incumbent, root import"].seconds / results["torusform, root import"].seconds,
      format: times,
      moreIsBetter: true,
      must: 1.5,
      aim: 3,
    });
  }
  return [
    "A type check of a small app, whole process, with `strict` and `skipLibCheck`.",
    table(["TypeScript", "With", ...MEASURED], rows),
    targets(figures),
  ];
};
