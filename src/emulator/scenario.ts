/** What goes wrong, and how slowly things happen. With an empty scenario every valid request succeeds at once. */
export interface Scenario {
  /** The format of a scenario file. */
  readonly version?: 1;
  /** Zones that have no accelerators left. */
  readonly stockouts?: readonly {
    readonly zone: string;
    /** A TPU generation (`v6e`), a GPU (`nvidia-l4`) or a machine type. Without it, every TPU and GPU. */
    readonly accelerator?: string;
  }[];
  /** The most TPU chips that one project may hold, through the Cloud TPU API and GKE together. */
  readonly quotas?: readonly {
    readonly chips: number;
    readonly project?: string;
    readonly zone?: string;
    readonly generation?: string;
  }[];
  /** Spot and preemptible slices are taken away this long after they start. */
  readonly preemptions?: readonly { readonly afterSeconds: number; readonly zone?: string }[];
  /** Slices go down for maintenance this long after they start, and come back. */
  readonly maintenance?: readonly {
    readonly afterSeconds: number;
    /** Five minutes by default. */
    readonly durationSeconds?: number;
    readonly zone?: string;
  }[];
  /** How long a queued resource waits for capacity. */
  readonly queueSeconds?: number;
  /** How long each operation takes. */
  readonly operationSeconds?: number;
  /** False for a project that may no longer create TPU Nodes through API v1. */
  readonly legacyNodeAccess?: boolean;
  /** The next `times` matching requests get this status and have no effect. */
  readonly faults?: readonly {
    readonly status: 429 | 500 | 502 | 503;
    /** Once by default. */
    readonly times?: number;
    readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
    /** Text that the request's path must contain, such as `/nodePools`. */
    readonly path?: string;
  }[];
}
