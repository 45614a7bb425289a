// What the provider sends, held against the protocol definitions that Google publishes in @google-cloud/tpu.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { NODE_MESSAGE, QUEUED_RESOURCE_MESSAGE } from "../../src/pulumi/api/messages";
import { AcceleratorConfigType, AttachedDiskMode, NodeHealth } from "../../src/pulumi/sdk/enums";
import { requirePeers } from "../support/peers";
import { PROJECT, ZONE } from "./support/cloud";
import { everyRequest } from "./support/every-request";
import { usePlugin } from "./support/plugin";

const load = await requirePeers("google-clients");
const folder = join(dirname(load.resolve("@google-cloud/tpu/package.json")), "build", "protos");
const { Root, util } = load("protobufjs");
const protos = Root.fromJSON(JSON.parse(readFileSync(join(folder, "protos.json"), "utf8")));
const v2 = protos.lookup("google.cloud.tpu.v2");

// The REST API has these in v2. This release of the client has them in v2alpha1 only.
const PROMOTED = ["bootDiskConfig", "upcomingMaintenance"];

function fieldOf(type, name) {
  const isPromoted = type.name === "Node" && PROMOTED.includes(name);
  return (isPromoted ? protos.lookupType("google.cloud.tpu.v2alpha1.Node") : type).fields[name]?.resolve();
}

const behaviourOf = (field) => field.options?.["(google.api.field_behavior)"];
const AS_TEXT = { Duration: /^\d+(\.\d+)?s$/, Timestamp: /^\d{4}-\d\d-\d\dT[\d:.]+Z$/ };

/** The ways in which JSON departs from a message. */
function faultsOf(type, message, partial = false) {
  const absent = type.fieldsArray.filter((field) => behaviourOf(field) === "REQUIRED" && !(field.name in message));
  const clashes = type.oneofsArray.filter(({ oneof }) => oneof.filter((name) => name in message).length > 1);
  const faults = Object.entries(message).flatMap(([name, value]) => {
    const field = fieldOf(type, name);
    if (!field || behaviourOf(field) === "OUTPUT_ONLY") return [`${type.name}.${name} cannot be sent`];
    if (field.repeated !== Array.isArray(value)) return [`${type.name}.${name} is wrongly repeated`];
    return (field.map || field.repeated ? Object.values(value) : [value]).flatMap((item) => {
      const { resolvedType } = field;
      if (resolvedType?.fields && !AS_TEXT[resolvedType.name]) return faultsOf(resolvedType, item);
      const fits = resolvedType
        ? (AS_TEXT[resolvedType.name]?.test(item) ?? item in resolvedType.values)
        : typeof item === { string: "string", bool: "boolean", int32: "number" }[field.type];
      return fits ? [] : [`${type.name}.${name} cannot be ${item}`];
    });
  });
  return [
    ...faults,
    ...[...(partial ? [] : absent), ...clashes].map(({ name }) => `${type.name}.${name} is not given once`),
  ];
}

/** Each method's HTTP binding. The client rebinds the generic operations to this API's paths in its code. */
const OPERATION = "/v2/{name=projects/*/locations/*/operations/*}";
const ROUTES = [
  ...v2.lookupService("Tpu").methodsArray.map((method) => [method, method.parsedOptions[0]["(google.api.http)"]]),
  [protos.lookup("google.longrunning.Operations.GetOperation"), { get: OPERATION }],
  [protos.lookup("google.longrunning.Operations.CancelOperation"), { post: `${OPERATION}:cancel` }],
];

function bind(request) {
  const matches = (template) =>
    template &&
    new RegExp(`^${template.replace(/\{[\w.]+=(.*)\}/, "$1").replaceAll("*", "[^/:]+")}$`).test(request.path);
  const [method, http] = ROUTES.find(([, http]) => matches(http[request.method.toLowerCase()])) ?? [];
  return { ...request, name: method?.name, type: method?.resolve().resolvedRequestType, bodyField: http?.body };
}

