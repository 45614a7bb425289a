import { ApiError } from "../api-error";
import { after, type Cloud, existing } from "../model/cloud";
import { maintenanceSeconds } from "../model/disruptions";
import { holdChips, isSpot, READY } from "./nodes";
import { suspendQueue } from "./queued-resources";
import type { Node } from "./types";

function runningNode(cloud: Cloud, name: string): Node {
  const node = existing<Node>(cloud, name);
  if (node.state === "READY") return node;
  throw new ApiError("FAILED_PRECONDITION", `Node '${name}' is ${node.state}, not READY.`);
}

export function preemptNode(cloud: Cloud, name: string): void {
  const node = runningNode(cloud, name);
  if (!isSpot(node)) throw new ApiError("FAILED_PRECONDITION", "Only a Spot or preemptible node can be preempted.");
  if (node.queuedResource) suspendQueue(cloud, node.queuedResource);
  cloud.store.patch<Node>(name, { state: "PREEMPTED", health: undefined });
  holdChips(cloud, name, false);
}

export function maintainNode(cloud: Cloud, name: string): void {
  runningNode(cloud, name);
  cloud.store.patch<Node>(name, {
    state: "REPAIRING",
    health: "UNHEALTHY_MAINTENANCE",
    healthDescription: "The TPU had a maintenance event.",
  });
  cloud.store.schedule(name, "recover", after(cloud, maintenanceSeconds(cloud, name)));
}

export function recoverNode(cloud: Cloud, name: string): void {
  if (existing<Node>(cloud, name).state !== "REPAIRING") return;
  cloud.store.patch<Node>(name, { ...READY, healthDescription: undefined });
}
