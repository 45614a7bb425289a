import type { Collection, Member } from "./model";

/** Generated bindings and the files in `schemas/` both record this. Raise it only with a migration. */
export const DESCRIPTOR_FORMAT = 1;

/**
 * Members as compact, legible JSON: a type, then flags. A grouping's members, or the allowed values, come second.
 *
 *     { "name": "string required",
 *       "tier": ["string optional closed", ["BASIC", "PREMIUM"]],
 *       "scheduling_config": ["list(block) optional max=1", { "preemptible": "bool required" }] }
 */
export interface Descriptor {
  readonly [name: string]: MemberDescriptor;
}
export type MemberDescriptor = string | readonly [string, Descriptor | readonly string[]];

const FLAGS = ["required", "optional", "computed", "sensitive", "deprecated", "writeOnly", "closed"] as const;

export function encodeMember(member: Member): MemberDescriptor {
  const words = [
    member.collections.reduceRight<string>((inner, collection) => `${collection}(${inner})`, member.element),
    ...FLAGS.filter((flag) => member[flag]),
    ...(member.maxItems === undefined ? [] : [`max=${member.maxItems}`]),
  ].join(" ");
  const detail = member.members ? encodeMembers(member.members) : member.allowed;
  return detail ? [words, detail] : words;
}

export const encodeMembers = (members: readonly Member[]): Descriptor =>
  Object.fromEntries(members.map((member) => [member.name, encodeMember(member)]));

export function decodeMember(name: string, descriptor: MemberDescriptor): Member {
  const [text, detail] = typeof descriptor === "string" ? [descriptor] : descriptor;
  const words = text.split(" ");
  const collections = (words[0] as string).replaceAll(")", "").split("(");
  const element = collections.pop() as Member["element"];
  const max = words.find((word) => word.startsWith("max="));
  return {
    name,
    collections: collections as Collection[],
    element,
    members: detail && !Array.isArray(detail) ? decodeMembers(detail as Descriptor) : undefined,
    required: words.includes("required"),
    optional: words.includes("optional"),
    computed: words.includes("computed"),
    sensitive: words.includes("sensitive"),
    deprecated: words.includes("deprecated"),
    writeOnly: words.includes("writeOnly"),
    maxItems: max ? Number(max.slice("max=".length)) : undefined,
    allowed: Array.isArray(detail) ? detail : undefined,
    closed: words.includes("closed"),
  };
}

export const decodeMembers = (descriptor: Descriptor): Member[] =>
  Object.entries(descriptor).map(([name, member]) => decodeMember(name, member));
