#!/usr/bin/env node
// Stands in for pulumi-language-nodejs, which comes only with Pulumi's own download. Like it, this hands the program
// to the runner in @pulumi/pulumi, so that a plain `pulumi up` works in a project folder.
const { spawn } = require("node:child_process");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const sdk = createRequire(join(process.cwd(), "package.json")).resolve("@pulumi/pulumi");
const load = createRequire(sdk);
const grpc = load("@grpc/grpc-js");
const { RunResponse, GetRequiredPackagesResponse } = load("./proto/language_pb");
const { PluginInfo } = load("./proto/plugin_pb");

function run({ request }, done) {
  const { monitorAddress, project, stack, dryrun, parallel, configMap, configsecretkeysList } = request.toObject();
  const settings = { monitor: monitorAddress, engine: process.argv.at(-1), project, stack, parallel };
  const flags = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const env = {
    ...process.env,
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(configMap)),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(configsecretkeysList),
    PULUMI_NODEJS_TYPESCRIPT: "true",
  };
  const args = [load.resolve("./cmd/run"), ...flags, ...(dryrun ? ["--dry-run"] : []), "."];
  spawn(process.execPath, args, { env, stdio: "inherit" }).on("exit", (code) =>
    done(null, new RunResponse().setError(code === 0 ? "" : `The program ended with status ${code}.`)),
  );
}

const server = new grpc.Server();
server.addService(load("./proto/language_grpc_pb").LanguageRuntimeService, {
  run,
  getPluginInfo: (_, done) => done(null, new PluginInfo()),
  getRequiredPackages: (_, done) => done(null, new GetRequiredPackagesResponse()),
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (_, port) => console.log(port));
