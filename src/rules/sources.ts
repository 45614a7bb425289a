const GKE = "https://docs.cloud.google.com/kubernetes-engine/docs";
const TPU = "https://docs.cloud.google.com/tpu/docs";
const PROVIDER = "https://github.com/hashicorp/terraform-provider-google/blob";
const GOOGLE = "https://github.com/GoogleCloudPlatform";

/** Where the rules come from. Code is cited at the commit that was read. */
export const SOURCES = {
  planTpus: `${GKE}/concepts/plan-tpus`,
  deployTpus: `${GKE}/how-to/tpus`,
  gpus: `${GKE}/how-to/gpus`,
  flexStart: `${GKE}/concepts/dws`,
  compactPlacement: "https://cloud.google.com/kubernetes-engine/docs/how-to/compact-placement",
  gkeApi: "https://container.googleapis.com/$discovery/rest?version=v1",

  tpuZones: `${TPU}/regions-zones`,
  tpuV4: `${TPU}/v4`,
  tpuRuntimes: "https://cloud.google.com/tpu/docs/runtimes",
  tpuDisks: `${TPU}/attach-durable-block-storage`,
  tpusInComputeEngine: `${TPU}/tpus-in-compute-engine`,
  tpuApi: "https://tpu.googleapis.com/$discovery/rest?version=v2",
  gcloud: "Google Cloud CLI 588.0.0, argument checks",

  providerSchema: "The provider's schema (tofu providers schema -json)",
  providerPool: `${PROVIDER}/6f756229ab21/google/services/container/resource_container_node_pool.go`,
  providerNodeConfig: `${PROVIDER}/6f756229ab21/google/services/container/node_config.go`,
  providerCluster: `${PROVIDER}/6f756229ab21/google/services/container/resource_container_cluster.go`,
  providerPoolDocs: `${PROVIDER}/6f756229ab21/website/docs/r/container_node_pool.html.markdown`,
  providerTpuNode: `${PROVIDER}/d1fe70929d5d/website/docs/r/tpu_node.html.markdown`,
  providerChangelog: `${PROVIDER}/e03b7622a26c/CHANGELOG.md`,
  providerTpuV2: `${GOOGLE}/magic-modules/tree/d57784406a44/mmv1/products/tpuv2`,

  clusterToolkit: `${GOOGLE}/cluster-toolkit/blob/1047080375af/modules/compute/gke-node-pool/main.tf`,
  clusterToolkitTpu: `${GOOGLE}/cluster-toolkit/blob/1047080375af/community/modules/internal/slurm-gcp/nodeset_tpu/main.tf`,
  autoscaler: `${GOOGLE}/cluster-autoscaler/tree/7d250507339b/pkg/cloudprovider/gke`,

  singleHostReport: "https://github.com/AI-Hypercomputer/xpk/pull/825",
  totalLimitReport: "https://github.com/vllm-project/ci-infra/pull/545",
  workloadPolicyReport: "https://github.com/vllm-project/ci-infra/pull/547",
  tpuNodeReport: "https://github.com/skypilot-org/skypilot/pull/5593",
  missingMachineReport: "https://github.com/keras-team/kinetic/issues/305",
  autoUpgradeReport: "https://github.com/nkoson/gke-tutorial/issues/8",

  terraformJson: "https://developer.hashicorp.com/terraform/language/syntax/json",
  terraformStrings: "https://developer.hashicorp.com/terraform/language/expressions/strings",
  migrating: "torusform, docs/migrating.md",
} as const;
