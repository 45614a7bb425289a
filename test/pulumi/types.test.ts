import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { x } from "tinyexec";
import { expect, test } from "vitest";
import { root } from "../../scripts/root";
import { peers } from "../support/peers";
import { scratch } from "../support/scratch";
import { snippets } from "./support/docs";
import { install } from "./support/install";

const old = join(await peers("google-native"), "node_modules");
const original = readFileSync(join(__dirname, "fixtures", "google-native-program.ts"), "utf8");
const switched = original.replaceAll('"@pulumi/google-native', '"torusform/pulumi');

/** Each line after the first must be refused, or the types have decayed to `any`. */
const MISTAKES = `import { tpu, types } from "torusform/pulumi";
new tpu.v2.Node("a", {});
new tpu.v2.Node("a", { runtimeVersion: "r", acceleratorConfig: { type: "V9", topology: "2x2" } });
new tpu.v2.Node("a", { runtimeVersion: "r", schedulingConfig: { spot: "yes" } });
new tpu.v2.QueuedResource("a", { tpu: { nodeSpec: [{ nodeId: "n" }] } });
tpu.v2.Node.get("a", "id").networkEndpoints[0].port.apply((port) => port.length);
export const host: types.output.tpu.v2.NetworkEndpointResponse = { port: 1 };
`;
const MISTAKEN_LINES = [2, 3, 4, 5, 6, 7].map((line) => `mistakes.ts:${line}`);

/** Whatever google-native lets a program write we take, and whatever it lets a program read we give. */
const COMPARISON = `import * as theirs from "@pulumi/google-native";
import * as ours from "torusform/pulumi";
type Outputs = Exclude<keyof theirs.tpu.v2.Node, keyof import("@pulumi/pulumi").CustomResource>;
type Exports = Exclude<keyof typeof theirs.tpu.v2, keyof typeof ours.tpu.v2>;
type Inputs = Exclude<keyof theirs.tpu.v2.NodeArgs, keyof ours.tpu.v2.NodeArgs>;
export const nothingMissing = (name: Exports | Inputs): never => name;
export const args = (given: theirs.tpu.v2.NodeArgs): ours.tpu.v2.NodeArgs => given;
export const settings = (given: theirs.ProviderArgs): ours.ProviderArgs => given;
export const outputs = (node: ours.tpu.v2.Node): Pick<theirs.tpu.v2.Node, Outputs> => node;
export const result = (found: ours.tpu.v2.GetNodeResult): theirs.tpu.v2.GetNodeResult => found;
export const mocked = (found: theirs.tpu.v2.GetNodeResult): ours.tpu.v2.GetNodeResult => found;
type Enums = "AcceleratorConfigType" | "AttachedDiskMode" | "NodeHealth";
export const enums: Pick<typeof theirs.tpu.v2, Enums> = ours.tpu.v2;
`;

/** The places of the compiler's errors, and all that it printed. */
async function compile(compiler, modules, compilerOptions, files) {
  const common = { strict: true, noEmit: true, skipLibCheck: true, target: "es2020", types: [] };
  const folder = scratch({ ...files, "tsconfig.json": { compilerOptions: { ...common, ...compilerOptions } } });
  install(folder, modules);
  if (modules === old) {
    symlinkSync(
      join(old, "@pulumi", "google-native"),
      join(folder, "node_modules", "@pulumi", "google-native"),
      "junction",
    );
  }
  const { stdout } = await x(process.execPath, [join(compiler, "typescript", "bin", "tsc")], {
    nodeOptions: { cwd: folder },
  });
  const errors = stdout.split("\n").filter((line) => /^\S.*error TS/.test(line) || line.startsWith("error"));
  return { places: errors.map((line) => line.replace(/\((\d+),.*/s, ":$1")), stdout };
}

const programs = {
  "switched.ts": switched,
  "mistakes.ts": MISTAKES,
  ...Object.fromEntries(snippets("ts").map((code, index) => [`docs-${index}.ts`, code])),
};
const current = join(root, "node_modules");

test("a google-native program compiles with only its import changed, and the two packages' types agree", async () => {
  const files = { ...programs, "original.ts": original, "comparison.ts": COMPARISON };
  const { places, stdout } = await compile(current, old, { module: "nodenext" }, files);
  expect(places, stdout).toEqual(MISTAKEN_LINES);
});

test("it compiles under TypeScript 3.8, which Pulumi uses where a project has none", async () => {
  const { places, stdout } = await compile(old, old, { module: "commonjs", moduleResolution: "node" }, programs);
  expect(places, stdout).toEqual(MISTAKEN_LINES);
});

test("it compiles with a recent @pulumi/pulumi", async () => {
  const { places, stdout } = await compile(current, current, { module: "nodenext" }, programs);
  expect(places, stdout).toEqual(MISTAKEN_LINES);
});
