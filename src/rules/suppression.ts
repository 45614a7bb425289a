import { nearest, UserError } from "../diagnostics";
import { listRules } from "./registry";
import { isBody, type Resource, referenceTo } from "./resource";
import { quote } from "./value";

/** A decision to live with the findings of one rule. */
export interface Suppression {
  readonly rule: string;
  readonly reason: string;
  /** A construct path or Terraform address. It covers whatever lies inside, and `*` stands for any text. */
  readonly address?: string;
}

/** Refuses anything but a whole suppression of a rule that exists. `origin` names it in messages. */
export function parseSuppression(value: unknown, origin: string): Suppression {
  const refuse = (problem: string): never => {
    throw new UserError(`${origin} ${problem}`);
  };
  if (!isBody(value)) return refuse(`is ${quote(value)}. Write { "rule": "...", "reason": "..." }.`);
  const { rule, reason, address, ...rest } = value;
  const [stray] = Object.keys(rest);
  if (stray !== undefined) refuse(`has the key ${quote(stray)}. The keys are "rule", "reason" and "address".`);
  const ids = listRules().map(({ id }) => id);
  if (typeof rule !== "string" || !ids.includes(rule)) {
    const meant = typeof rule === "string" && nearest(rule, ids);
    const help = meant ? `Did you mean "${meant}"?` : "To see the ids, run: torusform check --list-rules";
    return refuse(
      `${rule === undefined ? "names no rule" : `names the rule ${quote(rule)}, which does not exist`}. ${help}`,
    );
  }
  if (typeof reason !== "string" || !reason.trim()) return refuse(`needs a reason: say why ${rule} does not apply.`);
  if (address === undefined) return { rule, reason };
  if (typeof address === "string" && address) return { rule, reason, address };
  return refuse(`has the address ${quote(address)}. Give a construct path or a Terraform address, or leave it out.`);
}

export function covers({ address: pattern }: Suppression, resource: Resource): boolean {
  if (pattern === undefined) return true;
  const names = [resource.address, resource.constructPath, referenceTo(resource)];
  return names.some((name) => name !== undefined && matches(pattern, name));
}

function matches(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const endsAt = (end: number): boolean => end === name.length || "/.[".includes(name.charAt(end));
  if (!name.startsWith(first)) return false;
  const last = rest.pop();
  if (last === undefined) return endsAt(first.length);

  let from = first.length;
  for (const part of rest) {
    const start = name.indexOf(part, from);
    if (start < 0) return false;
    from = start + part.length;
  }
  for (let start = name.indexOf(last, from); start >= 0; start = name.indexOf(last, start + 1)) {
    if (endsAt(start + last.length)) return true;
  }
  return false;
}
