import type { IConstruct } from "constructs";
import type { Finding } from "../diagnostics";
import type * as Rules from "../rules";
import { core } from "./core";
import type { TerraformStack } from "./core-types";
import { BINDING, type Element, isElement } from "./element";
import { type FinalValues, finalValues } from "./final-values";
import { report } from "./problems";
import { referenceCycles } from "./reference-cycles";

/** Loaded when a stack is checked, and not by an import of the bindings. */
const rules = (): typeof Rules => require("../rules");

const WATCHED = Symbol.for("torusform.watched");

/** Set by the Python package, whose users write snake_case. */
const LANGUAGE = Symbol.for("torusform.language");

/** Has the stack of an element checked at synth. Validations run after aspects, so they see the final values. */
export function watchStack(element: Element): void {
  const stack = element.node.scopes.findLast((scope) => core().TerraformStack.isStack(scope));
  if (!stack || WATCHED in stack) return;
  Object.defineProperty(stack, WATCHED, { value: true });
  stack.node.addValidation({ validate: () => validate(stack as TerraformStack) });
}

function resourcesOf(stack: TerraformStack): Rules.Resource[] {
  const { suppressionsOf } = rules();
  const spelling = Reflect.get(globalThis, LANGUAGE) === "python" ? "python" : "typescript";
  const spell = (property: string): string =>
    spelling === "python" ? property.replaceAll(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`) : property;

  const elements = new Map<Element, FinalValues>();
  for (const construct of stack.node.findAll()) {
    const values = isElement(construct) && construct.cdktfStack === stack && finalValues(construct);
    if (values) elements.set(construct as Element, values);
  }
  for (const [element, cycle] of referenceCycles(elements)) elements.get(element)?.problems.push(cycle);

  return Array.from(elements, ([element, { body, problems }]) => ({
    kind: element[BINDING].kind,
    type: element.terraformResourceType,
    name: element.friendlyUniqueId,
    address: element.node.path,
    values: body,
    members: element[BINDING].shape.members,
    spelling,
    suppressions: suppressionsOf(element),
    findings: problems.map((problem) => report(problem, spell)),
  }));
}

const review = (stack: TerraformStack): Rules.Review => rules().reviewStack(resourcesOf(stack), { stack });

const watchedStacks = (scope: IConstruct): TerraformStack[] =>
  scope.node.findAll().filter((construct): construct is TerraformStack => WATCHED in construct);

/** Runs a stack's aspects, for which the core has no public call but this. */
function applyAspects(stack: TerraformStack): void {
  core().Testing.synth(Object.assign(Object.create(stack), { toTerraform: () => ({}) }));
}

function validate(stack: TerraformStack): string[] {
  if (rules().checkMode(stack) === "off") return [];
  const { text, failed } = review(stack);
  if (failed) {
    // Synth stops here, so this is the only chance to speak of the stacks that it has not reached.
    const stacks = watchedStacks(stack.node.root);
    const later = stacks.slice(stacks.indexOf(stack) + 1);
    later.forEach(applyAspects);
    return [[text, ...later.map((other) => review(other).text)].filter(Boolean).join("\n")];
  }
  if (text) {
    core().Annotations.of(stack).addWarning(text);
    // The core's CLI sets this, and prints annotations itself. Nothing does under plain `node`.
    if (!process.env.CDKTF_OUTDIR) console.warn(text);
  }
  return [];
}

/** The findings for an app, a stack or any construct in one, notes included, whatever `TORUSFORM_CHECKS` says. */
export function findingsOf(scope: IConstruct): Finding[] {
  const enclosing = scope.node.scopes.findLast((construct): construct is TerraformStack => WATCHED in construct);
  const { path } = scope.node;
  return [...new Set([...(enclosing ? [enclosing] : []), ...watchedStacks(scope)])]
    .flatMap((stack) => {
      applyAspects(stack);
      return rules().stackFindings(resourcesOf(stack));
    })
    .filter(({ address }) => path === "" || address === path || address.startsWith(`${path}/`));
}
