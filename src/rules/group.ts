import type { Neighbours } from "./neighbours";
import type { Resource } from "./resource";
import type { Report, Rule, RuleInfo } from "./rule";
import type { Value } from "./value";

/** Rules that look at the same kind of thing. */
export interface Group {
  readonly title: string;
  /** The resource types that hold such things. None for every type that has a schema. */
  readonly types: readonly string[];
  readonly rules: readonly RuleInfo[];
  appliesTo(resource: Resource): boolean;
  run(body: Value, neighbours: Neighbours, reporter: (rule: RuleInfo) => Report): void;
}

/** `subjects` finds the things in a resource, such as the pools in a cluster. */
export function group<Subject>(
  types: readonly string[],
  subjects: (body: Value, neighbours: Neighbours) => readonly Subject[],
  title: string,
  rules: readonly Rule<Subject>[],
): Group {
  return {
    title,
    types,
    rules,
    appliesTo: ({ kind, type, members }) =>
      types.length === 0 ? members !== undefined : kind === "resource" && types.includes(type),
    run(body, neighbours, reporter) {
      const written = body.resource.spelling !== "api" && !body.resource.deployed;
      for (const subject of subjects(body, neighbours)) {
        for (const rule of rules) if (written || !rule.writtenOnly) rule.check(subject, reporter(rule));
      }
    },
  };
}
