import { copyOf } from "../runtime";

// Data crosses as one JSON text, which is much quicker than jsii's own encoding and keeps nulls. Objects go beside the
// text as jsii's references, and the text points at them. python/src/torusform/_runtime/kernel.py is the other end.

const OBJECT = "$torusform.object";
const COPY = "$torusform.copy";

export function decode(text: string, objects: readonly unknown[]): unknown[] {
  if (objects.length === 0) return JSON.parse(text);
  return JSON.parse(text, (_, value) => {
    if (typeof value !== "object" || value === null) return value;
    if (OBJECT in value) return objects[value[OBJECT]];
    if (!(COPY in value)) return value;
    const [source, changes] = value[COPY];
    return copyOf(source, Object.fromEntries(Object.entries(changes).map(([key, item]) => [key, item ?? undefined])));
  });
}

/** The text, then the tokens that it points at. */
export function encode(value: unknown): unknown[] {
  const tokens: unknown[] = [];
  const text = JSON.stringify([value], function (this: Record<string, { resolve?: unknown }>, key, item) {
    // A token's `toJSON` has already replaced `item`.
    return typeof this[key]?.resolve === "function" ? { [OBJECT]: tokens.push(this[key]) - 1 } : item;
  });
  return [text, ...tokens];
}
