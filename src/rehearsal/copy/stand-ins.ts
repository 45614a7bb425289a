import { addressOf, type Block, isOverride } from "../configuration";
import { type Body, bare } from "../json";
import { objectWith, type Path, pathOf } from "./made-up-values";
import { addressLength, referencesIn, replaceReferences, type Steps, targetOf } from "./references";

const nameFor = (address: string): string => `stand_in__${address.replaceAll(".", "__")}`;

export const isStandIn = (address: string): boolean => address.includes("terraform_data.stand_in__");

/** A message of the engine, with each stand-in under the address of what it stands for, as `--stand-in` takes it. */
export const withOriginalNames = (message: string): string =>
  message.replaceAll(/local\.stand_in__((?:data__|ephemeral__)?\w+?__)/g, (_, start) => start.replaceAll("__", "."));

/** `depends_on` and its like, as the references that they are. */
const referencesInList = (list: unknown): Steps[] =>
  [bare(list) ?? []].flat().flatMap((name) => referencesIn(`\${${name}}`));

/**
 * Takes the place of the resources of one module that are left out, so that what refers to them can still be applied.
 * Each becomes a `terraform_data` with just the attributes that are asked of it, and one that nobody asks disappears.
 */
export class StandIns {
  private readonly omitted: ReadonlyMap<string, Block>;
  private readonly locals: ReadonlyMap<string, unknown>;
  private readonly applied: ReadonlySet<string>;
  private readonly asked = new Map<string, Map<string, Path>>();
  private readonly usedLocals = new Set<string>();

  /** `givenFor` has values that take precedence over a resource's own arguments. */
  constructor(
    kept: readonly Block[],
    omitted: readonly Block[],
    private readonly givenFor: (address: string) => Body,
  ) {
    this.omitted = new Map(omitted.map((block) => [addressOf(block), block]));
    this.applied = new Set(kept.filter(({ kind }) => ["resource", "data", "module"].includes(kind)).map(addressOf));
    const locals = kept.filter(({ kind }) => kind === "locals").sort((a, b) => +isOverride(a) - +isOverride(b));
    this.locals = new Map(
      locals.flatMap(({ body }) => Object.entries(body).map(([name, value]) => [`local.${name}`, value])),
    );
  }

  /** The value with its references turned to the stand-ins. Whatever it needs is noted for `blocks`. */
  redirect<T>(value: T): T {
    return replaceReferences(value, (steps) => {
      const address = targetOf(steps);
      if (this.locals.has(address)) this.usedLocals.add(address);
      const { body } = this.omitted.get(address) ?? {};
      if (!body) return undefined;
      const rest = steps.slice(addressLength(steps));
      const isInstance = ("count" in body || "for_each" in body) && /^(\[|\.[\d*])/.test(rest[0] ?? "");
      const path = pathOf(rest.slice(isInstance ? 1 : 0));
      this.asked.set(address, (this.asked.get(address) ?? new Map()).set(JSON.stringify(path), path));
      return { length: addressLength(steps), text: `local.${nameFor(address)}` };
    });
  }

  /** Whether a value rests on something that is left out. */
  isNeededBy(value: unknown): boolean {
    return [...this.reach(referencesIn(value))].some((address) => this.omitted.has(address));
  }

  /** A `depends_on` in which each resource that is left out gives way to those that it would have waited for. */
  dependencies(list: unknown): string[] {
    return referencesInList(list).flatMap((steps) =>
      this.omitted.has(targetOf(steps))
        ? [...this.reach([steps])].filter((address) => this.applied.has(address))
        : [steps.join("")],
    );
  }

  /** A `replace_triggered_by` without what is left out. */
  triggers(list: unknown): unknown[] {
    return [bare(list)]
      .flat()
      .filter((name) => !referencesInList(name).some((steps) => this.omitted.has(targetOf(steps))));
  }

  /** The stand-ins and the locals that redirected values need, and those that these need in turn. */
  blocks(): Omit<Block, "file">[] {
    const needs = (): number => [...this.asked.values()].reduce((sum, paths) => sum + paths.size, this.usedLocals.size);
    for (;;) {
      const before = needs();
      const locals = [...this.usedLocals].map((name) => [
        name.slice("local.".length),
        this.redirect(this.locals.get(name)),
      ]);
      const standIns = [...this.asked.keys()].flatMap((address) => this.standInFor(address));
      if (needs() === before) return [{ kind: "locals", labels: [], body: Object.fromEntries(locals) }, ...standIns];
    }
  }

  private standInFor(address: string): Omit<Block, "file">[] {
    const { labels: [type = ""] = [], body = {} } = this.omitted.get(address) ?? {};
    const { count, for_each } = body;
    const input = objectWith(type, [...(this.asked.get(address)?.values() ?? [])], {
      ...body,
      ...this.givenFor(address),
    });
    const name = nameFor(address);
    const holder = `terraform_data.${name}`;
    const value =
      count !== undefined
        ? `${holder}[*].input`
        : for_each
          ? `{ for key, one in ${holder} : key => one.input }`
          : `${holder}.input`;
    return [
      { kind: "resource", labels: ["terraform_data", name], body: this.redirect({ count, for_each, input }) },
      { kind: "locals", labels: [], body: { [name]: `\${${value}}` } },
    ];
  }

  /** What references lead to, directly or by way of locals and of what is left out. */
  private reach(references: readonly Steps[]): Set<string> {
    const reached = new Set(references.map(targetOf));
    for (const address of reached) {
      const body = this.omitted.get(address)?.body;
      const further = [...referencesIn(body ?? this.locals.get(address)), ...referencesInList(body?.depends_on)];
      for (const steps of further) reached.add(targetOf(steps));
    }
    return reached;
  }
}
