import { isSettable, type Member, memberName, memberNames, type ProviderFunction } from "../../schema";

const KEYWORDS = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is
  lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

/**
 * As jsii does, this starts from the TypeScript name and not from Terraform's. So `hugepage_size_2m` comes back as
 * `hugepage_size2_m`.
 */
function snakeCase(camel: string): string {
  const name = camel
    .replaceAll(/(?<![A-Z])([KMG])iB(?![a-z])/g, "$1ib")
    .replaceAll(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_")
    .toLowerCase();
  return KEYWORDS.has(name) ? `${name}_` : name;
}

// Names recur across a provider's modules, and spelling each anew would double the time of a build.
const spelled = new Map<string, string>();

export function pythonName(camel: string): string {
  if (!spelled.has(camel)) spelled.set(camel, snakeCase(camel));
  return spelled.get(camel) as string;
}

/** `google_beta` for the provider `google-beta`. */
export const pythonPackageName = (provider: string): string => pythonName(provider.toLowerCase().replaceAll("-", "_"));

/** One name in both languages. */
export type Spellings = readonly [python: string, typescript: string];

/** What a class calls one member, and the accessors that go with it. */
export interface PythonMember {
  readonly member: Member;
  readonly property: Spellings;
  readonly input: Spellings;
  readonly reset: Spellings;
  readonly put: Spellings;
}

/** Gives names of which no two are alike, as two TypeScript names may be in snake_case. */
export function distinctNames(taken = new Set<string>()): (camel: string) => Spellings {
  return (camel) => {
    let name = pythonName(camel);
    while (taken.has(name)) name += "_";
    taken.add(name);
    return [name, camel];
  };
}

const named = new WeakMap<readonly Member[], readonly PythonMember[]>();

/** Names for all the members of one class. Required ones come first, as they do in every signature. */
export function pythonMembers(members: readonly Member[]): readonly PythonMember[] {
  if (!named.has(members)) named.set(members, nameMembers(members));
  return named.get(members) as readonly PythonMember[];
}

function nameMembers(members: readonly Member[]): PythonMember[] {
  const spell = distinctNames();
  return memberNames(members)
    .map((names) => ({ names, property: spell(names.property) }))
    .map(({ names: { member, input, reset, put }, property }) => ({
      member,
      property,
      input: spell(input),
      reset: spell(reset),
      put: spell(put),
    }))
    .sort((a, b) => Number(b.member.required) - Number(a.member.required) || byName(a.property[1], b.property[1]));
}

const byName = new Intl.Collator("en").compare;

/** A constructor's first two parameters give way to the attributes called `scope` and `id`. */
export function constructParameters(members: readonly Member[]): [scope: string, id: string] {
  const settable = pythonMembers(members).filter(({ member }) => isSettable(member));
  const spell = distinctNames(new Set(settable.map(({ property }) => property[0])));
  return [spell("scope")[0], spell("id")[0]];
}

export function functionParameters({ parameters }: ProviderFunction): string[] {
  const spell = distinctNames();
  return parameters.map(({ name }) => spell(memberName(name))[0]);
}
