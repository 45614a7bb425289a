import type { Collection, Member } from "../../schema";
import { companions, coreTypeName, coreWrapper, isSettable, visibleCollections } from "../../schema";

/** Generated declarations import the runtime's types under this name. */
export const RESOLVABLE = "t.IResolvable";

export const wrap = (element: string, collections: readonly Collection[]): string =>
  collections.reduceRight((inner, collection) => {
    if (collection === "map") return `{ [key: string]: ${inner} }`;
    return inner.includes("|") ? `(${inner})[]` : `${inner}[]`;
  }, element);

/** Types whose tokens pass for plain values, so that they need no `IResolvable` beside them. */
const ENCODABLE = /^(string|number)(List|Map)?$|^(boolean|any)Map$/;

function elementType({ element, allowed }: Member): string {
  if (element === "bool") return `boolean | ${RESOLVABLE}`;
  if (element === "dynamic") return "any";
  // `string & {}` accepts any string without swallowing the literals that editors complete.
  return allowed ? `${allowed.map((value) => JSON.stringify(value)).join(" | ")} | (string & {})` : element;
}

/** What users may write for a member. `struct` is the interface of a grouping. */
export function inputType(member: Member, struct?: string): string {
  const collections = visibleCollections(member);
  const type = wrap(struct ?? elementType(member), collections);
  const encodable = !struct && ENCODABLE.test(coreTypeName(member));
  return collections.length === 0 || encodable ? type : `${type} | ${RESOLVABLE}`;
}

/** What a member's getter gives. */
export function outputType(member: Member, struct?: string): string {
  if (struct) {
    const { collections, reference } = companions(struct, member);
    return collections[0] ?? reference;
  }
  if (isSettable(member)) return inputType(member);
  const wrapper = coreWrapper(member);
  if (wrapper) return `t.${wrapper}`;
  return /^(string|number)(List)?$/.test(coreTypeName(member)) ? inputType(member) : RESOLVABLE;
}
