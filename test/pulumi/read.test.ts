import { describe, expect, test } from "vitest";
import { nodeName, PARENT, PROJECT, queuedName, V6E, ZONE } from "./support/cloud";
import { usePlugin } from "./support/plugin";

const { cloud, plugin, node, queued } = await usePlugin();
const NODE = { ...V6E, nodeId: "a" };
const byHand = (body, parent = PARENT) => cloud.outside("POST", `${parent}/nodes?nodeId=a`, body);

describe("import", () => {
  test.each([nodeName("a"), `v2/${nodeName("a")}`, `//tpu.googleapis.com/${nodeName("a")}`, `${PROJECT}/${ZONE}/a`])(
    "takes the id %s",
    async (id) => {
      await byHand(V6E);
      const imported = await node.read({ id });
      expect(imported).toMatchObject({
        id,
        inputs: { ...NODE, project: PROJECT, location: ZONE },
        state: { state: "READY" },
      });
      expect((await node.diff(imported, V6E)).action).toBe("same");
    },
  );

  test.each(["a", `${ZONE}/a`, queuedName("a"), `${nodeName("a")}/`, `${PROJECT}/../a`])(
    "refuses the id %s",
    async (id) => {
      await expect(node.read({ id })).rejects.toThrow("Write projects/PROJECT/locations/ZONE/nodes/NAME or");
      expect(cloud.requests).toEqual([]);
    },
  );

  test.each([
    [ZONE, { ...V6E, networkConfigs: [{ network: "default" }], schedulingConfig: { spot: true } }],
    ["us-central2-b", { runtimeVersion: "tpu-ubuntu2204-base", acceleratorConfig: { type: "V4", topology: "4x4x16" } }],
  ])("gives inputs that would make the same node again, in %s", async (zone, body) => {
    const parent = `projects/${PROJECT}/locations/${zone}`;
    await byHand(body, parent);
    const imported = await node.read({ id: `${parent}/nodes/a` });
    expect((await node.diff(imported, body)).action).toBe("same");
    await node.delete(imported);
    const { acceleratorConfig, networkConfigs, schedulingConfig } = imported.state;
    expect((await node.create(imported.inputs)).state).toMatchObject({
      acceleratorConfig,
      networkConfigs,
      schedulingConfig,
    });
  });
});

describe("refresh", () => {
  test("changes nothing when nothing has changed, and drops what is gone", async () => {
    const stored = await node.create({ ...NODE, labels: {}, networkConfig: { network: "default" } });
    expect(await node.read(stored)).toEqual(stored);
    await cloud.outside("DELETE", stored.id);
    expect(await node.read(stored)).toBeUndefined();
  });

  test("shows a preemption, which replaces unless it is ignored", async () => {
    const spot = { ...NODE, schedulingConfig: { spot: true } };
    const stored = await node.create(spot);
    cloud.emulator.preempt(stored.id);
    const refreshed = await node.read(stored);
    expect(plugin.logs).toContainEqual(expect.stringMatching(/^WARNING: .*preempted/));
    expect(await node.diff(refreshed, spot)).toEqual({ action: "replace", paths: { state: "UPDATE_REPLACE" } });
    expect((await node.diff(refreshed, spot, ["state"])).action).toBe("same");
  });

  test("leaves a stopped node alone", async () => {
    const stored = await node.create(NODE);
    await cloud.outside("POST", `${stored.id}:stop`, {});
    const refreshed = await node.read(stored);
    expect([refreshed.state.state, (await node.diff(refreshed, NODE)).action]).toEqual(["STOPPED", "same"]);
  });

  test.each([
    [V6E, "same"],
    [{ ...V6E, acceleratorType: "v6e-4" }, "replace"],
  ])("of a node that someone made anew as %j leads to: %s", async (body, action) => {
    const stored = await node.create(NODE);
    await cloud.outside("DELETE", stored.id);
    cloud.emulator.advance(60);
    await byHand(body);
    expect((await node.diff(await node.read(stored), NODE)).action).toBe(action);
  });
});

describe("getNode", () => {
  test("fills in what Google leaves out", async () => {
    await byHand(V6E);
    const { result } = await plugin.invoke("getNode", { location: ZONE, nodeId: "a" });
    expect(result).toMatchObject({
      name: nodeName("a"),
      labels: {},
      symptoms: [],
      schedulingConfig: { preemptible: false },
    });
  });

  test("names what is missing", async () => {
    await expect(plugin.invoke("getNode", { nodeId: "a" })).rejects.toThrow(`There is no TPU node ${nodeName("a")}.`);
    expect((await plugin.invoke("getNode", { nodeID: "a" })).failures[0]).toContain("Did you mean nodeId?");
  });

  test("a name stays one segment of the URL", async () => {
    await expect(plugin.invoke("getNode", { nodeId: "a?b#c:stop" })).rejects.toThrow("There is no");
    expect(cloud.requests).toMatchObject([{ path: `/v2/${nodeName("a%3Fb%23c%3Astop")}`, query: {} }]);
  });
});

describe("a queued resource", () => {
  const REQUEST = { queuedResourceId: "q", spot: {}, tpu: { nodeSpec: [{ nodeId: "a", node: V6E }] } };

  test("is created while it waits, and deleted with its nodes", async () => {
    cloud.emulator.setScenario({ stockouts: [{ zone: ZONE }] });
    const stored = await queued.create(REQUEST);
    expect(stored.state.state.state).toBe("WAITING_FOR_RESOURCES");
    cloud.emulator.setScenario({});
    const refreshed = await queued.read(stored);
    expect([refreshed.state.state.state, cloud.node("a").state]).toEqual(["ACTIVE", "READY"]);
    expect((await queued.diff(refreshed, REQUEST)).action).toBe("same");
    await queued.delete(refreshed);
    expect(cloud.names()).toEqual([]);
  });

  test.each([
    [{ spot: undefined }, { spot: "DELETE_REPLACE" }],
    [
      { tpu: { nodeSpec: [{ nodeId: "a", node: { ...V6E, tags: ["x"] } }] } },
      { "tpu.nodeSpec[0].node.tags": "ADD_REPLACE" },
    ],
  ])("is replaced by %j", async (change, paths) => {
    expect(await queued.diff(await queued.create(REQUEST), { ...REQUEST, ...change })).toEqual({
      action: "replace",
      paths,
    });
  });

  test("is imported without a change", async () => {
    const { id } = await queued.create(REQUEST);
    expect((await queued.diff(await queued.read({ id }), REQUEST)).action).toBe("same");
  });

  test("is replaced once it is suspended", async () => {
    const stored = await queued.create(REQUEST);
    cloud.emulator.preempt(nodeName("a"));
    expect((await queued.diff(await queued.read(stored), REQUEST)).action).toBe("replace");
  });

  test("is replaced once it has failed, with Google's reason", async () => {
    cloud.emulator.setScenario({ stockouts: [{ zone: ZONE }] });
    const request = { ...REQUEST, queueingPolicy: { validUntilDuration: "3600s" } };
    const stored = await queued.create(request);
    cloud.emulator.advance(3601);
    expect((await queued.diff(await queued.read(stored), request)).action).toBe("replace");
    expect(plugin.logs).toContainEqual(expect.stringMatching(/^WARNING: .*failed \(.*no capacity/));
  });
});
