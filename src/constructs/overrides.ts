import type { Core } from "../runtime";
import type { NodePoolConfig } from "./bindings";

type Whole = string | number | boolean | readonly unknown[] | Core.IResolvable | undefined;
type Patch<T> = T extends Whole ? T : { readonly [Key in keyof T]?: Patch<T[Key]> | null };

/**
 * Any part of a `ContainerNodePoolConfig`, to lay over what was derived. Blocks and maps merge, a list replaces the
 * derived one, and `null` takes a derived value out.
 */
export type NodePoolOverrides = Patch<Omit<NodePoolConfig, keyof Core.TerraformMetaArguments>> &
  Core.TerraformMetaArguments;

// These hold what keeps a pool from being replaced, or makes sure that it is, so a user's entries join ours.
const JOINED = ["ignoreChanges", "replaceTriggeredBy"];

function isBlock(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  const plain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return plain && typeof (value as Partial<Core.IResolvable>).resolve !== "function";
}

function merge(base: unknown, patch: unknown, key?: string): unknown {
  if (Array.isArray(base) && Array.isArray(patch) && JOINED.includes(key ?? ""))
    return [...new Set([...base, ...patch])];
  if (!isBlock(patch)) return patch;
  const merged = new Map(isBlock(base) ? Object.entries(base) : []);
  for (const [name, value] of Object.entries(patch)) {
    if (value === null) merged.delete(name);
    else if (value !== undefined) merged.set(name, merge(merged.get(name), value, name));
  }
  return Object.fromEntries(merged);
}

/** Later layers win. No layer is changed. */
export const layered = (...layers: readonly NodePoolOverrides[]): NodePoolConfig =>
  layers.reduce<unknown>((base, layer) => merge(base, layer), {}) as NodePoolConfig;
