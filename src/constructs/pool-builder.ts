import type { Construct } from "constructs";
import { bootDiskTypesOf, regionOf } from "../catalog";
import { UserError } from "../diagnostics";
import { core, type Line, lineFor, type NodePool, type NodePoolConfig, type WorkloadPolicy } from "./bindings";
import { type Capacity, type CapacityProps, capacityOf, capacitySettings, type Size, sizeSettings } from "./capacity";
import { type ClusterReference, type GkeCluster, referTo } from "./cluster";
import { numbered } from "./names";
import { layered, type NodePoolOverrides } from "./overrides";
import { checkKeys } from "./props";

interface Placed {
  /** A `ContainerCluster`, a `DataGoogleContainerCluster`, or an id: `projects/P/locations/L/clusters/C`. */
  readonly cluster: GkeCluster | string;
  /** The zone of the nodes. It must lie in the cluster's region. */
  readonly zone: string;
  /** The pool's name in GKE; further pools add `-1`, `-2` and so on. The default is made from the construct's path. */
  readonly name?: string;
  /** Settings for every pool, laid over the derived ones. */
  readonly nodePool?: NodePoolOverrides;
}

export type PoolProps = Placed & CapacityProps;

const POOL_KEYS = ["cluster", "zone", "name", "nodePool", "capacity", "reservation", "maxRunHours", "autoscale"];

/** The most nodes that a GKE cluster can have. */
export const MOST_NODES = 65_000;

const configured = new WeakSet<Construct>();

/** A construct reads the catalog long before the checks run, so it loads the config file's additions itself. */
function loadCatalogAdditions({ node }: Construct): void {
  if (configured.has(node.root)) return;
  (require("../rules") as typeof import("../rules")).loadConfig();
  configured.add(node.root);
}

/** What `TpuSlice` and `GpuPool` have in common: it adds the pools, and what they depend on, to `scope`. */
export class PoolBuilder {
  readonly capacity: Capacity;
  private readonly cluster: ClusterReference;
  private readonly line: Line;
  private readonly overrides: NodePoolOverrides;

  constructor(
    private readonly scope: Construct,
    private readonly props: PoolProps,
    ownKeys: readonly string[],
  ) {
    if (typeof props !== "object" || props === null) throw new UserError("The third argument must hold the options.");
    checkKeys(props, [...ownKeys, ...POOL_KEYS]);
    this.overrides = props.nodePool ?? {};
    if (typeof this.overrides !== "object" || Array.isArray(this.overrides))
      throw new UserError(
        "nodePool must be an object with node-pool settings, such as { nodeConfig: { diskSizeGb: 200 } }.",
      );
    this.capacity = capacityOf(props);
    this.cluster = referTo(props.cluster, scope);
    this.line = lineFor(scope, [this.overrides.provider, props.cluster]);
    loadCatalogAdditions(scope);
  }

  /** Whether the user chose the pools' names, so that they do not follow the hardware. */
  get isNamed(): boolean {
    return Boolean(this.props.name ?? this.overrides.name ?? this.overrides.namePrefix);
  }

  /** The settings of a pool, but for its name and size. */
  settings(machineType: string, ...hardware: readonly NodePoolOverrides[]): NodePoolConfig {
    const diskTypes = bootDiskTypesOf(machineType);
    const diskType = diskTypes?.find((type) => type === "pd-balanced") ?? diskTypes?.[0];
    const { id: cluster, provider } = this.cluster;
    return layered(
      { cluster, provider, nodeLocations: [this.props.zone], nodeConfig: { machineType, diskType } },
      capacitySettings(this.capacity, this.props),
      ...hardware,
      this.overrides,
    );
  }

  addPool(index: number, defaultName: string, size: Size, settings: NodePoolConfig): NodePool {
    const name = settings.name ?? this.props.name ?? (settings.namePrefix ? undefined : defaultName);
    // The overrides come again, to win over the size too.
    const config = layered(sizeSettings(size), settings, this.overrides, { name: name && numbered(name, index) });
    return new (this.line.pool())(this.scope, `pool-${index}`, config);
  }

  addWorkloadPolicy(name: string, acceleratorTopology: string): WorkloadPolicy {
    const { zone } = this.props;
    return new (this.line.policy())(this.scope, "policy", {
      name,
      project: this.overrides.project ?? this.cluster.project,
      provider: this.overrides.provider ?? this.cluster.provider,
      region: regionOf(zone) ?? core().Fn.regex("^[^-]+-[^-]+", zone),
      workloadPolicy: { type: "HIGH_THROUGHPUT", acceleratorTopology },
    });
  }
}

/** The provider insists on a type beside a policy. GKE stores none, so any other would show as a change forever. */
export const placedBy = (policy: WorkloadPolicy): NodePoolOverrides => ({
  placementPolicy: { type: "", policyName: policy.name },
});