const world = await usePlugin();
await world.plugin.configure({ project: PROJECT, zone: ZONE });
const requests = (await everyRequest(world)).map(bind);

test("every request is a method of the API", () => {
  expect([...new Set(requests.map(({ name, method, path }) => name ?? `${method} ${path}`))].sort()).toEqual([
    "CancelOperation",
    "CreateNode",
    "CreateQueuedResource",
    "DeleteNode",
    "DeleteQueuedResource",
    "GetNode",
    "GetOperation",
    "GetQueuedResource",
    "UpdateNode",
  ]);
});

test("its parameters and its body are that method's", () => {
  for (const { name, type, bodyField, query, body } of requests) {
    expect(Object.keys(type.fields)).toEqual(expect.arrayContaining(Object.keys(query)));
    if (!bodyField) expect(body).toBeUndefined();
    else
      expect(faultsOf(fieldOf(type, util.camelCase(bodyField)).resolvedType, body, name === "UpdateNode")).toEqual([]);
  }
});

test("the comparison can fail", () => {
  const wrong = { state: "READY", nodeId: "a", tags: "x", health: "FINE", schedulingConfig: { spot: "true" } };
  expect(faultsOf(v2.lookupType("Node"), wrong)).toHaveLength(6);
});

test("an update of everything names exactly the paths that Google documents", () => {
  const source = readFileSync(join(folder, "google", "cloud", "tpu", "v2", "cloud_tpu.proto"), "utf8");
  const documented = /Supported fields: \[(.*?)\]/s.exec(source)[1].match(/[\w.]+/g);
  const { query } = requests.find(({ name }) => name === "UpdateNode");
  expect(query.updateMask.split(",").sort()).toEqual(documented.sort());
});

/** The paths of a message's inputs, in Google's definition, in our table, and in a value. */
const theirs = (type, more = []) =>
  [...Object.keys(type.fields), ...more]
    .map((name) => fieldOf(type, name))
    .filter((field) => behaviourOf(field) !== "OUTPUT_ONLY" && field.name !== "name")
    .flatMap(({ name, resolvedType: inner }) => {
      const isMessage = inner?.fields && !AS_TEXT[inner.name];
      return [
        name,
        ...(isMessage ? theirs(inner, inner.name === "Node" ? PROMOTED : []) : []).map((path) => `${name}.${path}`),
      ];
    });
const ours = (shape) =>
  [...((shape.item ?? shape).fields ?? [])]
    .filter(([, { role }]) => role !== "output")
    .flatMap(([name, field]) => [name, ...ours(field).map((path) => `${name}.${path}`)]);
const sent = (value) =>
  Array.isArray(value)
    ? value.flatMap(sent)
    : Object.entries(typeof value === "object" ? value : {}).flatMap(([name, item]) => [
        name,
        ...sent(item).map((path) => `${name}.${path}`),
      ]);

test.each([
  [NODE_MESSAGE, PROMOTED],
  [QUEUED_RESOURCE_MESSAGE, []],
])("$name takes every input that the API has, and each was sent above", (message, more) => {
  // A v2alpha1 field that did not come to v2.
  const wanted = theirs(v2.lookupType(message.name), more).filter(
    (path) => !path.endsWith("enableConfidentialCompute"),
  );
  expect(ours(message).sort()).toEqual(wanted.sort());
  const bodies = requests.filter(({ name }) => name === `Create${message.name}`).map(({ body }) => body);
  expect(sent(bodies)).toEqual(expect.arrayContaining(wanted));
});

test.each([
  ["AcceleratorConfig.Type", AcceleratorConfigType],
  ["AttachedDisk.DiskMode", AttachedDiskMode],
  ["Node.Health", NodeHealth],
])("%s has the API's values", (path, values) => {
  expect(Object.values(values)).toEqual(Object.keys(v2.lookupEnum(path).values));
});
