const DOCS = "https://docs.cloud.google.com";

export const tpuPage = (name: string): string => `${DOCS}/tpu/docs/${name}`;
export const PLAN_TPUS = `${DOCS}/kubernetes-engine/docs/concepts/plan-tpus`;
export const DEPLOY_TPUS = `${DOCS}/kubernetes-engine/docs/how-to/tpus`;
export const DEPLOY_GPUS = `${DOCS}/kubernetes-engine/docs/how-to/gpus`;
export const A4X = `${DOCS}/ai-hypercomputer/docs/create/gke-create-a4x`;
export const PRICING = "https://cloud.google.com/tpu/pricing";
export const RUNTIMES = "https://cloud.google.com/tpu/docs/runtimes";
export const XPK = "https://github.com/AI-Hypercomputer/xpk/blob/367c838253be/src/xpk/core/system_characteristics.py";
export const RAY = "https://github.com/ray-project/ray/blob/master/python/ray/_private/accelerators/tpu.py";
export const AUTOSCALER =
  "https://github.com/GoogleCloudPlatform/cluster-autoscaler/tree/7d250507339b/pkg/cloudprovider/gke/machinetypes";
