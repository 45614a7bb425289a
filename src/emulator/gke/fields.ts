type Fields = Readonly<Record<string, unknown>>;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A copy with `value` at a dotted path. */
export function withField<T extends object>(target: T, path: string, value: unknown): T {
  const [key = "", ...rest] = path.split(".");
  return {
    ...target,
    [key]: rest.length > 0 ? withField((target as Fields)[key] ?? {}, rest.join("."), value) : value,
  };
}

export const fieldAt = (source: unknown, path: string): unknown =>
  path.split(".").reduce((at, key) => (isFields(at) ? at[key] : undefined), source);

/** `upper` laid over `lower`, at every depth. An empty text counts as absent, as it does in Google's APIs. */
export function layered<T extends object>(lower: object, upper: T): T {
  const entries = Object.entries(upper).flatMap(([key, value]) => {
    const beneath = (lower as Fields)[key];
    if (value === undefined || (value === "" && beneath !== undefined)) return [];
    return [[key, isFields(beneath) && isFields(value) ? layered(beneath, value) : value]];
  });
  return { ...lower, ...Object.fromEntries(entries) };
}
