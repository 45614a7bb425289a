export interface AllowedValues {
  readonly allowed: readonly string[];
  readonly closed: boolean;
}

/** The Google provider prints this list from the same data as the validator of the attribute. */
const VALIDATED = /Possible values: \[("[^"\]]*"(?:, "[^"\]]*")*)\]/;

const INTRODUCTION =
  /(?:possible|valid|allowed|accepted|acceptable|supported) (?:values|options)(?: are| include)?:?\s+/i;
const WORD = /(?:(["'`])[\w./-]+\1|[A-Z][A-Z\d_]+\b)/.source;
const RUN = new RegExp(`^${WORD}(?:(?:,? (?:and|or)\\s|,\\s*|\\s+)${WORD.replace("1", "2")})+`);
const BULLET = /^\s*[*-] ["'`]?([A-Z][A-Z\d_]+)\b/gm;

/** The values that a description lists, if it lists any. */
export function allowedValues(description: string): AllowedValues | undefined {
  const validated = VALIDATED.exec(description)?.[1];
  if (validated) return { allowed: validated.slice(1, -1).split('", "'), closed: true };

  const introduction = INTRODUCTION.exec(description);
  if (!introduction) return undefined;
  const rest = description.slice(introduction.index + introduction[0].length);
  const words = /^[*-] /.test(rest)
    ? Array.from(rest.matchAll(BULLET), (bullet) => bullet[1] as string)
    : (RUN.exec(rest)?.[0].match(new RegExp(WORD, "g")) ?? []).map((word) => word.replaceAll(/["'`]/g, ""));
  return words.length > 1 ? { allowed: [...new Set(words)], closed: false } : undefined;
}
