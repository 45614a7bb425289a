import { delimiter, dirname } from "node:path";
import { openTofu } from "./opentofu";
import { findProgram } from "./programs";
import { cliConfig, GOOGLE_6, GOOGLE_7, type Provider } from "./providers";

/** Variables under which `tofu`, `torusform` and `cdktf` use our OpenTofu, and `init` finds `providers` offline. */
export async function toolchainEnvironment(providers: readonly Provider[] = [GOOGLE_6, GOOGLE_7]) {
  const tofu = await openTofu();
  return {
    PATH: [...(findProgram("tofu") ? [] : [dirname(tofu)]), process.env.PATH].join(delimiter),
    TORUSFORM_ENGINE: tofu,
    TERRAFORM_BINARY_NAME: tofu,
    TF_CLI_CONFIG_FILE: await cliConfig(providers),
    CHECKPOINT_DISABLE: "1",
  };
}
