import { isAiZone, isRegion, isZone, regionOf } from "../../catalog";
import { checkCloudLabels, isRfc1035, NAME_ALPHABET, rfc1035Fix } from "../names";
import type { Rule } from "../rule";
import { SOURCES } from "../sources";
import type { Value } from "../value";
import { checkZoneList } from "./locations";
import { LONGEST_NAME } from "./pool-rules";

/** As the provider refuses them at validate. */
export const STANDARD_ONLY = [
  "remove_default_node_pool",
  "node_pool",
  "default_max_pods_per_node",
  "enable_shielded_nodes",
  "enable_intranode_visibility",
  "network_policy",
  "cluster_autoscaling.enabled",
  "cluster_autoscaling.resource_limits",
  "addons_config.dns_cache_config",
  "addons_config.network_policy_config",
  "addons_config.stateful_ha_config",
];

export const clusterRules: readonly Rule<Value>[] = [
  {
    id: "cluster-name",
    severity: "error",
    summary: `A cluster's name is up to ${LONGEST_NAME} ${NAME_ALPHABET}.`,
    source: SOURCES.gkeApi,
    check(cluster, report) {
      const name = cluster.get("name");
      const text = name.string;
      if (text === undefined || (text.length <= LONGEST_NAME && isRfc1035(text))) return;
      report(
        name,
        `The name ${name.shown} is not up to ${LONGEST_NAME} ${NAME_ALPHABET}.`,
        rfc1035Fix(text, LONGEST_NAME),
      );
    },
  },
  {
    id: "cluster-location",
    severity: "error",
    summary: "The control plane is in a region or a standard zone, and not in an AI zone.",
    source: SOURCES.planTpus,
    check(cluster, report) {
      const location = cluster.get("location");
      const name = location.string;
      if (name === undefined) return;
      if (isAiZone(name)) {
        report(
          location,
          `${name} is an AI zone, which cannot hold a control plane.`,
          `Use ${regionOf(name)}, and give the AI zone to the TPU pool alone.`,
        );
      } else if (!isZone(name) && !isRegion(name)) {
        report(
          location,
          `${location.shown} is spelled like neither a region nor a zone.`,
          "Name one, such as us-east5 or us-east5-b.",
          "warning",
        );
      }
    },
  },
  {
    id: "cluster-zones",
    severity: "error",
    summary: "A cluster's node locations are zones of its region.",
    source: SOURCES.gkeApi,
    check: (cluster, report) => checkZoneList(cluster.get("node_locations"), cluster.get("location").string, report),
  },
  {
    id: "cluster-autopilot-conflict",
    severity: "error",
    summary: "A cluster that sets Autopilot has none of the settings that only a Standard cluster takes.",
    source: SOURCES.providerCluster,
    writtenOnly: true,
    check(cluster, report) {
      const autopilot = cluster.get("enable_autopilot");
      if (!autopilot.isSet || cluster.resource.schemaFit === "validated") return;
      for (const path of STANDARD_ONLY) {
        const setting = path.split(".").reduce((block, name) => block.get(name), cluster);
        if (!setting.isSet) continue;
        const fix = autopilot.boolean
          ? `Remove ${setting.name}, which Autopilot manages.`
          : `Remove ${autopilot.name}. The provider minds it even when it is off.`;
        report(setting, `${setting.name} cannot be set beside ${autopilot.name}.`, fix);
      }
    },
  },
  {
    id: "cluster-labels",
    severity: "warning",
    summary: "A cluster's resource labels follow the syntax of Google Cloud, which has no capitals or dots.",
    source: SOURCES.gcloud,
    check: (cluster, report) => checkCloudLabels(cluster.get("resource_labels"), report),
  },
];
