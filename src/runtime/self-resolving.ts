import { core } from "./core";
import type { IResolveContext } from "./core-types";
import type { Body } from "./terraform-json";
import { isObject, isResolvable, MAY_HOLD_TOKEN } from "./tokens";

// The core spends half of a large synth looking for tokens, with two new contexts for each key and value, and most
// values are literals. So a fragment stays plain data, but is also a token that hands the core only what is not.

export function selfResolving(fragment: Body): Body {
  return Object.defineProperty(fragment, "resolve", { value: resolveFragment, configurable: true });
}

function resolveFragment(this: Body, context: IResolveContext): unknown {
  try {
    const resolved = resolveEntries(this, context);
    // What a token returns is walked again, but what its post-processor returns is not.
    context.registerPostProcessor({ postProcess: () => resolved });
    return undefined;
  } catch {
    // The core's own walk fails too, and names the place.
    return { ...this };
  }
}

function isLiteral(value: unknown): boolean {
  if (typeof value === "number") return value >= 0;
  if (typeof value !== "string") return value == null || typeof value === "boolean";
  const { ANY_MAP_TOKEN_VALUE, STRING_MAP_TOKEN_VALUE } = core().Token;
  return !MAY_HOLD_TOKEN.test(value) && value !== STRING_MAP_TOKEN_VALUE && value !== ANY_MAP_TOKEN_VALUE;
}

function resolve(value: unknown, context: IResolveContext): unknown {
  if (isLiteral(value)) return value;
  // A list or a map may be a token in disguise, which an item or a key gives away.
  if (Array.isArray(value) && value.every((item) => isObject(item) || isLiteral(item)))
    return value.map((item) => resolve(item, context)).filter((item) => item !== undefined);
  if (isObject(value) && value.constructor === Object && !isResolvable(value) && Object.keys(value).every(isLiteral))
    return resolveEntries(value, context);
  return context.resolve(value);
}

function resolveEntries(map: Body, context: IResolveContext): Body {
  const result: Body = {};
  for (const key of Object.keys(map)) {
    const value = resolve(map[key], context);
    if (value !== undefined) result[key] = value;
  }
  return result;
}
