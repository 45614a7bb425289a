import { Construct } from "constructs";
import { type GpuNode, type GpuRequest, KUBERNETES, resolveGpuNode } from "../catalog";
import type { NodePool, WorkloadPolicy } from "./bindings";
import { type Size, sizeOf } from "./capacity";
import { generatedName } from "./names";
import type { NodePoolOverrides } from "./overrides";
import { MOST_NODES, PoolBuilder, type PoolProps, placedBy } from "./pool-builder";
import { checkKnown, checkZone, choice, naming, wholeNumber } from "./props";
import { capacityLabelsOf, type Toleration, tolerationsOf } from "./scheduling";

const DRIVERS = { default: "DEFAULT", latest: "LATEST", none: "INSTALLATION_DISABLED" } as const;
type Driver = keyof typeof DRIVERS;

export type GpuPoolProps = PoolProps &
  GpuRequest & {
    /** How many nodes, at full size. The default is 1. */
    readonly nodes?: number;
    /** The NVIDIA driver that GKE installs. With `none`, you install your own. */
    readonly driver?: Driver;
  };

const NODE_KEYS = ["gpu", "gpusPerNode", "machineType"] as const;

interface Request extends GpuNode {
  readonly builder: PoolBuilder;
  readonly driver: Driver;
  readonly size: Size;
}

function readRequest(scope: Construct, props: GpuPoolProps): Request {
  const builder = new PoolBuilder(scope, props, [...NODE_KEYS, "nodes", "driver"]);
  for (const key of NODE_KEYS) checkKnown(key, props[key]);
  checkZone(props.zone);
  return {
    ...resolveGpuNode(props),
    builder,
    driver: choice("driver", props.driver ?? "default", Object.keys(DRIVERS) as Driver[]),
    size: sizeOf(builder.capacity, props, wholeNumber("nodes", props.nodes ?? 1, MOST_NODES)),
  };
}

const hardwareOf = ({ gpu, gpusPerNode, driver, localSsds }: Request): NodePoolOverrides => ({
  nodeConfig: {
    guestAccelerator: [
      { type: gpu.name, count: gpusPerNode, gpuDriverInstallationConfig: { gpuDriverVersion: DRIVERS[driver] } },
    ],
    // GKE attaches bundled SSDs unasked, and the provider would then plan a replacement to take them off.
    ephemeralStorageLocalSsdConfig: localSsds ? { localSsdCount: localSsds } : undefined,
  },
});

/**
 * A GKE node pool with GPUs. The machine type, local SSDs and boot disk follow from the GPU and how many a node has.
 *
 * @example
 * new GpuPool(stack, "serve", { cluster, zone: "us-central1-a", gpu: "nvidia-l4", gpusPerNode: 2 });
 */
export class GpuPool extends Construct {
  readonly pool: NodePool;
  /** The policy that puts GB200 and GB300 nodes in one NVLink domain. */
  readonly workloadPolicy: WorkloadPolicy | undefined;

  readonly machineType: string;
  readonly gpusPerNode: number;
  /** At full size. */
  readonly nodes: number;
  /** Of all nodes, at full size. */
  readonly gpus: number;

  /** For a pod's `spec.nodeSelector`. */
  readonly nodeSelector: Record<string, string>;
  /** For a pod's `spec.tolerations`. */
  readonly tolerations: Toleration[];
  /** For the `resources.limits` of a container that takes all the GPUs of a node. */
  readonly resourceLimits: Record<string, number>;

  constructor(scope: Construct, id: string, props: GpuPoolProps) {
    super(scope, id);
    const request = naming(this, () => readRequest(this, props));
    const { builder, gpu, gpusPerNode, machineType, size } = request;
    const name = generatedName(this, gpu.name.replace(/^nvidia-(tesla-)?/, ""));

    this.workloadPolicy = gpu.workloadTopology ? builder.addWorkloadPolicy(name, gpu.workloadTopology) : undefined;
    const placement = this.workloadPolicy ? placedBy(this.workloadPolicy) : {};
    const settings = builder.settings(machineType, hardwareOf(request), placement);
    this.pool = builder.addPool(0, name, size, settings);

    this.machineType = machineType;
    this.gpusPerNode = gpusPerNode;
    this.nodes = size.max;
    this.gpus = size.max * gpusPerNode;

    const { acceleratorLabel, resource } = KUBERNETES.gpu;
    this.nodeSelector = { [acceleratorLabel]: gpu.name, ...capacityLabelsOf(settings) };
    this.tolerations = tolerationsOf(settings, resource);
    this.resourceLimits = { [resource]: gpusPerNode };
  }
}
