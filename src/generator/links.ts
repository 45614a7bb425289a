import { type Entity, type ProviderSchema, providerName } from "../schema";

const SECTIONS = { resource: "resources", data: "data-sources", ephemeral: "ephemeral-resources" };

/** The provider's own page for an entity. Only the public registry has pages at a known place. */
export function providerPage({ source, version }: ProviderSchema, { kind, type }: Entity): string | undefined {
  if (source.split("/").length !== 2) return undefined;
  const docs = `https://registry.terraform.io/providers/${source}/${encodeURIComponent(version ?? "latest")}/docs`;
  if (kind === "provider") return docs;
  const prefix = providerName(source).replace(/-beta$/, "");
  return `${docs}/${SECTIONS[kind]}/${type.startsWith(`${prefix}_`) ? type.slice(prefix.length + 1) : type}`;
}
