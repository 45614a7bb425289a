import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { copyStack } from "../../src/rehearsal/copy/copy-stack";
import { referencesIn, replaceReferences } from "../../src/rehearsal/copy/references";
import { GivenValues } from "../../src/rehearsal/given-values";
import { literal } from "../../src/rehearsal/json";
import { describePrice } from "../../src/rehearsal/price";
import { emulated, node, slicePool } from "../emulator/api";
import { scratch } from "../support/scratch";
import { tofuOutput } from "../support/tofu";

function copyOf(folder, { standIns = [], name = "OpenTofu" } = {}) {
  const given = new GivenValues(standIns);
  const engine = { command: "tofu", name, version: "" } as any;
  return copyStack(folder, scratch(), {
    engine,
    env: {},
    onOmit: () => {},
    onTrim: () => {},
    givenFor: (address) => given.for(address),
  });
}

/** What the real engine makes of the outputs of a folder that needs no provider. */
async function outputsOf(folder) {
  await tofuOutput(folder, ["init"]);
  await tofuOutput(folder, ["apply", "-auto-approve"]);
  const outputs = Object.entries<any>(JSON.parse(await tofuOutput(folder, ["output", "-json"])));
  return Object.fromEntries(outputs.map(([name, { value }]) => [name, value]));
}

const textIn = (folder) =>
  readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "utf8"))
    .join("\n");

test("the copy of HCL means to the engine what the original does", async () => {
  const folder = scratch({
    "note.txt": "beside",
    "main.tf": String.raw`
variable "text" { default = "DD{kept} %%{kept} path.module" }
variable "typed" {
  type = map(object({ a = optional(string, "x") # a comment
  b = number }))
  default = { k = { b = -1 } }
  validation {
    condition     = length(var.typed) > 0
    error_message = "Empty."
  }
}
locals {
  key     = "k"
  escapes = "DD{a} %%{b} \"q\" \\n 100% $ D{var.text} local.key"
  heredoc = <<-EOT
    one D{local.key} "two" \n DD{three}
    %{ if true }yes%{ else }no%{ endif }
  EOT
  nested = jsonencode({ script = <<X
echo path.module } D{basename(path.module)}
X
  })
}
resource "terraform_data" "a" {
  count = 2
  input = { (local.key) = [for n in [1, 2] : n * count.index], "a b" = null }
  lifecycle { ignore_changes = all }
}
resource "terraform_data" "b" {
  depends_on = [terraform_data.a]
  lifecycle { replace_triggered_by = [terraform_data.a[0].id] }
}
output "all" {
  value = [var.text, var.typed, local.escapes, local.heredoc, terraform_data.a[*].output, file("note.txt")]
}
output "nested" { value = split("}", local.nested)[0] }
`
      .replaceAll("DD{", () => "$${")
      .replaceAll("D{", () => "${"),
  });
  expect(await outputsOf(await copyOf(folder))).toEqual(await outputsOf(folder));
});

test("stand-ins have what is asked of them: as configured, as given, or made up", async () => {
  const folder = scratch({
    "main.tf": `
resource "aws_a" "one" {
  name = "first"
  meta { size = 3 }
  provisioner "local-exec" { command = "exit 1" }
}
resource "aws_a" "some" {
  count = 2
  name  = "\${aws_a.one.name}-\${count.index}"
}
resource "aws_a" "keyed" {
  for_each = toset(data.aws_b.list.items)
  name     = each.key
}
data "aws_b" "list" {}
resource "terraform_data" "user" {
  input = [aws_a.one.meta[0].size, aws_a.one.status[1].url, aws_a.some[*].name, aws_a.some[1].id, [for it in aws_a.keyed : it.name]]
}
output "used" { value = terraform_data.user.output }
`,
  });
  const copy = await copyOf(folder, { standIns: ['data.aws_b.list.items=["${x}"]'] });
  expect((await outputsOf(copy)).used).toEqual([3, "stand-in", ["first-0", "first-1"], "first-1", ["${x}"]]);
});

