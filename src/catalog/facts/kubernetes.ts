/** What GKE puts on accelerator nodes, and so what a pod must ask for. Each resource is also the key of a taint. */
export const KUBERNETES = {
  tpu: {
    acceleratorLabel: "cloud.google.com/gke-tpu-accelerator",
    topologyLabel: "cloud.google.com/gke-tpu-topology",
    policyLabel: "cloud.google.com/placement-policy-name",
    resource: "google.com/tpu",
  },
  gpu: {
    acceleratorLabel: "cloud.google.com/gke-accelerator",
    resource: "nvidia.com/gpu",
  },
  spotLabel: "cloud.google.com/gke-spot",
  flexStartLabel: "cloud.google.com/gke-flex-start",
  armTaint: "kubernetes.io/arch",
  queuedTaint: "cloud.google.com/gke-queued",
} as const;
