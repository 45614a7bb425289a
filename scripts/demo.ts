// What `npm start` runs: the quickstart example, synthesized, then applied to the emulator and destroyed again.
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { rehearse } from "../src/rehearsal";
import { root } from "./root";
import { script } from "./script";
import { GOOGLE_6, run, toolchainEnvironment } from "./toolchain";

const EXAMPLE = join("examples", "quickstart.ts");

script(async () => {
  Object.assign(process.env, await toolchainEnvironment([GOOGLE_6]));
  const output = await mkdtemp(join(tmpdir(), "torusform-demo-"));
  try {
    console.log(
      `Synthesizing ${EXAMPLE}:\n\n${(await readFile(join(root, EXAMPLE), "utf8")).replaceAll(/^(?=.)/gm, "    ")}`,
    );
    await run(process.execPath, ["--import", "tsx", EXAMPLE], root, { CDKTF_OUTDIR: output });
    process.exitCode = (await rehearse(output, { showPlan: true, log: console.log })) ? 0 : 1;
  } finally {
    await rm(output, { recursive: true, force: true });
  }
});