test("a dependency that goes through something left out is kept", async () => {
  const resource = {
    terraform_data: { first: {}, last: { depends_on: ["time_sleep.pause"] } },
    time_sleep: { pause: { depends_on: ["terraform_data.first"] } },
  };
  const copy = await copyOf(scratch({ "main.tf.json": { resource } }));
  const [, last] = JSON.parse(readFileSync(join(copy, "1_main.tf.json"), "utf8")).resource;
  expect(last.terraform_data.last.depends_on).toEqual(["terraform_data.first"]);
});

test("a provider that only bears Google's name is left out, as is all that the copy does not know", async () => {
  const main = [
    {
      terraform: [
        {
          required_providers: { google: { source: "someone/google" } },
          encryption: { key_provider: "UNWANTED" },
          cloud: { organization: "UNWANTED" },
        },
      ],
    },
    {
      provider: { google: { setting: "UNWANTED" } },
      resource: { google_container_cluster: { a: { name: "UNWANTED" } } },
    },
    {
      ephemeral: { vault_secret: { a: { path: "UNWANTED" } } },
      check: { a: { data: "UNWANTED" } },
      future_block: { a: "UNWANTED" },
    },
  ];
  expect(textIn(await copyOf(scratch({ "main.tf.json": main })))).not.toMatch(/UNWANTED|someone/);
});

test("each engine's copy has the files that it would read", async () => {
  const folder = scratch({
    "main.tf": 'output "from_tf" { value = 1 }',
    "main.tofu": 'output "from_tofu" { value = 1 }',
  });
  expect(textIn(await copyOf(folder)).match(/from_\w+/g)).toEqual(["from_tofu"]);
  expect(textIn(await copyOf(folder, { name: "Terraform" })).match(/from_\w+/g)).toEqual(["from_tf"]);
});

test.each([
  ["a.b ${a.b.c} $${a.b}", "a.b ${X.c} $${a.b}"],
  ['${f("a.b \\" ${a.b}", x.a.b, { k = a.b[a.b.i] })} a.b', '${f("a.b \\" ${X}", x.a.b, { k = X[X.i] })} a.b'],
  ["%{ if a.b }a.b%{ endif }", "%{ if X }a.b%{ endif }"],
  ['${[ # a.b "\n a.b, a.bc ]}', '${[ # a.b "\n X, a.bc ]}'],
  ['${f(<<E\na.b " } ${a.b}\nE\n, a.b)}', '${f(<<E\na.b " } ${X}\nE\n, X)}'],
])("references are replaced in the code of %j alone", (template, expected) => {
  expect(
    replaceReferences(template, ([a, b]) => (a === "a" && b === ".b" ? { length: 2, text: "X" } : undefined)),
  ).toBe(expected);
});

test("scanning any text leaves it as it is, and literal text has no references", () => {
  const text = fc.string({
    unit: fc.constantFrom("${", "%{", "}", '"', "\\", "a.b", "[", "]", "<<E\n", "E", "\n", "#", "/*", "😀", " "),
  });
  const property = fc.property(text, (any) => {
    expect(replaceReferences(any, () => undefined)).toBe(any);
    expect(referencesIn(literal(any))).toEqual([]);
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});

test("the price counts nodes and pools, and says what it leaves out", async () => {
  const { createCluster, createPool, createNode, resources } = await emulated();
  await createCluster();
  expect(describePrice(resources())).toMatch(/no TPUs/);
  await createPool(slicePool("spot", {}, { spot: true }));
  expect(describePrice(resources())).toMatch(/16 TPU chips have no list price/);
  await createNode("n", node("v6e-8"));
  await createPool(slicePool("scaled", { initialNodeCount: 0, autoscaling: { enabled: true, maxNodeCount: 4 } }));
  // A v6e chip is listed at $2.70 an hour in us-east5.
  expect(describePrice(resources())).toMatch(
    /\$21\.60 an hour for 24 TPU chips, and \$64\.80 for 40 when scaled up\. Of these, 16 are Spot/,
  );
});
