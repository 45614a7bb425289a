import { UserError } from "../../src/diagnostics";
import { condaProgram, findConda } from "./conda";
import { findProgram } from "./programs";

/** The path of `tofu`: the one on PATH, or else conda-forge's. Terraform does not stand in for it. */
export async function openTofu(): Promise<string> {
  const installed = findProgram("tofu");
  if (installed) return installed;
  if (findConda()) return condaProgram("opentofu=1.11", "tofu");
  throw new UserError(
    "OpenTofu is needed, and tofu is not on PATH. Install it (https://opentofu.org/docs/intro/install/), " +
      "or install micromamba or conda, and it will be fetched from conda-forge.",
  );
}
