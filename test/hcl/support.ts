import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { convertStack, readStacks } from "../../src/hcl";
import { scratch } from "../support/scratch";
import { plan, tofu } from "../support/tofu";

/** The HCL for a configuration, given as an object or as JSON text. */
export async function toHcl(config) {
  const [stack] = readStacks(join(scratch({ "main.tf.json": config }), "main.tf.json"));
  return (await convertStack(stack, [])).files[0].text;
}

export async function expectFormatted(folder) {
  const { stdout, stderr, exitCode } = await tofu(folder, ["fmt", "-check", "-diff", "-recursive"]);
  expect(stdout + stderr).toBe("");
  expect(exitCode).toBe(0);
}

/** Plans the JSON and our HCL for it, which must be formatted and must plan the same. */
export async function planBoth(config, { files = {}, env = {} } = {}) {
  const hcl = await toHcl(config);
  const folder = scratch({ ...files, "main.tf": hcl });
  const fromJson = await plan({ ...files, "main.tf.json": config }, env);
  await expectFormatted(folder);
  const fromHcl = await plan(folder, env);
  expect(fromHcl.outputs).toEqual(fromJson.outputs);
  expect(fromHcl.document.resource_changes).toEqual(fromJson.document.resource_changes);
  expect(fromHcl.document.variables).toEqual(fromJson.document.variables);
  return { hcl, fromJson, fromHcl };
}

export const fixture = (name) => readFileSync(join(__dirname, "fixtures", name), "utf8");
