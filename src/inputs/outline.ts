import type { Step } from "../rules";

/** Where the blocks, attributes and keys of a file begin. Neither parser gives values with their lines. */
export interface Outline {
  readonly line: number;
  readonly children: ReadonlyMap<string, readonly Outline[]>;
  /** The elements, if it is an array in JSON. */
  readonly items?: readonly Outline[];
}

const named = (nodes: readonly Outline[], name: string): Outline[] =>
  nodes.flatMap(({ children }) => children.get(name) ?? []);

/** The line of what a path leads to, or of the last thing on the way that is written. */
export function lineIn(root: Outline, path: readonly Step[]): number {
  let nodes = [root];
  for (const step of path) {
    if (typeof step === "number") {
      const item = nodes.flatMap((node) => node.items ?? node)[step];
      if (item) nodes = [item];
      continue;
    }
    const name = typeof step === "string" ? step : step.key;
    const found = [...named(nodes, name), ...named(named(named(nodes, "dynamic"), name), "content")];
    if (found.length === 0) break;
    nodes = found;
  }
  return (nodes[0] as Outline).line;
}
