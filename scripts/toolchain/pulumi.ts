import { readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { UserError } from "../../src/diagnostics";
import { root } from "../root";
import { cached, cacheFolder, digest } from "./cache";
import { condaProgram, findConda } from "./conda";
import { findProgram, run } from "./programs";

const SOURCE = join(root, "test", "peers", "pulumi-cli");
const MODULE = "github.com/pulumi/pulumi/pkg/v3";

async function go(): Promise<string> {
  const installed = findProgram("go");
  if (installed) return installed;
  if (findConda()) return condaProgram("go-nocgo", "go");
  throw new UserError("Go is needed to build the Pulumi CLI for the tests, and go is not on PATH: https://go.dev/dl/");
}

/**
 * A folder whose `bin` holds the real Pulumi CLI, at the version of test/peers/pulumi-cli/go.mod. Neither npm nor
 * conda-forge has the program, so it is compiled, with the flags that make that quickest.
 */
export async function pulumiRoot(): Promise<string> {
  const required = await readFile(join(SOURCE, "go.mod"), "utf8");
  return cached(join("pulumi", digest(required)), async (folder) => {
    const program = await go();
    console.error(`Compiling the Pulumi CLI, once, in ${cacheFolder}. This takes a few minutes.`);
    const version = (await run(program, ["list", "-m", "-f", "{{.Version}}", MODULE], SOURCE)).trim();
    const flags = [
      "-gcflags=all=-N -l -dwarf=false",
      `-ldflags=-s -w -X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version=${version}`,
    ];
    const env = { CGO_ENABLED: "0", GOGC: "400" };
    await run(program, ["build", ...flags, "-o", join(folder, "bin") + sep, `${MODULE}/cmd/pulumi`], SOURCE, env);
  });
}
