require("./workload.cjs")(require("cdktf"), {
  provider: require("@cdktf/provider-google/lib/provider"),
  dataGoogleContainerCluster: require("@cdktf/provider-google/lib/data-google-container-cluster"),
  tpuNode: require("@cdktf/provider-google/lib/tpu-node"),
  containerNodePool: require("@cdktf/provider-google/lib/container-node-pool"),
});
