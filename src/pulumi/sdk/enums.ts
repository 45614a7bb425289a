/** The chip generation of an `acceleratorConfig`. */
export const AcceleratorConfigType = {
  TypeUnspecified: "TYPE_UNSPECIFIED",
  V2: "V2",
  V3: "V3",
  V4: "V4",
  /** TPU v5e. */
  V5litePod: "V5LITE_POD",
  V5p: "V5P",
  /** TPU v6e, or Trillium. */
  V6e: "V6E",
} as const;
export type AcceleratorConfigType = (typeof AcceleratorConfigType)[keyof typeof AcceleratorConfigType];

/** How a data disk is attached. Only a read-only disk can serve a slice of several hosts. */
export const AttachedDiskMode = {
  DiskModeUnspecified: "DISK_MODE_UNSPECIFIED",
  ReadWrite: "READ_WRITE",
  ReadOnly: "READ_ONLY",
} as const;
export type AttachedDiskMode = (typeof AttachedDiskMode)[keyof typeof AttachedDiskMode];

/** What Google reports of a node's health. */
export const NodeHealth = {
  HealthUnspecified: "HEALTH_UNSPECIFIED",
  Healthy: "HEALTHY",
  Timeout: "TIMEOUT",
  UnhealthyTensorflow: "UNHEALTHY_TENSORFLOW",
  UnhealthyMaintenance: "UNHEALTHY_MAINTENANCE",
} as const;
export type NodeHealth = (typeof NodeHealth)[keyof typeof NodeHealth];
