import { describe, expect, test } from "vitest";
import { googleSchema } from "../../src/schema";
import { addCluster, addSlice, bindings, CLUSTER, jsonOf, newStack, policiesOf, poolsOf } from "./app";

const TPU7X = { accelerator: "tpu7x-16" };

describe.each([6, 7])("on provider %i", (line) => {
  const { ContainerNodePool } = bindings(line, "container-node-pool");
  const { ComputeResourcePolicy } = bindings(line, "compute-resource-policy");

  test("a cluster resource gives its id, its project and its provider", () => {
    const stack = newStack({ line });
    const provider = new (bindings(line, "provider").GoogleProvider)(stack, "other", { alias: "other" });
    const slice = addSlice({ ...TPU7X, cluster: addCluster(stack, { line, project: "p2", provider }) }, stack);
    expect(poolsOf(slice)).toMatchObject([
      { cluster: "${google_container_cluster.cluster.id}", provider: "google.other" },
    ]);
    expect(policiesOf(slice)).toMatchObject([{ project: "p2", provider: "google.other" }]);
    expect(slice.pools[0]).toBeInstanceOf(ContainerNodePool);
    expect(slice.workloadPolicy).toBeInstanceOf(ComputeResourcePolicy);
  });

  test("a data source gives its id", () => {
    const stack = newStack({ line });
    const { DataGoogleContainerCluster } = bindings(line, "data-google-container-cluster");
    const slice = addSlice({ cluster: new DataGoogleContainerCluster(stack, "found", { name: "ml" }) }, stack);
    expect(poolsOf(slice)[0].cluster).toBe("${data.google_container_cluster.found.id}");
    expect(slice.pools[0]).toBeInstanceOf(ContainerNodePool);
  });

  test.each([CLUSTER, "ml"])("with %s, the stack's provider tells the line", (cluster) => {
    const slice = addSlice({ cluster }, newStack({ line }));
    expect(poolsOf(slice)[0].cluster).toBe(cluster);
    expect(slice.pools[0]).toBeInstanceOf(ContainerNodePool);
  });
});

test("a cluster in another stack lends no provider, and its project comes from its id", () => {
  const home = newStack({ id: "home" });
  const provider = new (bindings(6, "provider").GoogleProvider)(home, "other", { alias: "other", project: "p2" });
  const stack = newStack({ app: home.node.root });
  addSlice({ ...TPU7X, cluster: addCluster(home, { provider }) }, stack);
  stack.prepareStack();
  const { google_container_node_pool, google_compute_resource_policy } = jsonOf(stack).resource;
  const [pool, policy] = [google_container_node_pool, google_compute_resource_policy].flatMap(Object.values);
  expect(pool.cluster).toContain("data.terraform_remote_state.");
  expect(pool).not.toHaveProperty("provider");
  expect(policy.project).toMatch(/regexall\(.*data\.terraform_remote_state\./);
});

test.each([
  [undefined, "cluster is undefined."],
  ["projects/p1/clusters/ml", 'cluster is "projects/p1/clusters/ml".'],
  [{ name: "ml" }, "cluster is object."],
  [
    new (bindings(6, "compute-network").ComputeNetwork)(newStack(), "net", { name: "net" }),
    "cluster is google_compute_network.",
  ],
])("what is no cluster is refused (%#)", (cluster, message) => {
  expect(() => addSlice({ cluster })).toThrow(`${message} Pass a ContainerCluster`);
});

test("provider 7 has every node-pool field of provider 6, so that one type of overrides serves both", () => {
  const paths = (members, prefix = "") =>
    members.flatMap(({ name, members = [] }) => [prefix + name, ...paths(members, `${prefix}${name}.`)]);
  const [six, seven] = [6, 7].map((line) =>
    paths(
      googleSchema(line).entities.find(({ kind, type }) => kind === "resource" && type === "google_container_node_pool")
        .members,
    ),
  );
  expect(six).toContain("node_config.flex_start");
  expect(six.filter((path) => !seven.includes(path))).toEqual([]);
});
