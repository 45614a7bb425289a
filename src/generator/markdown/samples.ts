import { type Member, visibleCollections } from "../../schema";
import type { Language, Sample } from "./language";

/** Values that the rules accept, for the attributes that they judge. Any other gets a placeholder. */
const KNOWN = new Map([
  ["accelerator_type", "v3-8"],
  ["tensorflow_version", "2.12.0"],
  ["runtime_version", "tpu-ubuntu2204-base"],
  ["machine_type", "e2-medium"],
  ["location", "us-central1"],
  ["region", "us-central1"],
  ["zone", "us-central1-b"],
  ["name", "example"],
]);

function element(member: Member, language: Language): Sample {
  if (member.members) return requiredValues(member.members, language);
  if (member.element === "bool") return true;
  if (member.element === "number") return 1;
  return member.allowed?.[0] ?? KNOWN.get(member.name) ?? `my-${member.name.replaceAll("_", "-")}`;
}

/** The least that the schema accepts. */
export function requiredValues(members: readonly Member[], language: Language): Map<string, Sample> {
  const sample = (member: Member): Sample =>
    visibleCollections(member).reduceRight<Sample>(
      (inner, collection) => (collection === "map" ? { key: inner } : [inner]),
      element(member, language),
    );
  const required = language.members(members).filter(({ member }) => member.required);
  return new Map(required.map(({ member, property }) => [property, sample(member)]));
}
