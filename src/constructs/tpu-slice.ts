import { Construct } from "constructs";
import {
  acceleratorName,
  chipsOf,
  hourlyPrice,
  KUBERNETES,
  type Layout,
  resolveSlice,
  type SliceRequest,
  type TpuGeneration,
} from "../catalog";
import { UserError } from "../diagnostics";
import { core, type NodePool, type NodePoolConfig, type WorkloadPolicy } from "./bindings";
import { type Capacity, type Size, sizeOf, usesFlexStart } from "./capacity";
import { generatedName } from "./names";
import { layered } from "./overrides";
import { MOST_NODES, PoolBuilder, type PoolProps, placedBy } from "./pool-builder";
import { checkKnown, checkZone, naming, wholeNumber } from "./props";
import { capacityLabelsOf, type Toleration, tolerationsOf } from "./scheduling";

export type TpuSliceProps = PoolProps &
  SliceRequest & {
    /**
     * How many slices, at full size. The default is 1. A multi-host slice is a pool of its own; single-host slices
     * are the nodes of one pool.
     */
    readonly slices?: number;
  };

export interface ListPrice {
  /** For all slices at full size, before any discount. */
  readonly usdPerHour: number;
  /** When the catalog's source last gave it, as YYYY-MM-DD. Absent if that source is undated. */
  readonly asOf?: string;
}

const SHAPE_KEYS = ["accelerator", "generation", "topology", "machineType"] as const;
/** Pool names keep three digits for the number. */
const MOST_POOLS = 1000;

interface Request extends Layout {
  readonly builder: PoolBuilder;
  readonly generation: TpuGeneration;
  readonly topology: string;
  readonly size: Size;
}

function readRequest(scope: Construct, props: TpuSliceProps): Request {
  const builder = new PoolBuilder(scope, props, [...SHAPE_KEYS, "slices"]);
  for (const key of SHAPE_KEYS) checkKnown(key, props[key]);
  const { generation, topology, layout } = resolveSlice(props);
  if (!layout) {
    const instead = generation.apiType
      ? "Use the Cloud TPU API for it, or a newer generation"
      : "Add a machine type to the catalog";
    throw new UserError(`GKE has no machine type for ${generation.name} ${topology}. ${instead}.`);
  }
  checkZone(props.zone, generation.gkeZones);
  const { capacity } = builder;
  if (usesFlexStart(capacity) && !layout.machineType.flexStart)
    throw new UserError(
      `${layout.machineType.name} is not offered with capacity "${capacity}". Use "on-demand", "spot" or a reservation.`,
    );
  const slices = wholeNumber("slices", props.slices ?? 1, layout.hosts > 1 ? MOST_POOLS : MOST_NODES);
  return { builder, generation, topology, ...layout, size: sizeOf(capacity, props, slices) };
}

/** A multi-host pool is whole or empty. So the slices below the minimum are fixed, and the others scale from zero. */
function poolSizes({ hosts, size }: Request): Size[] {
  if (hosts === 1) return [size];
  const { max, min: fixed = max } = size;
  return Array.from({ length: max }, (_, index) => (index < fixed ? { max: hosts } : { min: 0, max: hosts }));
}

/** What a slice cannot change in place, although the provider plans an update for it. */
function fixedFacts({ nodeConfig, placementPolicy, nodeLocations = [] }: NodePoolConfig): string[] {
  const zones = placementPolicy ? nodeLocations : [];
  return [nodeConfig?.machineType ?? "", placementPolicy?.tpuTopology ?? "", ...zones];
}

/** For a pool whose name cannot follow its shape: a `terraform_data` holds the shape, and takes the pool along. */
function replacedWith(scope: Construct, facts: readonly string[], settings: NodePoolConfig): NodePoolConfig {
  const shape = new (core().DataResource)(scope, "shape", { triggersReplace: { facts } });
  return layered({ lifecycle: { replaceTriggeredBy: [`terraform_data.${shape.friendlyUniqueId}`] } }, settings);
}

