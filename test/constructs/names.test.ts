import { Construct } from "constructs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addGpus, addSlice, CAPACITIES, jsonOf, newStack, poolsOf } from "./app";

const SEED = { seed: 5, numRuns: 25 };
const nameOf = (props, ...place) => addSlice(props, ...place).pools[0].nameInput;

test("logical ids and names are those of the first release, since a change would replace users' pools", () => {
  const stack = newStack();
  addSlice({}, stack);
  addSlice({ accelerator: "tpu7x-16", slices: 2 }, stack, "multi");
  addSlice({ accelerator: "v5e-4" }, new Construct(stack, "team"), "ServeLlama");
  addSlice({ name: "mine", slices: 2 }, stack, "named");
  addGpus({ gpu: "nvidia-gb200" }, stack);
  const names = Object.entries<any>(jsonOf(stack).resource).flatMap(([type, resources]) =>
    Object.entries<any>(resources).map(([id, body]) => `${type}.${id}: ${body.name ?? JSON.stringify(body)}`),
  );
  expect(names).toMatchInlineSnapshot(`
    [
      "google_compute_resource_policy.multi_policy_D3DFF776: multi-tpu7x-2x2x2-5b34f1",
      "google_compute_resource_policy.serve_policy_5D447EB0: serve-gb200-b9f1f9",
      "google_container_node_pool.multi_pool-0_2DB0226F: multi-tpu7x-2x2x2-8b4553",
      "google_container_node_pool.multi_pool-1_187BE300: multi-tpu7x-2x2x2-8b4553-1",
      "google_container_node_pool.named_pool-0_1078164C: mine",
      "google_container_node_pool.named_pool-1_6D9F8345: mine-1",
      "google_container_node_pool.serve_pool-0_1BD28D6B: serve-gb200-b9f1f9",
      "google_container_node_pool.team_ServeLlama_pool-0_B53D0742: serve-llama-v5e-2x2-0f71c4",
      "google_container_node_pool.train_pool-0_BD400E06: train-v6e-4x4-0de4b6",
      "terraform_data.named_shape_AFB08841: {"triggers_replace":{"facts":["ct6e-standard-4t","4x4","us-east5-b"]}}",
    ]
  `);
});

const requests = fc
  .record({
    accelerator: fc.constantFrom("v5e-4", "v5p-32", "v6e-16", "tpu7x-8", "tpu7x-64"),
    slices: fc.integer({ min: 1, max: 3 }),
    name: fc.constantFrom(undefined, "mine"),
    capacity: fc.constantFrom(...Object.values(CAPACITIES)),
  })
  .map(({ capacity, ...props }) => ({ ...props, ...capacity }));

function resourcesWith(slices) {
  const stack = newStack();
  for (const [id, props] of slices) addSlice(props, stack, id);
  return Object.assign({}, ...Object.values(jsonOf(stack).resource));
}

test("a construct added before or after another leaves it untouched", () => {
  const property = fc.property(requests, requests, requests, (before, kept, after) => {
    const alone = resourcesWith([["train", kept]]);
    const together = resourcesWith(Object.entries({ a: before, train: kept, z: after }));
    for (const id of Object.keys(alone)) expect(together[id]).toEqual(alone[id]);
  });
  fc.assert(property, SEED);
});

test("one more multi-host slice is one more pool, and nothing else", () => {
  const multiHost = requests.filter(({ accelerator }) => !/-[48]$/.test(accelerator));
  const property = fc.property(multiHost, (props) => {
    const [fewer, more] = [0, 1].map((extra) => resourcesWith([["train", { ...props, slices: props.slices + extra }]]));
    const added = Object.keys(more).filter((id) => !(id in fewer));
    expect(added).toHaveLength(1);
    expect(more).toEqual({ ...fewer, [added[0]]: more[added[0]] });
  });
  fc.assert(property, SEED);
});

test("any construct id gives names that GKE accepts, and no two the same", () => {
  // The constructs library itself refuses such ids as "valueOf".
  const id = fc.string({ unit: "grapheme", minLength: 1, maxLength: 60 }).filter((text) => !(text in {}));
  const ids = fc.uniqueArray(id, { minLength: 2, maxLength: 4 });
  const awkward = ["Train", "train", "TRAIN_", "7", "-", "訓練", "a".repeat(200), "${var.x}"];
  const property = fc.property(ids, (some) => {
    const stack = newStack();
    const names = some.map((id) => nameOf({ accelerator: "tpu7x-18432" }, stack, id));
    for (const name of names) expect(`${name}-999`).toMatch(/^[a-z][a-z0-9-]{0,39}$/);
    expect(new Set(names).size).toBe(some.length);
  });
  fc.assert(property, { ...SEED, examples: [[awkward]] });
});

test("two stacks can put a slice with the same id in one cluster", () => {
  expect(nameOf({}, newStack({ id: "dev" }))).not.toBe(nameOf({}, newStack({ id: "prod" })));
});

test.each([
  [{ topology: "2x8" }],
  [{ zone: "us-east5-a" }],
  [{ nodePool: { placementPolicy: { tpuTopology: "2x8" } } }],
])("the default name changes with %j, which GKE cannot do in place", (props) => {
  expect(nameOf(props)).not.toBe(nameOf({}));
});

test.each([
  [{ accelerator: null, generation: "v6e", topology: "4x4" }],
  [{ machineType: "ct6e-standard-4t" }],
  [{ slices: 5, autoscale: true }],
  [{ nodePool: { nodeConfig: { labels: { team: "ml" } } } }],
])("the default name stays with %j", (props) => {
  expect(nameOf(props)).toBe(nameOf({}));
});

test("a name or a prefix of the user's is kept", () => {
  const names = (props) => poolsOf(addSlice({ slices: 3, ...props })).map((pool) => pool.name ?? pool.name_prefix);
  expect(names({ name: "a" })).toEqual(["a", "a-1", "a-2"]);
  expect(names({ nodePool: { name: "b" } })).toEqual(["b", "b-1", "b-2"]);
  expect(names({ nodePool: { namePrefix: "c-" } })).toEqual(["c-", "c-", "c-"]);
});
