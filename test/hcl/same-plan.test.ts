import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardMap, awkwardScript, awkwardText, SEED, template, visibleText } from "./awkward";
import { planBoth } from "./support";

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: SEED, numRuns });
const named = (values, wrap) => Object.fromEntries(values.map((value, index) => [`v${index}`, wrap(value)]));
const asOutputs = (values) => ({
  locals: { s: "text", n: 7, yes: true, list: ["a", "b"], map: { k: "v", l: "w" }, rows: [{ id: 1 }, { id: 2 }] },
  output: named(values, (value) => ({ value })),
});

const anyValue = (text) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      awkwardScript(text),
      fc.oneof(fc.boolean(), fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 3 }),
      awkwardMap(tie("value")),
    ),
  })).value;

test("awkward templates, scripts and keys", async () => {
  const values = [
    ...sample(anyValue(template(awkwardText)), 300),
    ...sample(awkwardScript(template(visibleText)), 300),
    ...[
      "a\rb ${local.s} $${c} $$${d}",
      "${local.s}\r${local.s}",
      "\uFEFFmarked",
      "a\uFEFF",
      "cost: 5$",
      "5%",
      " ${~local.n}",
    ],
    { "${local.s}": 1, "a${local.n}": 2 },
  ];
  const { hcl, fromJson } = await planBoth(asOutputs(values));
  expect(Object.keys(fromJson.outputs).length).toBeGreaterThan(550);
  for (const form of ["= <<-EOT\n", "= <<EOT\n", "<<-EOT2\n", "chomp(<<-EOT\n"]) expect(hcl).toContain(form);
});

test("defaults and descriptions, where JSON has no templates", async () => {
  const raw = fc.oneof(awkwardText, template(visibleText), fc.constantFrom("${", "%{", "$${", "a\rb"));
  const { fromJson, fromHcl } = await planBoth({
    variable: named(sample(fc.tuple(anyValue(raw), awkwardScript(raw)), 150), ([value, description]) => ({
      default: value,
      description,
    })),
  });
  expect(Object.keys(fromJson.document.variables)).toHaveLength(150);
  expect(fromHcl.document.configuration.root_module.variables).toEqual(
    fromJson.document.configuration.root_module.variables,
  );
});

test("expressions of every kind, however they are spaced and however long", async () => {
  const gap = fc.constantFrom("", " ", "  ", "\n", " /* c */ ");
  const form = (strings, ...holes) =>
    fc
      .tuple(gap, ...holes)
      .map(([space, ...fills]) => String.raw({ raw: strings.map((s) => s.replaceAll("·", space)) }, ...fills));
  const oneOf = (leaves, ...forms) =>
    fc.oneof({ maxDepth: 4, depthIdentifier: "all" }, fc.constantFrom(...leaves), ...forms);
  const { any } = fc.letrec((tie) => {
    const [number, bool, text, list, map, any] = ["number", "bool", "text", "list", "map", "any"].map((name) =>
      tie(name),
    );
    return {
      number: oneOf(
        ["1", "2.50", "1e3", "local.n", "local.rows[0].id", "local.rows.1.id", '"${local.n}"'],
        form`-·${number}`,
        form`${number} ·${fc.constantFrom("+", "-", "*")}· ${number}`,
        form`(·${bool}·?·${number} :·${number}·)`,
        form`length(·${list}·)`,
        form`max(·[·${number},·${number}·] ...·)`,
      ),
      bool: oneOf(
        ["true", "local.yes"],
        form`!·${bool}`,
        form`(${bool}·${fc.constantFrom("&&", "||", "==", "!=")}·${bool})`,
        form`(${number}·${fc.constantFrom("<", "<=", ">", ">=")}·${number})`,
      ),
      text: oneOf(
        [
          "local.s",
          'local.map["k"]',
          '"\\u00e9 \\U0001F600 \\\\ \\t"',
          '"one\\ntwo\\n"',
          "(<<-X\n   a\n\n    ${local.s}\n  X\n)",
        ],
        form`"n=\${·${number}·}"`,
        form`"%{·if ${bool}·}\${${text}}%{·endif·}"`,
        form`"%{·for x in ${list}·}.%{·endfor·}"`,
        form`jsonencode(·${any}·)`,
        form`format(·"%v and then, after quite a long while, %v"·,·${any},·${any},·)`,
      ),
      list: oneOf(
        ["[]", "local.list", "local.rows[*].id", "local.rows.*.id"],
        form`[·${any}·,·${any}·]`,
        form`[·for x in ${list}·:·${any} if ${bool}·]`,
        form`[for k,·v in ${map} : [k, v]]`,
        form`(${list})`,
      ),
      map: oneOf(
        ["{}", "local.map", "{\n a = 1\n (local.s) : 2,\n 3 = 4\n}"],
        form`{·"for"=(${any}),·"a b":(${any}), long_name = (${any})}`,
        form`{·for i,·x in ${list}·:·"k\${i}"·=>·${any}·}`,
        form`{for x in ${list} : "all" => x...}`,
        form`merge(${map}, ${map})`,
      ),
      any: fc.oneof(number, bool, text, list, map),
    };
  });
  const { hcl, fromJson } = await planBoth(asOutputs(sample(any, 600).map((text) => `\${${text}}`)));
  expect(Object.keys(fromJson.outputs)).toHaveLength(600);
  expect(hcl).not.toContain("/* c */");
});

test("nested blocks in each of JSON's spellings, static and dynamic", async () => {
  const text = fc.oneof(template(awkwardText), awkwardScript(visibleText));
  const keyed = (body) => Object.entries(body).map(([key, value]) => ({ [key]: value }));
  // Free-form text at every depth, with nothing that the provider would refuse before an apply.
  const labels = awkwardMap(text);
  const container = fc.record({
    image: text,
    args: fc.array(text, { maxLength: 3 }),
    env: fc.array(fc.record({ name: text, value: text }), { maxLength: 3 }),
    resources: fc.option(fc.record({ limits: labels })),
    startup_probe: fc.record({
      http_get: fc.record({ http_headers: fc.array(fc.record({ name: text }), { maxLength: 2 }) }),
    }),
  });
  const spellings = [
    (name, body) => ({ [name]: body }),
    (name, body) => ({ [name]: [body] }),
    (name, body) => ({ [name]: [keyed(body)] }),
    (name, content) => ({ dynamic: { [name]: { for_each: [1], content } } }),
    (name, content) => ({ dynamic: [{ [name]: [{ for_each: "${[1]}", iterator: "it", content: [content] }] }] }),
  ];
  const spelling = fc.constantFrom(...spellings);
  const service = fc
    .tuple(spelling, spelling, container, container, labels)
    .map(([outer, inner, first, second, annotations]) => ({
      name: "s",
      location: "us-east5",
      ...outer("template", { annotations, containers: [first], ...inner("containers", second) }),
    }));
  const { fromHcl } = await planBoth({
    locals: asOutputs([]).locals,
    terraform: { required_providers: { google: { source: "hashicorp/google", version: "~> 7.33" } } },
    provider: { google: { project: "p1" } },
    resource: { google_cloud_run_v2_service: named(sample(service, 30), (body) => body) },
  });
  const counts = Object.values(fromHcl.resources).map(({ template }) => template[0].containers.length);
  expect(new Set(counts)).toEqual(new Set([1, 2]));
});
