import { BINDING, type Element } from "./element";
import type { FinalValues } from "./final-values";
import type { Problem } from "./problems";

/** Where an element may speak of itself. */
const EXEMPT = new Set(["lifecycle", "provisioner", "connection"]);

/** The start of a reference, just after `${` or as an argument. A mention in prose does not match. */
const REFERENCE = /(?:\$\{|[([])((?:data\.|ephemeral\.)?\w+\.[\w-]+)[.[]/g;

function addressOf(element: Element): string {
  const { kind } = element[BINDING];
  return `${kind === "resource" ? "" : `${kind}.`}${element.terraformResourceType}.${element.friendlyUniqueId}`;
}

/** Finds elements whose values come back round to themselves, such as `pool.name = pool.name + "-2"`. */
export function referenceCycles(elements: ReadonlyMap<Element, FinalValues>): Map<Element, Problem> {
  const byAddress = new Map(Array.from(elements.keys(), (element) => [addressOf(element), element]));
  function* references(element: Element): Generator<[attribute: string, target: Element]> {
    for (const [attribute, text] of elements.get(element)?.expressions ?? []) {
      for (const [, address] of EXEMPT.has(attribute) ? [] : text.matchAll(REFERENCE)) {
        const target = byAddress.get(address as string);
        if (target) yield [attribute, target];
      }
    }
  }

  const cycles = new Map<Element, Problem>();
  const seen = new Set<Element>();
  for (const start of elements.keys()) {
    if (seen.has(start)) continue;
    // A stack of our own, since a chain of references can be longer than the call stack is deep.
    const trail = new Map([[start, references(start)]]);
    const stack = [start];
    for (let element = stack.at(-1); element; element = stack.at(-1)) {
      seen.add(element);
      const step = trail.get(element)?.next().value;
      if (!step) {
        trail.delete(stack.pop() as Element);
        continue;
      }
      const [attribute, target] = step;
      if (trail.has(target)) {
        const through = [element, ...stack.slice(stack.indexOf(target))].map(({ node }) => node.path);
        const path = [element[BINDING].shape.named(attribute)?.property ?? attribute];
        cycles.set(element, { kind: "reference-cycle", path, through });
      } else if (!seen.has(target)) {
        trail.set(target, references(target));
        stack.push(target);
      }
    }
  }
  return cycles;
}
