import { type Group, group } from "./group";
import type { RuleInfo } from "./rule";
import { runtimeRules } from "./runtime-rules";
import { SOURCES } from "./sources";

export const GROUPS: readonly Group[] = [
  group(["google_container_node_pool"], (body) => [body], "Node pools", [
    {
      id: "pool-name-conflict",
      severity: "error",
      summary: "A pool has a name or a name prefix, not both.",
      source: SOURCES.providerPool,
      writtenOnly: true,
      check(pool, report) {
        const [name, prefix] = [pool.get("name"), pool.get("name_prefix")];
        if (name.isSet && prefix.isSet) report(prefix, `${name.name} and ${prefix.name} are both set.`, "Keep one.");
      },
    },
  ]),
];

export interface ListedRule extends RuleInfo {
  /** The heading that it stands under in the docs. */
  readonly subject: string;
  /** The resource types that it applies to. None for a rule that applies to every type. */
  readonly types: readonly string[];
}

const BINDINGS = {
  title: "Bindings",
  types: [],
  rules: [
    ...runtimeRules,
    {
      id: "unknown-key",
      severity: "error",
      summary: "Every key is in the schema.",
      source: SOURCES.providerSchema,
    } as const,
  ],
};

let listed: Map<string, ListedRule> | undefined;

function rulesById(): Map<string, ListedRule> {
  listed ??= new Map(
    [...GROUPS, BINDINGS].flatMap(({ title, types, rules }) =>
      rules.map(({ id, severity, summary, source }) => [id, { id, severity, summary, source, subject: title, types }]),
    ),
  );
  return listed;
}

export const listRules = (): ListedRule[] => [...rulesById().values()];

export function ruleById(id: string): ListedRule {
  const rule = rulesById().get(id);
  if (!rule) throw new Error(`A finding names the rule "${id}", which is not registered.`);
  return rule;
}
