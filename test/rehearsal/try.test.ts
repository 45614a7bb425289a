import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { x } from "tinyexec";
import { expect, test } from "vitest";
import { root } from "../../scripts/root";
import { run } from "../../scripts/toolchain";
import { core, PROVIDERS, TpuSlice } from "../emulator/provider";
import { torusform } from "../support/cli";
import { scratch } from "../support/scratch";
import { GOOGLE_6, GOOGLE_7, tofuEnv } from "../support/tofu";

/** Only one Google provider can be installed, so a run that needed any other would fail. */
const rehearse = async (args, { cwd = undefined, env = {}, provider = GOOGLE_6 } = {}) =>
  torusform(["try", ...args], { cwd, env: { ...(await tofuEnv([provider])), ...env } });

const contentsOf = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [path, entry.isFile() && readFileSync(path, "utf8")];
  });

const pool = (fields = {}) => ({
  provider: { google: { project: "p1" } },
  resource: {
    google_container_node_pool: {
      slice: {
        name: "slice",
        cluster: "projects/p1/locations/us-east5/clusters/ml",
        node_locations: ["us-east5-b"],
        node_count: 4,
        node_config: { machine_type: "ct6e-standard-4t" },
        placement_policy: { type: "COMPACT", tpu_topology: "4x4" },
        ...fields,
      },
    },
  },
});

test("npm start applies the quickstart and destroys it", async () => {
  const env = { ...process.env, ...(await tofuEnv([GOOGLE_6])) };
  const { exitCode, stdout, stderr } = await x(process.execPath, ["--import", "tsx", "scripts/demo.ts"], {
    nodeOptions: { cwd: root, env },
  });
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stdout).toMatch(
    /\+ tpu_topology += "4x4".*created +google_container_node_pool.*destroyed +google_container_cluster.*Passed: 2 resources/s,
  );
  expect(stdout).toContain("$43.20 an hour for 16 TPU chips");
});

test("a project with a backend, state, modules, provisioners and other providers is rehearsed and left untouched", async () => {
  const project = scratch();
  cpSync(join(__dirname, "fixtures", "project"), project, { recursive: true });
  const infra = join(project, "infra");
  writeFileSync(join(infra, "terraform.tfstate"), "real state");
  writeFileSync(
    join(infra, "main.tf"),
    `\uFEFF${readFileSync(join(infra, "main.tf"), "utf8").replaceAll("\n", "\r\n")}`,
  );
  const before = contentsOf(project);
  const temporary = scratch();

  const { exitCode, stdout, stderr } = await rehearse(
    [infra, "--stand-in", 'data.google_compute_zones.all.names=["us-east5-b"]'],
    {
      env: {
        TF_DATA_DIR: join(infra, "data"),
        TF_WORKSPACE: "production",
        TF_CLI_ARGS_plan: `-state=${join(infra, "terraform.tfstate")}`,
        TMPDIR: temporary,
      },
    },
  );
  expect(exitCode, stdout + stderr).toBe(0);
  expect(contentsOf(project)).toEqual(before);
  expect(readdirSync(temporary)).toEqual([]);
  expect(stdout.match(/(?<=left out +)\S.*/g)!.sort()).toEqual([
    "data.external.release (another provider)",
    "data.google_compute_zones.all (not emulated)",
    "google_project_service.gke (not emulated)",
    "google_service_account.nodes (not emulated)",
    "import google_compute_network.net (import block)",
    "kubernetes_namespace.jobs (another provider)",
    "random_id.suffix (another provider)",
    "the protection from destroy, of google_container_cluster.main",
    "the provisioner local-exec, of google_container_cluster.main",
    "the provisioner local-exec, of module.slice.google_container_node_pool.this",
    "the provisioner local-exec, of module.slice.terraform_data.notify",
  ]);
  expect(stdout).toContain("Passed: 5 resources");
  expect(stdout).toContain("for 19 TPU chips");
  expect(stdout).not.toContain("Taken to exist");
});

