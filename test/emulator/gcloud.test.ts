import { x } from "tinyexec";
import { beforeAll, expect, test } from "vitest";
import { CLUSTER, emulated, ZONE } from "./api";
import { gcloudProgram } from "./clients";

let program;
beforeAll(async () => {
  program = await gcloudProgram();
});

async function withGcloud(options = {}) {
  const requests = [];
  const emulator = await emulated({ ...options, onRequest: (request) => requests.push(request) });
  const attempt = (line) =>
    x(program, [...line.split(" "), "--project=p1", "--quiet"], {
      nodeOptions: { env: { ...process.env, ...emulator.env } },
    });
  async function gcloud(line) {
    const { exitCode, stdout, stderr } = await attempt(line);
    expect(exitCode, stderr).toBe(0);
    return stdout;
  }
  return { ...emulator, gcloud, attempt, requests };
}

const vm = (line) => `compute tpus tpu-vm ${line} --zone=us-east5-b`;
const queue = (line) => `compute tpus queued-resources ${line} --zone=us-east5-b`;
const pools = (line) => `container node-pools ${line} --cluster=main --location=us-east5`;
const SLICE = "--machine-type=ct6e-standard-4t --node-locations=us-east5-b --tpu-topology=4x4";

test("a node's life cycle", async () => {
  const { gcloud, resources, requests } = await withGcloud();
  const stored = () => resources()[`${ZONE}/nodes/n`];
  await gcloud(vm("create n --accelerator-type=v6e-8 --version=v2-alpha-tpuv6e --spot"));
  expect(await gcloud(vm("list"))).toMatch(/^n +us-east5-b +v6e-8 +V6E +2x4 .* READY$/m);
  await gcloud(vm("update n --update-labels=team=ml"));
  await gcloud(vm("stop n"));
  expect(stored()).toMatchObject({ state: "STOPPED", labels: { team: "ml" }, schedulingConfig: { spot: true } });
  await gcloud(vm("start n"));
  expect(stored().state).toBe("READY");
  await gcloud(vm("delete n"));
  expect(resources()).toEqual({});
  expect(requests.filter(({ status }) => status !== 200)).toEqual([]);
});

test("a queued multislice's life cycle", async () => {
  const { gcloud, all, resources, advance } = await withGcloud({ scenario: { queueSeconds: 600 } });
  await gcloud(
    queue("create q --node-count=2 --node-prefix=s --accelerator-type=v6e-16 --runtime-version=v2-alpha-tpuv6e"),
  );
  expect(await gcloud(queue("list"))).toMatch(/^q .* WAITING_FOR_RESOURCES$/m);
  advance(600);
  expect(await gcloud(queue("describe q --format=value(state.state)"))).toMatch(/^ACTIVE$/m);
  expect(all("nodes").map(({ networkEndpoints }) => networkEndpoints.length)).toEqual([4, 4]);
  await gcloud(queue("delete q --force"));
  expect(resources()).toEqual({});
});

test("a node pool's life cycle", async () => {
  const { gcloud, resources } = await withGcloud();
  await gcloud("container clusters create main --location=us-east5 --num-nodes=1");
  await gcloud(pools(`create slice ${SLICE} --num-nodes=4`));
  expect(await gcloud(pools("list"))).toMatch(/^slice +ct6e-standard-4t +100 /m);
  expect(resources()[CLUSTER].currentNodeCount).toBe(7);
  await gcloud(pools("update slice --node-labels=team=ml"));
  await gcloud("container clusters resize main --location=us-east5 --node-pool=slice --num-nodes=0");
  expect(resources()[CLUSTER]).toMatchObject({
    currentNodeCount: 3,
    nodePools: [{}, { placementPolicy: { tpuTopology: "4x4" }, config: { labels: { team: "ml" } } }],
  });
  await gcloud(pools("delete slice"));
  expect(resources()[CLUSTER].nodePools).toHaveLength(1);
});

test.each([
  [vm("create n --accelerator-type=v6e-8 --version=v2-alpha-tpuv6e"), /no more capacity in the zone/],
  [vm("create n --accelerator-type=v6e-12 --version=v2-alpha-tpuv6e"), /INVALID_ARGUMENT.*v6e-12/],
  [pools(`create slice ${SLICE} --num-nodes=4`), /GCE_STOCKOUT/],
  [pools(`create slice ${SLICE} --num-nodes=3`), /code=400.*\b4 (nodes|hosts)/],
])("%s shows why it failed, without a retry", async (line, message) => {
  const { attempt, createCluster, requests } = await withGcloud({ scenario: { stockouts: [{ zone: "us-east5-b" }] } });
  await createCluster();
  requests.length = 0;
  expect(await attempt(line)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
  expect(requests.filter(({ method }) => method === "POST")).toHaveLength(1);
});
