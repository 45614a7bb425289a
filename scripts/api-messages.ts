// Writes src/emulator/wire/*.json, the field names and types of the requests that the emulator reads, from the protocol
// descriptions in Google's Node clients. Run it after raising the versions in test/peers/google-clients.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./root";
import { script } from "./script";
import { peers } from "./toolchain";

interface Field {
  type: string;
  rule?: "repeated";
  keyType?: string;
  options?: Record<string, unknown>;
}

interface Definition {
  nested?: Record<string, Definition>;
  fields?: Record<string, Field>;
  values?: Record<string, number>;
}

const GKE_REQUESTS = `CreateCluster UpdateCluster UpdateMaster SetAddonsConfig SetLabels SetLegacyAbac SetLocations
  SetLoggingService SetMaintenancePolicy SetMonitoringService SetNetworkPolicy CreateNodePool UpdateNodePool
  SetNodePoolAutoscaling SetNodePoolManagement SetNodePoolSize`;

const APIS = [
  { file: "tpu-v1", client: "tpu", scope: "google.cloud.tpu.v1", roots: ["Node", "ReimageNodeRequest"] },
  { file: "tpu-v2", client: "tpu", scope: "google.cloud.tpu.v2", roots: ["Node", "QueuedResource"] },
  {
    file: "gke",
    client: "container",
    scope: "google.container.v1",
    roots: GKE_REQUESTS.split(/\s+/).map((name) => `${name}Request`),
  },
];

const SCALARS: Record<string, string> = {
  string: "string",
  bytes: "string",
  bool: "bool",
  int32: "int32",
  uint32: "int32",
  int64: "int64",
  uint64: "int64",
  float: "double",
  double: "double",
  "google.protobuf.BoolValue": "bool",
  "google.protobuf.Int32Value": "int32",
  "google.protobuf.Int64Value": "int64",
  "google.protobuf.Duration": "duration",
  "google.protobuf.Timestamp": "timestamp",
};

function describe(protos: Definition, scope: string, roots: readonly string[]): string {
  const find = (name: string) =>
    name.split(".").reduce<Definition | undefined>((at, part) => at?.nested?.[part], protos);
  const messages = new Map<string, object>();
  const enums = new Map<string, object>();

  /** Records the type that `name` means inside `within`, which is the innermost of that name. */
  function visit(name: string, within: string): string {
    const full = within ? `${within}.${name}` : name;
    const definition = find(full);
    if (!definition && !within) throw new Error(`${name} is not defined`);
    if (!definition) return visit(name, within.split(".").slice(0, -1).join("."));
    const short = full.replace(`${scope}.`, "");
    if (definition.values) enums.set(short, definition.values);
    else if (!messages.has(short)) {
      messages.set(short, {});
      const fields = Object.entries(definition.fields ?? {}).map(([key, field]) => [key, typeOf(field, full)]);
      messages.set(short, Object.fromEntries(fields));
    }
    return short;
  }

  function typeOf({ type, rule, keyType, options }: Field, within: string): string {
    if (options?.["(google.api.field_behavior)"] === "OUTPUT_ONLY") return "output";
    return (SCALARS[type] ?? visit(type, within)) + (keyType ? "{}" : rule ? "[]" : "");
  }

  for (const name of roots) visit(name, scope);
  const lines = (types: Map<string, object>): string =>
    [...types.keys()]
      .sort()
      .map((name) => `"${name}":${JSON.stringify(types.get(name))}`)
      .join(",\n");
  return `{"messages":{\n${lines(messages)}\n},"enums":{\n${lines(enums)}\n}}\n`;
}

script(async () => {
  const clients = join(await peers("google-clients"), "node_modules", "@google-cloud");
  for (const { file, client, scope, roots } of APIS) {
    const protos = JSON.parse(readFileSync(join(clients, client, "build", "protos", "protos.json"), "utf8"));
    writeFileSync(join(root, "src", "emulator", "wire", `${file}.json`), describe(protos, scope, roots));
  }
});