test("the stacks of an app are applied in order, with each other's outputs", async () => {
  const { google } = PROVIDERS[1];
  const folder = scratch();
  const app = new core.App({ outdir: join(folder, "cdktf.out") });
  const [jobs, base] = ["jobs", "base"].map((name) => new core.TerraformStack(app, name));
  for (const stack of [jobs, base]) new google.provider.GoogleProvider(stack, "google", { project: "p1" });
  const cluster = new google.containerCluster.ContainerCluster(base, "cluster", {
    name: "ml",
    location: "us-central1",
    initialNodeCount: 1,
  });
  new TpuSlice(jobs, "train", { cluster, zone: "us-central1-c", accelerator: "tpu7x-16" });
  app.synth();

  const { exitCode, stdout, stderr } = await rehearse([], { cwd: folder, provider: GOOGLE_7 });
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stdout.match(/^(Rehearsing|Destroying) \w+/gm)).toEqual([
    "Rehearsing base",
    "Rehearsing jobs",
    "Destroying jobs",
    "Destroying base",
  ]);
  expect(stdout).toContain("Passed: 3 resources");
  expect(stdout).not.toContain("Taken to exist");
});

test("a module from Git is made harmless too, and a cluster from elsewhere is taken to exist", async () => {
  const marks = scratch();
  const { provider, resource } = pool({ provisioner: { "local-exec": { command: `touch ${marks}/ran` } } });
  const repository = scratch({ "main.tf.json": { resource } });
  for (const args of ["init -q", "add .", "-c user.name=test -c user.email=test@example.com commit -qm module"])
    await run("git", args.split(" "), repository);
  const folder = scratch({
    "main.tf.json": { provider, module: { tpu: { source: `git::${pathToFileURL(repository)}` } } },
  });

  const { exitCode, stdout, stderr } = await rehearse([folder]);
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stdout).toContain("Taken to exist: projects/p1/locations/us-east5/clusters/ml");
  expect(readdirSync(marks)).toEqual([]);
});

test("a stock-out fails the rehearsal", async () => {
  const cwd = scratch({ "main.tf.json": pool(), "stockout.json": { stockouts: [{ zone: "us-east5-b" }] } });
  const { exitCode, stdout } = await rehearse(["--scenario", "stockout.json"], { cwd });
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/GCE_STOCKOUT.*Failed: apply/s);
});

test("a made-up value that does not fit is named as --stand-in takes it", async () => {
  const stack = {
    data: { google_compute_zones: { all: {} } },
    resource: { terraform_data: { first: { input: "${sort(data.google_compute_zones.all.names)}" } } },
  };
  const { exitCode, stdout } = await rehearse([scratch({ "main.tf.json": stack })]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/data\.google_compute_zones\.all\.names is "stand-in".*with --stand-in/s);
});

test("a second plan that is not empty fails it, and is shown", async () => {
  // GKE answers with the whole version, so the provider wants to change this one back each time.
  const stack = { ...pool({ version: "${var.minor}" }), variable: { minor: {} } };
  const { exitCode, stdout } = await rehearse([scratch({ "main.tf.json": stack }), "--var", "minor=1.35"]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/~ version += "1\.35\.\S+" -> "1\.35".*Failed: the second plan is not empty/s);
});

test.each([
  ["a path that is missing", {}, ["absent"], /absent does not exist/],
  ["a folder without Terraform", { "main.ts": "" }, [], /synthesize it first/],
  ["broken HCL", { "main.tf": 'resource "a" {\n' }, [], /main\.tf:\d+:\d+ is not valid HCL/],
  ["broken JSON", { "main.tf.json": "{" }, [], /main\.tf\.json cannot be read/],
  ["a module that calls itself", { "main.tf": 'module "m" { source = "./" }' }, [], /call itself/],
  ["a module that is missing", { "main.tf": 'module "m" { source = "./gone" }' }, [], /module\.m.*gone/],
  ["nothing to emulate", { "main.tf": 'resource "random_id" "a" {}' }, [], /Nothing was rehearsed/],
  [
    "a stand-in for nothing",
    { "main.tf": 'resource "random_id" "ab" {}' },
    ["--stand-in", "random_id.ba.hex=1"],
    /Did you mean random_id\.ab/,
  ],
  [
    "a stand-in for a resource that only lost its protection",
    { "main.tf.json": { resource: { google_container_cluster: { c: {} } } } },
    ["--stand-in", "google_container_cluster.c.name=x"],
    /not an attribute of anything that is left out/,
  ],
])("%s is refused", async (_, files, args, message) => {
  expect(await rehearse(args, { cwd: scratch(files) })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
});
