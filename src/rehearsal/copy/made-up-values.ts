import { type Body, isBody } from "../json";

/** Attribute names and list indexes. */
export type Path = readonly (string | number)[];

const WORD = "stand-in";

/** What a whole object is most often asked for, when no reference says. */
const USUAL_ATTRIBUTES = ["id", "name", "email", "self_link"];

/** The path that the steps of a reference spell, as far as it is known before apply. */
export function pathOf(steps: readonly string[]): Path {
  const path = steps.map((step) => {
    const [, index, name] = /^[.[](?:(\d+|\*)\]?|"([^"$]*)"\])$/.exec(step) ?? [];
    return index ? Number(index) || 0 : (name ?? (step.startsWith(".") ? step.slice(1) : undefined));
  });
  const unknown = path.indexOf(undefined);
  return (unknown < 0 ? path : path.slice(0, unknown)) as Path;
}

/** A value that only the real resource would have had, in a form that the rules accept where it is commonly used. */
function madeUp(type: string, attribute: unknown, { account_id, name }: Body): unknown {
  if (attribute === "email") return `${account_id ?? WORD}@${WORD}.iam.gserviceaccount.com`;
  if (attribute === "number") return "123456789012";
  if (type === "google_kms_crypto_key" && attribute === "id")
    return `projects/${WORD}/locations/global/keyRings/${WORD}/cryptoKeys/${WORD}`;
  return (attribute === "id" && name) || WORD;
}

/** An object that has each of `paths`: with the value that `known` has there, or else a made-up one. */
export function objectWith(type: string, paths: readonly Path[], known: Body): Body {
  function valueWith(rest: readonly Path[], value: unknown, key: unknown): unknown {
    const deeper = rest.filter((path) => path.length > 0);
    if (value !== undefined && deeper.length < rest.length) return value;
    if (deeper.length === 0) return madeUp(type, key, known);
    // A block is an object in some configurations and a list of one in others.
    const items = [value].flat();
    const indexes = deeper.map(([step]) => step).filter((step) => typeof step === "number");
    if (indexes.length > 0) {
      const tails = deeper.map((path) => path.slice(1));
      return Array.from({ length: Math.min(Math.max(...indexes), 100) + 1 }, (_, index) =>
        valueWith(tails, items[index], key),
      );
    }
    const names = new Set(deeper.map(([step]) => `${step}`));
    const tailsOf = (name: string) => deeper.filter(([step]) => step === name).map((path) => path.slice(1));
    const fields = new Map(Object.entries(isBody(items[0]) ? items[0] : {}));
    return Object.fromEntries([...names].map((name) => [name, valueWith(tailsOf(name), fields.get(name), name)]));
  }
  const wanted = paths.flatMap((path) => (path.length > 0 ? [path] : USUAL_ATTRIBUTES.map((name) => [name])));
  return valueWith(wanted, known, undefined) as Body;
}
