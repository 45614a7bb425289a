import { rpcStatus } from "../api-error";
import { timestamp } from "../model/cloud";
import type { Operation } from "../model/operations";
import { kindOf } from "../names";
import type { Node, Version } from "./types";

/** Both versions list every node of a zone. Of the other version's nodes they show what the two have in common. */
export function showNode(node: Node, version: Version): object {
  if (node.apiVersion === version.toUpperCase()) return node;
  const { name, description, acceleratorType, state, health, healthDescription, cidrBlock, createTime, labels } = node;
  const { preemptible, reserved } = node.schedulingConfig ?? {};
  return {
    ...{ name, description, acceleratorType, state, health, healthDescription, cidrBlock, createTime, labels },
    schedulingConfig: { preemptible, reserved },
    networkEndpoints: node.networkEndpoints.map(({ ipAddress, port }) => ({ ipAddress, port })),
    ...(version === "v1"
      ? { tensorflowVersion: node.runtimeVersion, network: node.networkConfig?.network }
      : { apiVersion: "V1", runtimeVersion: node.tensorflowVersion, networkConfig: { network: node.network } }),
  };
}

export function showTpuOperation({ name, api, verb, target, started, ended, failure, result }: Operation): object {
  const version = api === "tpu.v1" ? "v1" : "v2";
  const typed = (type: string, value: object) => ({
    "@type": `type.googleapis.com/google.cloud.${api}.${type}`,
    ...value,
  });
  const metadata = typed("OperationMetadata", {
    createTime: timestamp(started),
    endTime: ended === undefined ? undefined : timestamp(ended),
    target,
    verb,
    apiVersion: version,
  });
  if (ended === undefined) return { name, metadata, done: false };
  if (failure) return { name, metadata, done: true, error: rpcStatus(failure) };
  const response = !result
    ? { "@type": "type.googleapis.com/google.protobuf.Empty" }
    : kindOf(target) === "nodes"
      ? typed("Node", showNode(result as Node, version))
      : typed("QueuedResource", result);
  return { name, metadata, done: true, response };
}
