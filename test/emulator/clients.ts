import { createRequire } from "node:module";
import { condaProgram, findProgram } from "../../scripts/toolchain";
import { requirePeers } from "../support/peers";

export const gcloudProgram = async () => findProgram("gcloud") ?? (await condaProgram("google-cloud-sdk", "gcloud"));

/** A `require` for one of Google's Node clients, and for the release of google-auth-library that it uses itself. */
export async function requireWithAuthOf(library) {
  const require = await requirePeers("google-clients");
  const requireAsGax = createRequire(createRequire(require.resolve(library)).resolve("google-gax"));
  return (name) => (name === "google-auth-library" ? requireAsGax : require)(name);
}
