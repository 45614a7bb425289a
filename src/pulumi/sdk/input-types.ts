import type { Input } from "@pulumi/pulumi";
import type { AcceleratorConfigType, AttachedDiskMode, NodeHealth } from "./enums";

export declare namespace tpu.v2 {
  /** A slice by generation and shape. */
  interface AcceleratorConfigArgs {
    /** Chips along each dimension, such as `4x4` or `2x2x4`. */
    topology: Input<string>;
    type: Input<AcceleratorConfigType>;
  }

  interface AttachedDiskArgs {
    /** `READ_WRITE` unless given. */
    mode?: Input<AttachedDiskMode>;
    /** `projects/PROJECT/zones/ZONE/disks/DISK` */
    sourceDisk?: Input<string>;
  }

  interface BootDiskConfigArgs {
    customerEncryptionKey?: Input<CustomerEncryptionKeyArgs>;
  }

  interface CustomerEncryptionKeyArgs {
    /** `projects/PROJECT/locations/REGION/keyRings/RING/cryptoKeys/KEY` */
    kmsKeyName?: Input<string>;
  }

  interface NetworkConfigArgs {
    /** Lets the workers route packets that are not addressed to or from them. */
    canIpForward?: Input<boolean>;
    /** Without external addresses, the subnetwork needs Private Google Access. */
    enableExternalIps?: Input<boolean>;
    /** `default` unless given. */
    network?: Input<string>;
    /** How many queues the network interface has. */
    queueCount?: Input<number>;
    /** `default` unless given. */
    subnetwork?: Input<string>;
  }

  interface SchedulingConfigArgs {
    /** The older kind of spot capacity, which lasts a day at most. */
    preemptible?: Input<boolean>;
    /** Draws on a reservation. */
    reserved?: Input<boolean>;
    /** Spare capacity at a lower price, which Google may take back at any time. */
    spot?: Input<boolean>;
  }

  interface ServiceAccountArgs {
    /** The project's Compute Engine account unless given. */
    email?: Input<string>;
    /** OAuth scopes. Every Cloud API unless given. */
    scope?: Input<Input<string>[]>;
  }

  interface ShieldedInstanceConfigArgs {
    enableSecureBoot?: Input<boolean>;
  }

  /** What a node is made of, whether it is created directly or through the queue. */
  interface NodeArgs {
    /** The slice by generation and shape. Give this or `acceleratorType`. */
    acceleratorConfig?: Input<AcceleratorConfigArgs>;
    /** The slice by name, in its default shape, such as `v6e-8`. `torusform slices` lists the names. */
    acceleratorType?: Input<string>;
    bootDiskConfig?: Input<BootDiskConfigArgs>;
    /** A /29 block that overlaps nothing else in the network. Google picks one unless given. */
    cidrBlock?: Input<string>;
    dataDisks?: Input<Input<AttachedDiskArgs>[]>;
    /** At most 512 characters. */
    description?: Input<string>;
    /** A status that Google sets. A change to it here is ignored. */
    health?: Input<NodeHealth>;
    labels?: Input<{ [key: string]: Input<string> }>;
    /** Metadata for the VMs, such as `startup-script`. */
    metadata?: Input<{ [key: string]: Input<string> }>;
    /** The one network interface. Give this or `networkConfigs`. */
    networkConfig?: Input<NetworkConfigArgs>;
    /** Several network interfaces. */
    networkConfigs?: Input<Input<NetworkConfigArgs>[]>;
    /** The software image, which must suit the generation: `v2-alpha-tpuv6e` for v6e, for example. */
    runtimeVersion: Input<string>;
    schedulingConfig?: Input<SchedulingConfigArgs>;
    serviceAccount?: Input<ServiceAccountArgs>;
    shieldedInstanceConfig?: Input<ShieldedInstanceConfigArgs>;
    /** Network tags, for firewall rules. */
    tags?: Input<Input<string>[]>;
  }

  interface TpuArgs {
    nodeSpec?: Input<Input<NodeSpecArgs>[]>;
  }

  interface NodeSpecArgs {
    /** Asks for several slices alike. Give this or `nodeId`. */
    multisliceParams?: Input<MultisliceParamsArgs>;
    node: Input<NodeArgs>;
    nodeId?: Input<string>;
    /** `projects/PROJECT/locations/ZONE`. That of the queued resource unless given. */
    parent?: Input<string>;
  }

  interface MultisliceParamsArgs {
    /** Two or more. */
    nodeCount: Input<number>;
    /** The nodes are named `PREFIX-0`, `PREFIX-1` and so on. The queued resource's id unless given. */
    nodeIdPrefix?: Input<string>;
  }

  /** When the request may be served: at most one start and one end. Times are RFC 3339, durations such as `3600s`. */
  interface QueueingPolicyArgs {
    validAfterDuration?: Input<string>;
    validAfterTime?: Input<string>;
    validInterval?: Input<IntervalArgs>;
    validUntilDuration?: Input<string>;
    validUntilTime?: Input<string>;
  }

  interface IntervalArgs {
    endTime?: Input<string>;
    startTime?: Input<string>;
  }

  interface GuaranteedArgs {
    /** The request is served only if the nodes can be had for this long, such as `86400s`. */
    minDuration?: Input<string>;
  }

  /** It has no settings: write `{}`. */
  type SpotArgs = Record<string, never>;
}
