import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { bindingsOn, CORES, stackOn } from "../support/bindings";
import { scratch } from "../support/scratch";
import { plan } from "../support/tofu";

const DEEP = {
  location: "us-central1",
  nodeConfig: {
    machineType: "n2-standard-8",
    linuxNodeConfig: { hugepagesConfig: { hugepageSize1G: 1, hugepageSize2M: 2 } },
    containerdConfig: {
      privateRegistryAccessConfig: {
        enabled: true,
        certificateAuthorityDomainConfig: [
          { fqdns: ["example.com"], gcpSecretManagerCertificateConfig: { secretUri: "projects/p/secrets/s" } },
        ],
      },
    },
  },
  upgradeSettings: { strategy: "BLUE_GREEN", blueGreenSettings: { standardRolloutPolicy: { batchPercentage: 0.5 } } },
};
const deepest = (pool) =>
  pool.nodeConfig.containerdConfig.privateRegistryAccessConfig.certificateAuthorityDomainConfig.get(0)
    .gcpSecretManagerCertificateConfig;

const LINES = CORES.flatMap((core) => [
  [core, "google", "~> 6.49"],
  [core, "v7", "~> 7.33"],
]);

describe.each(LINES)("ContainerNodePool on %s, from %s", (name, line, constraint) => {
  let bindings;
  let t;
  beforeAll(() => {
    bindings = bindingsOn(name);
  });
  beforeEach(() => {
    t = stackOn(bindings, { google: bindings[line], outdir: scratch() });
  });

  test("the real provider plans its deepest blocks, and references to them", async () => {
    const pool = t.pool("a", DEEP);
    deepest(pool).secretUri = "projects/p/secrets/changed";
    t.output("uri", deepest(pool).secretUri);
    t.output("pages", pool.nodeConfig.linuxNodeConfig.hugepagesConfig.hugepageSize1G);
    t.app.synth();

    const { resources, outputs, document } = await plan(join(t.app.outdir, "stacks", "test"));
    expect(document.configuration.provider_config.google.version_constraint).toBe(constraint);
    expect(outputs).toEqual({ uri: "projects/p/secrets/changed", pages: 1 });
    expect(resources.a).toMatchObject({
      node_config: [{ linux_node_config: [{ hugepages_config: [{ hugepage_size_1g: 1, hugepage_size_2m: 2 }] }] }],
      upgrade_settings: [{ blue_green_settings: [{ standard_rollout_policy: [{ batch_percentage: 0.5 }] }] }],
    });
  });

  test("a setter far down makes the blocks above it", () => {
    const pool = t.pool("a");
    pool.upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchNodeCount = 2;
    expect(t.body(pool).upgrade_settings).toEqual({
      blue_green_settings: { standard_rollout_policy: { batch_node_count: 2 } },
    });
  });

  test("a list is held by identity, and shows through internalValue", () => {
    const taint = [];
    const pool = t.pool("a", { nodeConfig: { taint } });
    taint.push({ key: "k", value: "v", effect: "NO_SCHEDULE" });
    expect(pool.nodeConfig.taint.internalValue).toBe(taint);
    expect(pool.nodeConfig.taint.get(0).keyInput).toBe("k");
    expect(t.body(pool).node_config).toEqual({ taint });
  });

  test("allWithMapKey iterates over a list of blocks", () => {
    const forEach = t.pool("a").nodeConfig.taint.allWithMapKey("key");
    expect(t.body(t.pool("b", { forEach, name: forEach.getString("value") }))).toMatchObject({
      for_each: "${{ for key, val in google_container_node_pool.a.node_config[0].taint: val.key => val }}",
      name: "${each.value.value}",
    });
  });

  test("another stack reads it through remote state", () => {
    const other = new t.core.TerraformStack(t.app, "other");
    new t.google.provider.GoogleProvider(other, "google", {});
    const source = t.pool("a", DEEP);
    new t.google.containerNodePool.ContainerNodePool(other, "b", {
      cluster: source.cluster,
      nodeConfig: t.values.copyOf(source.nodeConfig, { spot: true }),
    });
    t.app.synth();
    const read = (stack) => JSON.parse(readFileSync(join(t.app.outdir, "stacks", stack, "cdk.tf.json"), "utf8"));
    const { cluster, node_config } = read("other").resource.google_container_node_pool.b;
    expect(cluster).toMatch(/^\$\{data\.terraform_remote_state\./);
    expect(node_config.machine_type).toMatch(
      /^\$\{data\.terraform_remote_state\.[\w-]+\.outputs\.[\w-]+\.machine_type /,
    );
    expect(
      Object.values(read("test").output)
        .map(({ value }) => value)
        .sort(),
    ).toEqual(["${google_container_node_pool.a.cluster}", "${google_container_node_pool.a.node_config[0]}"]);
  });
});
