/** What GKE puts on accelerator nodes, and so what a pod must ask for. */
export const KUBERNETES = {
  tpu: {
    acceleratorLabel: "cloud.google.com/gke-tpu-accelerator",
    topologyLabel: "cloud.google.com/gke-tpu-topology",
    /** The name of the resource, and the key of the taint. */
    resource: "google.com/tpu",
  },
  gpu: {
    acceleratorLabel: "cloud.google.com/gke-accelerator",
    resource: "nvidia.com/gpu",
  },
} as const;
