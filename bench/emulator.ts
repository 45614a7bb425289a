import { deepStrictEqual, strictEqual } from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { root } from "../scripts/root";
import { type Bench, type Benchmark, median, node, seconds, type Target, table, targets, times } from "./harness";
import { type Connection, openConnection } from "./harness/http";

const STORED = 10_000;
const CLIENTS = 50;
const BATCH = 200;

const EMULATE = [join(root, "dist", "cli", "main.js"), "emulate"];
const NODES = "/tpu/v2/projects/p1/locations/us-east5-b/nodes";
const NODE = {
  acceleratorType: "v6e-8",
  runtimeVersion: "v2-alpha-tpuv6e",
  networkConfig: { network: "net", subnetwork: "wide" },
};

/** Answers every request with its argument. */
const BARE_SERVER = `
  const body = Buffer.from(process.argv[1]);
  const server = require("node:http").createServer((request, response) => {
    response.writeHead(200, { "content-type": "application/json", "content-length": body.length }).end(body);
  });
  server.listen(0, "127.0.0.1", () => console.log("127.0.0.1:" + server.address().port));`;

interface Server {
  readonly port: number;
  stop(): Promise<void>;
}

/** Starts a Node program that prints its address. */
async function start(...args: string[]): Promise<Server> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  const kill = () => child.kill();
  process.on("exit", kill);
  const exited = once(child, "exit").finally(() => process.off("exit", kill));
  for await (const line of createInterface({ input: child.stdout })) {
    const port = Number(/127\.0\.0\.1:(\d+)/.exec(line)?.[1]);
    if (port) return { port, stop: async () => void (kill() && (await exited)) };
  }
  throw new Error(`node ${args.join(" ")} ended without an address.`);
}

async function call(connection: Connection, method: string, path: string, body?: object): Promise<Buffer> {
  const answer = await connection.send(method, path, body);
  if (answer.status !== 200) throw new Error(`${method} ${path} gave ${answer.body}`);
  return answer.body;
}

/** Gives the results of `count` clients that work at once, each on a connection of its own. */
const withClients = <T>(count: number, { port }: Server, work: (connection: Connection, index: number) => Promise<T>) =>
  Promise.all(
    Array.from({ length: count }, async (_, index) => {
      const connection = await openConnection(port);
      return work(connection, index).finally(connection.close);
    }),
  );

const callOnce = async (server: Server, method: string, path: string, body?: object): Promise<string> =>
  `${await withClients(1, server, (connection) => call(connection, method, path, body))}`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** The medians of some measurements, which take turns so that a slow moment falls on all alike. */
async function inTurns(rounds: number, measures: readonly ((round: number) => Promise<number>)[]): Promise<number[]> {
  const series = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) series[index]?.push(await measure(round));
  }
  return series.map(median);
}

/** Leaves only a subnetwork with room for every node, so that all are in one zone and one range. */
async function empty(server: Server): Promise<void> {
  await callOnce(server, "POST", "/emulator/v1/reset");
  const [project, subnetwork] = ["/compute/v1/projects/p1", { name: "wide", ipCidrRange: "10.0.0.0/16" }];
  await callOnce(server, "POST", `${project}/global/networks`, { name: "net", autoCreateSubnetworks: false });
  await callOnce(server, "POST", `${project}/regions/us-east5/subnetworks`, { ...subnetwork, network: "net" });
}

/** Many clients fill an emulator at once. Each first tries for one name, which only one may get. */
async function filled(...options: string[]): Promise<Server> {
  const server = await start(...EMULATE, ...options);
  await empty(server);
  const statuses = await withClients(CLIENTS, server, async (connection, client) => {
    const { status } = await connection.send("POST", `${NODES}?nodeId=n0`, NODE);
    for (let id = client + 1; id < STORED; id += CLIENTS)
      await call(connection, "POST", `${NODES}?nodeId=n${id}`, NODE);
    return status;
  });
  deepStrictEqual(statuses.sort(), [200, ...Array(CLIENTS - 1).fill(409)]);
  const names = Object.keys(JSON.parse(await callOnce(server, "GET", "/emulator/v1/resources")));
  strictEqual(names.filter((name) => name.includes("/nodes/")).length, STORED);
  return server;
}

