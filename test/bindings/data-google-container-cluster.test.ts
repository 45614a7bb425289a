import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { bindingsOn, CORES, stackOn } from "../support/bindings";

describe.each(CORES)("DataGoogleContainerCluster on %s", (name) => {
  let bindings;
  let t;
  let cluster;
  beforeAll(() => {
    bindings = bindingsOn(name);
  });
  beforeEach(() => {
    t = stackOn(bindings);
    const { DataGoogleContainerCluster } = t.google.dataGoogleContainerCluster;
    cluster = new DataGoogleContainerCluster(t.stack, "ml", { name: "ml", location: "us-east5" });
  });
  const at = (path) => `\${data.google_container_cluster.ml.${path}}`;

  test("is a data source with only its arguments", () => {
    expect(cluster).toBeInstanceOf(t.core.TerraformDataSource);
    expect(t.body(cluster)).toEqual({ name: "ml", location: "us-east5" });
  });

  test("every block is a list, down to the deepest", () => {
    const config = cluster.nodePool.get(1).nodeConfig.get(0);
    const registry = config.containerdConfig.get(0).privateRegistryAccessConfig.get(0);
    expect(
      t.resolve(registry.certificateAuthorityDomainConfig.get(2).gcpSecretManagerCertificateConfig.get(0).secretUri),
    ).toBe(
      at(
        "node_pool[1].node_config[0].containerd_config[0].private_registry_access_config[0].certificate_authority_domain_config[2].gcp_secret_manager_certificate_config[0].secret_uri",
      ),
    );
  });

  test("reads each kind of value", () => {
    const config = cluster.nodeConfig.get(0);
    expect(
      t.resolve([
        cluster.endpoint,
        cluster.initialNodeCount,
        cluster.enableTpu,
        config.tags,
        config.labels.lookup("team"),
      ]),
    ).toEqual([
      at("endpoint"),
      at("initial_node_count"),
      at("enable_tpu"),
      at("node_config[0].tags"),
      at('node_config[0].labels["team"]'),
    ]);
    expect(t.resolve(cluster.nodeLocations)).toBe("${tolist(data.google_container_cluster.ml.node_locations)}");
    expect(t.resolve(cluster.enableK8SBetaApis.get(0).fqn)).toBe(at("enable_k8s_beta_apis[0]"));
  });

  test("an index may be a token", () => {
    expect(t.resolve(cluster.nodePool.get(t.variable("i", 0).numberValue).name)).toBe(at("node_pool[var.i].name"));
  });

  test("a looked-up nodeConfig becomes a new pool's, without what only the provider sets", () => {
    const found = cluster.nodePool.get(0).nodeConfig.get(0);
    const { node_config } = t.body(t.pool("a", { nodeConfig: { ...found, spot: true } }));
    expect(node_config).toMatchObject({
      spot: true,
      disk_size_gb: at("node_pool[0].node_config[0].disk_size_gb"),
      dynamic: {
        taint: { for_each: at("node_pool[0].node_config[0].taint"), content: { key: "${taint_item.value.key}" } },
      },
    });
    expect(node_config.dynamic).not.toHaveProperty("effective_taints");
  });
});
