import { UserError } from "../diagnostics";
import type { CheckResult } from "./check";
import { listRules } from "./registry";
import { type Body, isBody } from "./resource";
import { parseSuppression, type Suppression } from "./suppression";

// What `suppress()` silenced at synth is written into the stack's comment, so that `torusform check` agrees with synth.
const VERSION = 1;

interface Overridable {
  addOverride?(path: string, value: unknown): void;
}

export function recordSuppressions(stack: object, suppressed: CheckResult["suppressed"]): void {
  if (suppressed.length === 0) return;
  const entries = new Map(
    suppressed.map(({ rule, address, reason }) => [`${rule} ${address}`, { rule, address, reason }]),
  );
  (stack as Overridable).addOverride?.("//.torusform", { version: VERSION, suppress: [...entries.values()] });
}

/** The suppressions in the top level of a synthesized file. */
export function recordedSuppressions(root: Body, file: string): Suppression[] {
  const record = isBody(root["//"]) ? root["//"].torusform : undefined;
  if (!isBody(record)) return [];
  if (record.version !== VERSION || !Array.isArray(record.suppress)) {
    throw new UserError(
      `${file} has suppressions that this release cannot read. Update torusform, or synthesize again.`,
    );
  }
  // A later release may have written rules that this one lacks.
  const ids = new Set<unknown>(listRules().map(({ id }) => id));
  return record.suppress
    .filter((entry) => ids.has(entry?.rule))
    .map((entry) => parseSuppression(entry, `${file}: a suppression`));
}
