import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Body, isBody } from "../rules";
import { canonicalSource } from "../schema";
import { blocksIn, labelled } from "./document";
import { type Releases, releasesAllowed } from "./versions";

/** A provider as one module uses it. */
export interface Provider extends Releases {
  /** `hashicorp/google` */
  readonly source: string;
  /** Whether `required_providers` names it. Otherwise Terraform guesses, or a calling module passes one in. */
  readonly isDeclared: boolean;
}

const LOCKED = /^provider "([^"]+)" \{\s*version\s*=\s*"([^"]+)"/gm;

/** The engine writes the lock file, always in this form, so it needs no HCL parser. */
function lockedVersions(folder: string): Map<string, string> {
  const file = join(folder, ".terraform.lock.hcl");
  const entries = existsSync(file) ? readFileSync(file, "utf8").matchAll(LOCKED) : [];
  return new Map(Array.from(entries, ([, source = "", version = ""]) => [canonicalSource(source), version]));
}

/** Looks providers up by their local names. */
export function providersOf(roots: readonly Body[], folder: string | undefined): (name: string) => Provider {
  const locked = folder === undefined ? undefined : lockedVersions(folder);
  const requirements = new Map(
    roots.flatMap((root) => blocksIn(root.terraform)).flatMap((settings) => labelled(settings.required_providers)),
  );
  const found = new Map<string, Provider>();
  return (name) => {
    let provider = found.get(name);
    if (!provider) {
      const requirement = requirements.get(name);
      const { source = name, version } = isBody(requirement) ? requirement : { version: requirement };
      const canonical = canonicalSource(String(source));
      const allowed = releasesAllowed(typeof version === "string" ? [version] : []);
      const pinned = releasesAllowed([locked?.get(canonical) ?? ""]);
      // A lock file that the constraint has left behind is about to change.
      const isCurrent =
        pinned.only &&
        pinned.lowestMajor >= allowed.lowestMajor &&
        pinned.highestMajor <= allowed.highestMajor &&
        !allowed.only;
      provider = { ...(isCurrent ? pinned : allowed), source: canonical, isDeclared: requirement !== undefined };
      found.set(name, provider);
    }
    return provider;
  };
}
