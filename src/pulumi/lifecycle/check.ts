import { createHash } from "node:crypto";
import type { Finding } from "../../diagnostics";
import { type Config as CheckConfig, checkMode, fails, loadConfig } from "../../rules";
import type { Config } from "../api/config";
import type { Reporter } from "../api/task";
import type { Kind } from "../kinds";
import { reveal, secretsIn } from "../secrets";
import { type Failure, type Fields, spell } from "../values";
import { addressKeys, bodyOf, isSegment, propertiesShape } from "./address";
import { failure, validate } from "./validate";

export interface Candidate {
  readonly urn: string;
  /** The resource's name in the program. */
  readonly name: string;
  readonly olds: Fields;
  readonly news: Fields;
  /** What the stack's `pulumi:autonaming` asks for: a name, or `false` for no automatic names. */
  readonly autoname?: string | false;
}

/** Fills in the address, then judges the shape of the inputs, and then their meaning by our rules. */
export function check(
  kind: Kind,
  candidate: Candidate,
  config: Config,
  report: Reporter,
): { inputs: Fields; failures: Failure[] } {
  const { olds, news } = candidate;
  const exists = Object.keys(olds).length > 0;
  // What exists stays where it is when the provider's defaults change.
  const inputs = {
    ...news,
    project: news.project || olds.project || config.project,
    location: news.location || olds.location || config.zone,
    [kind.idKey]: news[kind.idKey] || (exists ? olds[kind.idKey] : automaticId(candidate)),
  };
  const plain = reveal(inputs);
  const failures = [...validate(propertiesShape(kind), plain), ...addressFailures(kind, plain, exists)];
  if (plain.health !== undefined) report.warn("health is a status that Google sets, so changes to it are ignored.");
  return { inputs, failures: failures.length > 0 ? failures : applyRules(kind, inputs, report) };
}

/**
 * The same on every run, unlike Pulumi's usual random suffix. If Pulumi is killed during a create, the next run then
 * meets that node by name, and does not pay for a second one beside it.
 */
function automaticId({ urn, name, autoname }: Candidate): string | undefined {
  if (autoname !== undefined) return autoname || undefined;
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const stem = (/^[a-z]/.test(words[0] ?? "") ? words : ["tpu", ...words]).join("-").slice(0, 40).replace(/-$/, "");
  return `${stem}-${createHash("sha256").update(urn).digest("hex").slice(0, 7)}`;
}

/** `exists`: google-native let a node do without an id, and that node must not be renamed now. */
export function addressFailures(kind: Kind, inputs: Fields, exists = false): Failure[] {
  const remedies = new Map([
    ["project", "Give it here, run pulumi config set torusform:project PROJECT, or set GOOGLE_PROJECT."],
    ["location", "Give a zone here, run pulumi config set torusform:zone ZONE, or set GOOGLE_ZONE."],
  ]);
  return addressKeys(kind).flatMap((key) => {
    const value = inputs[key];
    if (value === undefined && !(exists && key === kind.idKey)) {
      return [failure([key], `is missing. ${remedies.get(key) ?? "Give it a value."}`)];
    }
    if (typeof value !== "string" || isSegment(value)) return [];
    return [failure([key], `is ${JSON.stringify(value)}. Give the short name alone, without slashes or spaces.`)];
  });
}

let settings: CheckConfig | undefined;

/** Reads `torusform.json`, once. It may also extend the catalog. */
const checkSettings = (): CheckConfig => (settings ??= loadConfig());

function applyRules(kind: Kind, inputs: Fields, report: Reporter): Failure[] {
  const mode = checkMode();
  if (mode === "off") return [];
  const plain = reveal(inputs);
  const known = (key: string): string | undefined => (typeof plain[key] === "string" ? plain[key] : undefined);
  const findings = kind.review(bodyOf(kind, plain), {
    name: known(kind.idKey) ?? "unnamed",
    project: known("project"),
    location: known("location"),
    suppressions: checkSettings().suppressions,
  });

  const failures: Failure[] = [];
  for (const finding of findings) {
    const property = propertyOf(kind, finding);
    const reason = `${property ? `${property}: ` : ""}${wording(finding, property, inputs)} [${finding.rule}]`;
    if (fails([finding], mode)) failures.push({ property, reason });
    else if (finding.severity === "note") report.note(reason);
    else report.warn(reason);
  }
  return failures;
}

/** The rules know the address by Terraform's names. */
const propertyOf = (kind: Kind, { path }: Finding): string =>
  path === "zone" ? "location" : path === "name" ? kind.idKey : path;

/** A rule may quote part of a value, or derive its fix from it, so masking the value itself would not be enough. */
function wording({ message, fix }: Finding, property: string, inputs: Fields): string {
  const steps = (path: string): string => `${path.replaceAll(/\["?/g, ".").replaceAll(/"?\]/g, "")}.`;
  const place = steps(property);
  const isSecret = secretsIn(inputs)
    .map(({ path }) => steps(spell(path)))
    .some((secret) => place.startsWith(secret) || secret.startsWith(place));
  return isSecret ? "The value breaks this rule. It is secret, so the details are withheld." : `${message} ${fix}`;
}
