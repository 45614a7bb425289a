import type { Construct } from "constructs";
import type * as Policy6 from "../../lib/compute-resource-policy";
import type * as Pool6 from "../../lib/container-node-pool";
import type * as Policy7 from "../../v7/lib/compute-resource-policy";
import type * as Pool7 from "../../v7/lib/container-node-pool";
import type * as Runtime from "../runtime";
import type { Core } from "../runtime";

// Everything here loads on first use, so that the catalog works with no core installed and one line never loads the other.
export const core: typeof Runtime.core = () => require("../runtime").core();

export type NodePool = Pool6.ContainerNodePool | Pool7.ContainerNodePool;
export type WorkloadPolicy = Policy6.ComputeResourcePolicy | Policy7.ComputeResourcePolicy;
/** Provider 7 has every node-pool field of provider 6, so its types serve both. */
export type NodePoolConfig = Pool7.ContainerNodePoolConfig;

/** One major version of the Google provider. */
export interface Line {
  pool(): new (scope: Construct, id: string, config: NodePoolConfig) => NodePool;
  policy(): new (scope: Construct, id: string, config: Policy7.ComputeResourcePolicyConfig) => WorkloadPolicy;
}

const SIX: Line = {
  pool: () => require("../../lib/container-node-pool").ContainerNodePool,
  policy: () => require("../../lib/compute-resource-policy").ComputeResourcePolicy,
};
const SEVEN: Line = {
  pool: () => require("../../v7/lib/container-node-pool").ContainerNodePool,
  policy: () => require("../../v7/lib/compute-resource-policy").ComputeResourcePolicy,
};

interface Generated {
  readonly terraformGeneratorMetadata?: Core.TerraformProviderGeneratorMetadata;
}

function lineOf(element: unknown): Line | undefined {
  const metadata = (element as Generated | undefined)?.terraformGeneratorMetadata;
  if (!metadata?.providerName.startsWith("google")) return undefined;
  const [major] = /\d+/.exec(metadata.providerVersion ?? metadata.providerVersionConstraint ?? "") ?? [];
  return major === undefined ? undefined : Number(major) >= 7 ? SEVEN : SIX;
}

/** A stack whose provider is yet to be constructed has no version to read, but the app has already imported it. */
function importedLine(): Line {
  const modules = ["../../v7/lib/provider", "../../v7/lib/index"];
  return modules.some((module) => require.resolve(module) in require.cache) ? SEVEN : SIX;
}

const linesByStack = new WeakMap<Construct, Line>();

/** The line of the first of `hints` that tells one, or else that of the stack. */
export function lineFor(scope: Construct, hints: readonly unknown[]): Line {
  const hinted = hints.map(lineOf).find(Boolean);
  if (hinted) return hinted;
  const stack = core().TerraformStack.of(scope);
  const line = linesByStack.get(stack) ?? stack.node.findAll().map(lineOf).find(Boolean) ?? importedLine();
  linesByStack.set(stack, line);
  return line;
}
