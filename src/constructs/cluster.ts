import type { Construct } from "constructs";
import { UserError } from "../diagnostics";
import type { Core } from "../runtime";
import { core } from "./bindings";

/** A `ContainerCluster` or a `DataGoogleContainerCluster`, of either provider line. */
export interface GkeCluster extends Construct {
  readonly terraformResourceType: string;
  readonly id: string;
  readonly masterVersion: string;
  readonly projectInput?: string;
  readonly provider?: Core.TerraformProvider;
}

/** What the resources beside a cluster take from it. */
export interface ClusterReference {
  readonly id: string;
  readonly project?: string;
  readonly provider?: Core.TerraformProvider;
}

const ID = /projects\/([^/]+)\/locations\/[^/]+\/clusters\/[^/]+$/;
const NAME = /^[a-z][a-z0-9-]*$/;

export function referTo(cluster: GkeCluster | string, scope: Construct): ClusterReference {
  const { Fn, TerraformStack, Token } = core();
  if (typeof cluster === "string") {
    const [, project] = ID.exec(cluster) ?? [];
    if (project || NAME.test(cluster)) return { id: cluster, project };
    if (Token.isUnresolved(cluster))
      return { id: cluster, project: Token.asString(Fn.one(Fn.flatten(Fn.regexall("projects/([^/]+)/", cluster)))) };
  } else if (cluster?.terraformResourceType === "google_container_cluster") {
    // Another stack has providers of its own, so only the id can tell the cluster's project.
    if (TerraformStack.of(cluster) !== TerraformStack.of(scope)) return referTo(cluster.id, scope);
    // Unlike its name, the id is unknown while the cluster is being replaced, so the pools are replaced with it.
    return { id: cluster.id, project: cluster.projectInput, provider: cluster.provider };
  }
  const found =
    typeof cluster === "string" ? JSON.stringify(cluster) : (cluster?.terraformResourceType ?? typeof cluster);
  throw new UserError(
    `cluster is ${found}. Pass a ContainerCluster, a DataGoogleContainerCluster, ` +
      'or an id such as "projects/my-project/locations/us-east5/clusters/main".',
  );
}
