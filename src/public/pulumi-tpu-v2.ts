export type {
  GetNodeArgs,
  GetNodeOutputArgs,
  GetNodeResult,
  GetQueuedResourceArgs,
  GetQueuedResourceOutputArgs,
  GetQueuedResourceResult,
  NodeArgs,
  QueuedResourceArgs,
} from "../pulumi";
export {
  AcceleratorConfigType,
  AttachedDiskMode,
  getNode,
  getNodeOutput,
  getQueuedResource,
  getQueuedResourceOutput,
  Node,
  NodeHealth,
  QueuedResource,
} from "../pulumi";