function listPriceOf(
  { generation, topology, hosts, size }: Request,
  capacity: Capacity,
  zone: string,
): ListPrice | undefined {
  if (capacity === "spot") return undefined;
  const slices = { chips: chipsOf(topology) * size.max, hosts, location: zone };
  const usdPerHour = hourlyPrice(generation, slices, usesFlexStart(capacity) ? "flexStart" : "onDemand");
  return usdPerHour === undefined ? undefined : { usdPerHour, asOf: generation.sources?.prices?.asOf };
}

/**
 * TPU slices on GKE. The machine type, host count, placement and boot disk all follow from the accelerator.
 *
 * @example
 * new TpuSlice(stack, "train", { cluster, zone: "us-east5-b", accelerator: "v6e-16" });
 */
export class TpuSlice extends Construct {
  readonly pools: readonly NodePool[];
  /** The policy that gives multi-host TPU7x pools their topology. */
  readonly workloadPolicy: WorkloadPolicy | undefined;

  /** As the Cloud TPU API spells it, such as `v5litepod-16`. */
  readonly acceleratorType: string;
  readonly topology: string;
  readonly machineType: string;
  readonly slices: number;
  readonly chipsPerSlice: number;
  /** Also the number of pods that a job runs on each slice. */
  readonly hostsPerSlice: number;
  /** Of all slices, at full size. */
  readonly chips: number;
  /** Of all slices, at full size. */
  readonly hosts: number;
  /** Undefined for spot capacity, and where the catalog has no price for the region. */
  readonly listPrice: ListPrice | undefined;

  /** For a pod's `spec.nodeSelector`. */
  readonly nodeSelector: Record<string, string>;
  /** For a pod's `spec.tolerations`. */
  readonly tolerations: Toleration[];
  /** For a container's `resources.limits`. A pod takes all the chips of its host. */
  readonly resourceLimits: Record<string, number>;

  constructor(scope: Construct, id: string, props: TpuSliceProps) {
    super(scope, id);
    const request = naming(this, () => readRequest(this, props));
    const { builder, generation, topology, machineType, hosts, size } = request;
    const kind = `${generation.name}-${topology}`;

    const needsPolicy = hosts > 1 && generation.placement === "workload-policy";
    const policyName = generatedName(this, kind, [topology]);
    this.workloadPolicy = needsPolicy ? builder.addWorkloadPolicy(policyName, topology) : undefined;
    const compact = hosts > 1 ? { placementPolicy: { type: "COMPACT", tpuTopology: topology } } : {};
    const derived = builder.settings(machineType.name, this.workloadPolicy ? placedBy(this.workloadPolicy) : compact);

    // A new name is what replaces a pool, so the default one changes with these facts.
    const facts = fixedFacts(derived);
    const known = facts.filter((fact) => !core().Token.isUnresolved(fact));
    const name = generatedName(this, kind, [topology, ...known]);
    const settings = builder.isNamed || known.length < facts.length ? replacedWith(this, facts, derived) : derived;
    this.pools = poolSizes(request).map((poolSize, index) => builder.addPool(index, name, poolSize, settings));

    this.topology = topology;
    this.machineType = machineType.name;
    this.slices = size.max;
    this.chipsPerSlice = chipsOf(topology);
    this.hostsPerSlice = hosts;
    this.chips = this.slices * this.chipsPerSlice;
    this.hosts = this.slices * hosts;
    this.acceleratorType = acceleratorName(generation, this.chipsPerSlice);
    this.listPrice = listPriceOf(request, builder.capacity, props.zone);

    const { acceleratorLabel, topologyLabel, policyLabel, resource } = KUBERNETES.tpu;
    this.nodeSelector = {
      [acceleratorLabel]: machineType.acceleratorLabel,
      [topologyLabel]: topology,
      ...(needsPolicy && { [policyLabel]: policyName }),
      ...capacityLabelsOf(settings),
    };
    this.tolerations = tolerationsOf(settings, resource);
    this.resourceLimits = { [resource]: machineType.chips };
  }
}
