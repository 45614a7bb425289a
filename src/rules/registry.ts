import { cloudTpuGroups } from "./cloud-tpu/groups";
import { gkeGroups } from "./gke/groups";
import type { Group } from "./group";
import type { RuleInfo } from "./rule";
import { runtimeRules } from "./runtime-rules";
import { schemaGroup } from "./schema-rules";

/** The schema comes last, since it yields to a rule that has more to say of the same value. */
export const GROUPS: readonly Group[] = [...gkeGroups, ...cloudTpuGroups, schemaGroup];

export interface ListedRule extends RuleInfo {
  /** The heading that it stands under in the docs. */
  readonly subject: string;
  /** The resource types that it applies to. None for a rule that applies to every type. */
  readonly types: readonly string[];
}

const BINDINGS = { title: "Bindings", types: [], rules: runtimeRules };

let listed: Map<string, ListedRule> | undefined;

function rulesById(): Map<string, ListedRule> {
  listed ??= new Map(
    [...GROUPS.flatMap(({ types, sections }) => sections.map((each) => ({ ...each, types }))), BINDINGS].flatMap(
      ({ title, types, rules }) =>
        rules.map(({ id, severity, summary, source }) => [
          id,
          { id, severity, summary, source, subject: title, types },
        ]),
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
