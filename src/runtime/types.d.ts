// What generated declarations share. These classes exist as types only: the runtime builds the real ones.
// biome-ignore-all lint/suspicious/noExplicitAny: the core and the incumbent say `any` in these places.

import type { Construct } from "constructs";
import * as core from "./core-types.js";

export * from "./core-types.js";
export type { Construct };

/** Implemented by a class whose accessors are to show the doc comments of `Struct`. */
export type Documented<Struct> = { [Property in keyof Struct]?: unknown };

/** Turns a struct into the form in which the core writes it. */
export type Mapper<Struct> = (struct?: Struct) => any;

export class Resource extends core.TerraformResource {
  /** Has the engine write the configuration of something that already exists, on the next plan. */
  static generateConfigForImport(
    scope: Construct,
    importToId: string,
    importFromId: string,
    provider?: core.TerraformProvider,
  ): core.ImportableResource;
}

export class DataSource extends core.TerraformDataSource {
  static generateConfigForImport: typeof Resource.generateConfigForImport;
}

export class Provider extends core.TerraformProvider {
  static generateConfigForImport: typeof Resource.generateConfigForImport;
}

export class EphemeralResource extends core.TerraformEphemeralResource {}

declare class Reference<Value> extends core.ComplexObject {
  /** What was configured, as opposed to a reference to what Terraform will find. */
  accessor internalValue: Value | undefined;
}

export class Block<Value> extends Reference<Value> {
  constructor(terraformResource: core.IInterpolatingParent, terraformAttribute: string);
}

export class ListItem<Value> extends Reference<Value> {
  constructor(
    terraformResource: core.IInterpolatingParent,
    terraformAttribute: string,
    complexObjectIndex: number,
    complexObjectIsFromSet: boolean,
  );
}

export class MapEntry<Value> extends Reference<Value> {
  constructor(terraformResource: core.IInterpolatingParent, terraformAttribute: string, complexObjectKey: string);
}

export class ComputedList<Item> extends core.ComplexList {
  get(index: number): Item;
}

export class SettableList<Item, Value> extends ComputedList<Item> {
  /** What was configured, as opposed to a reference to what Terraform will find. */
  internalValue?: Value | core.IResolvable;
}

export class ComputedMap<Entry> extends core.ComplexMap {
  get(key: string): Entry;
}

export class SettableMap<Entry, Value> extends ComputedMap<Entry> {
  /** What was configured, as opposed to a reference to what Terraform will find. */
  internalValue?: Value | core.IResolvable;
}
