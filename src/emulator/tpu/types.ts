// The fields of the Cloud TPU API that the emulator reads or fills in. Others are kept as they were sent.

export type Version = "v1" | "v2";

export interface NetworkConfig {
  readonly network?: string;
  readonly subnetwork?: string;
  readonly enableExternalIps?: boolean;
}

export interface Endpoint {
  readonly ipAddress: string;
  readonly port: number;
  readonly accessConfig?: { readonly externalIp: string };
}

/** What a request says of a node, in either version. */
export interface NodeRequest {
  readonly acceleratorType?: string;
  readonly acceleratorConfig?: { readonly type?: string; readonly topology?: string };
  readonly runtimeVersion?: string;
  readonly tensorflowVersion?: string;
  readonly description?: string;
  readonly labels?: Readonly<Record<string, string>>;
  readonly metadata?: Readonly<Record<string, string>>;
  readonly tags?: readonly string[];
  readonly cidrBlock?: string;
  readonly network?: string;
  readonly networkConfig?: NetworkConfig;
  readonly networkConfigs?: readonly NetworkConfig[];
  readonly schedulingConfig?: { readonly preemptible?: boolean; readonly spot?: boolean; readonly reserved?: boolean };
  /** An address in v1. */
  readonly serviceAccount?: string | { readonly email?: string; readonly scope?: readonly string[] };
}

/** A node is stored in the shape of the version that created it. */
export interface Node extends NodeRequest {
  readonly name: string;
  readonly apiVersion: "V1" | "V2";
  readonly createTime: string;
  readonly state: string;
  readonly health?: string;
  readonly healthDescription?: string;
  readonly networkEndpoints: readonly Endpoint[];
  readonly queuedResource?: string;
  readonly multisliceNode?: boolean;
}

export interface NodeSpec {
  readonly parent?: string;
  readonly nodeId?: string;
  readonly multisliceParams?: { readonly nodeCount?: number; readonly nodeIdPrefix?: string };
  readonly node?: NodeRequest;
}

export interface QueueRequest {
  readonly tpu?: { readonly nodeSpec?: readonly NodeSpec[] };
  readonly spot?: object;
  readonly queueingPolicy?: {
    readonly validAfterDuration?: string;
    readonly validAfterTime?: string;
    readonly validUntilDuration?: string;
    readonly validUntilTime?: string;
    readonly validInterval?: { readonly startTime?: string; readonly endTime?: string };
  };
}

export interface QueuedResource extends QueueRequest {
  readonly name: string;
  readonly createTime: string;
  readonly state: { readonly state: string };
}
