import { parseTopology } from "../../catalog";
import { invalid } from "../api-error";
import { type Cloud, existing } from "../model/cloud";
import type { Operation } from "../model/operations";
import { type ComputeResource, freeName, identity, insert, refuseChanges, update } from "./resources";

export interface ResourcePolicy extends ComputeResource {
  readonly workloadPolicy?: { readonly type?: string; readonly acceleratorTopology?: string };
  readonly groupPlacementPolicy?: object;
}

export const getResourcePolicy = (cloud: Cloud, name: string): ResourcePolicy =>
  !cloud.store.has(name) && cloud.assumes(name) ? identity(name, 1, 0) : existing(cloud, name);

export function createResourcePolicy(cloud: Cloud, collection: string, policy: ResourcePolicy): Operation {
  const name = freeName(cloud, collection, policy);
  const topology = policy.workloadPolicy?.acceleratorTopology;
  if (topology && !parseTopology(topology)) {
    throw invalid(
      `Invalid value for field 'resource.workloadPolicy.acceleratorTopology': ${JSON.stringify(topology)}. ` +
        "A topology is two or three whole numbers joined by x, such as 2x2x2.",
    );
  }
  return insert(cloud, name, { ...policy, status: "READY" });
}

export function patchResourcePolicy(cloud: Cloud, name: string, fields: ResourcePolicy): Operation {
  refuseChanges(existing<ResourcePolicy>(cloud, name), fields, ["name", "workloadPolicy", "groupPlacementPolicy"]);
  return update(cloud, name, fields);
}