async function secondsToReady(...args: string[]): Promise<number> {
  const began = performance.now();
  const server = await start(...args);
  await callOnce(server, "GET", `${NODES}?pageSize=1`);
  const elapsed = (performance.now() - began) / 1000;
  await server.stop();
  return elapsed;
}

/** Reads each stored node once. */
async function readsPerSecond(server: Server): Promise<number> {
  const read = async (connection: Connection, client: number) => {
    for (let id = client; id < STORED; id += CLIENTS) await call(connection, "GET", `${NODES}/n${id}`);
  };
  return STORED / (await timed(() => withClients(CLIENTS, server, read)));
}

/** The seconds that one create takes, in an emulator that was filled and then emptied, and in `full`. */
async function writeCosts({ quick }: Bench, emptied: Server, full: Server): Promise<number[]> {
  async function cost(server: Server, round: number): Promise<number> {
    if (server === emptied) await empty(server);
    const create = async (connection: Connection) => {
      for (let id = 0; id < BATCH; id++) await call(connection, "POST", `${NODES}?nodeId=w${round}-${id}`, NODE);
    };
    return (await timed(() => withClients(1, server, create))) / BATCH;
  }
  const costs = await inTurns(quick ? 3 : 15, [(round) => cost(emptied, round), (round) => cost(full, round)]);
  await Promise.all([emptied.stop(), full.stop()]);
  return costs;
}

const whole = (value: number): string => Math.round(value).toLocaleString("en");
const microseconds = (value: number): string => `${whole(value * 1e6)} µs`;

export const benchmark: Benchmark = async (bench) => {
  const state = (name: string): string[] => ["--state", join(bench.scratch, name)];
  const rounds = bench.quick ? 3 : 15;

  const full = await filled();
  const bareServer = ["-e", BARE_SERVER, await callOnce(full, "GET", `${NODES}/n5000`)];
  const bare = await start(...bareServer);
  const [reads = NaN, bareReads = NaN] = await inTurns(rounds, [
    () => readsPerSecond(full),
    () => readsPerSecond(bare),
  ]);
  await bare.stop();

  const inMemory = await writeCosts(bench, await filled(), full);
  const inFile = await writeCosts(bench, await filled(...state("emptied")), await filled(...state("full")));
  await (await filled(...state("stored"))).stop();

  const [ready = NaN, bareReady = NaN] = await inTurns(rounds, [
    () => secondsToReady(...EMULATE),
    () => secondsToReady(...bareServer),
  ]);
  const [reopened = NaN] = await inTurns(bench.quick ? 1 : 3, [() => secondsToReady(...EMULATE, ...state("stored"))]);
  const { demo } = await bench.compare(
    { demo: { command: node("--import", "tsx", join("scripts", "demo.ts")), cwd: root } },
    { rounds: 3 },
  );

  const growth = (place: string, [few = NaN, many = NaN]: number[]): Target => ({
    figure: `emulator: a write to a full store beside an empty one, ${place}`,
    ours: many / few,
    format: times,
    // Equal, but for noise and the garbage collector's larger heap.
    must: 1.5,
  });
  return [
    `\`torusform emulate\` in a process of its own. A full store has ${whole(STORED)} TPU nodes in one zone. ` +
      `${CLIENTS} clients at once wrote them: none was lost, and one client won the name that all tried for.`,
    table(
      ["Figure", "Emulator", "Bare `node:http`"],
      [
        ["From launch to the first answer", seconds(ready), seconds(bareReady)],
        ["The same, from the state file of a full store", seconds(reopened), ""],
        [`Reads a second from a full store, ${CLIENTS} clients`, whole(reads), whole(bareReads)],
      ],
    ),
    table(
      ["Creating a node", "Empty store", "Full store"],
      [
        ["In memory", ...inMemory.map(microseconds)],
        ["With `--state`", ...inFile.map(microseconds)],
      ],
    ),
    targets([
      { figure: "emulator: ready", ours: ready, format: seconds, must: 0.3 },
      { figure: "emulator: reads beside bare", ours: reads / bareReads, format: times, moreIsBetter: true, must: 0.5 },
      growth("in memory", inMemory),
      growth("with a state file", inFile),
      { figure: "the demo of `npm start`, once set up", ours: demo.seconds, format: seconds, must: 20 },
    ]),
  ];
};
