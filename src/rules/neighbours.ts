import { type Resource, referenceTo, Unknown } from "./resource";
import type { Value } from "./value";

/** The resources that are checked together, for the rules that span several. */
export class Neighbours {
  private readonly byReference = new Map<string, Value>();
  private readonly byType = new Map<string, Value[]>();
  private readonly byName = new Map<string, Value[]>();

  add(body: Value): void {
    const { resource } = body;
    this.byReference.set(referenceTo(resource), body);
    if (resource.kind === "data") return;
    append(this.byType, resource.type, body);
    const name = body.get("name").string;
    if (name !== undefined) append(this.byName, `${resource.type} ${name}`, body);
  }

  all(type: string): readonly Value[] {
    return this.byType.get(type) ?? [];
  }

  /** The managed resources that `pointer` may mean: by reference, by name, or by a path that ends in the name. */
  find(type: string, pointer: Value): readonly Value[] {
    if (pointer.raw instanceof Unknown) {
      const target = this.byReference.get(pointer.raw.resource ?? "");
      return target?.resource.type === type && target.resource.kind === "resource" ? [target] : [];
    }
    return this.byName.get(`${type} ${lastSegment(pointer.string ?? "")}`) ?? [];
  }

  /** The configuration of the provider that manages a resource. */
  providerOf({ values }: Resource): Value | undefined {
    const [type = "", alias] = String(values.provider ?? "google").match(/[\w-]+/g) ?? [];
    return this.all(type).find(({ resource }) => (resource.values.alias ?? undefined) === alias);
  }
}

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (lists.get(key)?.push(item) === undefined) lists.set(key, [item]);
}
