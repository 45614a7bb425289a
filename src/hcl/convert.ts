import { nearest } from "../diagnostics";
import type { Member } from "../schema";
import { arrange } from "./arrange";
import type { Json } from "./json";
import { type BlockType, own, TOP_LEVEL } from "./language";
import { printFile } from "./print-body";
import { BUILT_IN, type Providers, type Requirement } from "./providers";
import { type Body, type Item, isIdentifier } from "./syntax";
import { type Reading, toExpression } from "./values";

/** A property that could be a block or an argument, and that no schema describes. */
export interface Guess {
  readonly provider: Requirement;
  readonly path: string;
}

export interface Conversion {
  readonly text: string;
  readonly guesses: readonly Guess[];
}

/** The part of a body that a provider defines. */
interface Scope {
  readonly provider: Requirement;
  readonly members: readonly Member[] | undefined;
}

const COMMENT = "//";

/** The HCL that means the same as a file of Terraform JSON. */
export function convert(file: Json, providers: Providers): Conversion {
  const converter = new Converter(providers);
  return { text: printFile(converter.file(file)), guesses: converter.guesses };
}

class Converter {
  readonly guesses: Guess[] = [];

  constructor(private readonly providers: Providers) {}

  file(json: Json): Body {
    const known = Object.keys(TOP_LEVEL);
    const items = json.properties.flatMap(([name, value]) => {
      if (name === COMMENT) return comment(value);
      const type = own(TOP_LEVEL, name);
      if (type) return this.blocks(name, value, type);
      const meant = nearest(name, known);
      return value.refuse(
        `is not a block of a Terraform configuration. ${meant ? `Write "${meant}"` : `Those are ${known.join(", ")}`}`,
      );
    });
    return arrange(items, { first: known });
  }

  /** `around` holds the labels and the body of the block that these are in. */
  private blocks(name: string, json: Json, type: BlockType, around?: Instance): Item[] {
    return instances(json, type.labels ?? 0).map((instance) => {
      const scope = this.scope(type, instance.labels.length > 0 ? instance : (around ?? instance));
      return { kind: "block", name, labels: instance.labels, body: this.body(instance, type, scope) };
    });
  }

  private scope({ entity }: BlockType, { labels: [type = ""], content }: Instance): Scope | undefined {
    if (!entity) return undefined;
    const chosen = content.all("provider")[0]?.string?.match(/[\w-]+/)?.[0];
    const provider = this.providers.requirement(entity === "provider" ? type : (chosen ?? type.replace(/_.*/s, "")));
    if (provider.source === BUILT_IN) return undefined;
    return { provider, members: entity === "action" ? undefined : this.providers.members(provider, entity, type) };
  }

  private body(instance: Instance, type: BlockType, scope?: Scope): Body {
    const assigned = new Set<string>();
    const items = instance.content.properties.flatMap(([name, value]) => {
      const made = this.property(name, value, instance, type, scope);
      if (made.some((item) => item.kind === "attribute")) {
        if (assigned.has(name)) value.refuse("is given twice. Remove one");
        assigned.add(name);
      }
      return made;
    });
    return arrange(items, type);
  }

  private property(name: string, value: Json, instance: Instance, type: BlockType, scope?: Scope): Item[] {
    if (name === COMMENT) return comment(value);
    const block = own(type.blocks, name);
    if (block) return this.blocks(name, value, block, instance);
    const reading = own(type.arguments, name);
    if (reading || !scope) return attribute(name, value, reading ?? type.others);
    if (name === "dynamic") return this.dynamicBlocks(value, scope);
    // The escaping block holds the provider's arguments that share a name with a meta-argument.
    if (name === "_" && type.entity) return this.providerBlocks(name, value, 0, scope);

    const member = scope.members?.find((member) => member.name === name);
    if (!member) return this.undescribed(name, value, scope);
    if (member.element !== "block") return attribute(name, value);
    return this.providerBlocks(name, value, member.collections[0] === "map" ? 1 : 0, within(scope, name));
  }

  private providerBlocks(name: string, json: Json, labelCount: number, scope: Scope): Item[] {
    return instances(json, labelCount).map((instance) => ({
      kind: "block",
      name,
      labels: instance.labels,
      body: this.body(instance, {}, scope),
    }));
  }

  private dynamicBlocks(json: Json, scope: Scope): Item[] {
    return instances(json, 1).map(({ labels, content }) => {
      const items = content.properties.flatMap(([name, value]) => {
        if (name === COMMENT) return comment(value);
        if (name === "content") return this.providerBlocks(name, value, 0, within(scope, labels[0]));
        return attribute(name, value, name === "iterator" ? "reference" : "template");
      });
      return {
        kind: "block",
        name: "dynamic",
        labels,
        body: arrange(items, { first: ["for_each", "iterator", "labels"] }),
      };
    });
  }

  /** Null means "not set" for a block and an argument alike, and only objects and lists of them can be blocks. */
  private undescribed(name: string, value: Json, scope: Scope): Item[] {
    if (value.type === "Null") return [];
    const objects = value.type === "Array" ? value.elements : [value];
    const couldBeBlock = (json: Json) =>
      json.type === "Object" && json.properties.every(([key]) => key === COMMENT || isIdentifier(key));
    if (!isIdentifier(name) || !objects.every(couldBeBlock)) return attribute(name, value);

    this.guesses.push({ provider: scope.provider, path: value.path });
    const entries = value.type === "Object" ? value.properties : [];
    const isMap = entries.length > 0 && entries.every(([, entry]) => entry.type === "String");
    const asArgument = objects.length === 0 || (isMap && name !== "timeouts");
    return [
      {
        kind: "comment",
        text: `TODO: no schema describes ${name}; it may be ${asArgument ? "a block" : "an argument"}.`,
      },
      ...(asArgument ? attribute(name, value) : this.providerBlocks(name, value, 0, within(scope, name))),
    ];
  }
}

const within = ({ provider, members }: Scope, name: string | undefined): Scope => ({
  provider,
  members: members?.find((member) => member.name === name)?.members,
});

/** One block. */
interface Instance {
  readonly labels: readonly string[];
  readonly content: Json;
}

/** Each label is one level of objects, and any level may be an array. */
function instances(json: Json, labelCount: number, labels: readonly string[] = []): Instance[] {
  if (labels.length < labelCount) {
    return json.properties.flatMap(([label, value]) => instances(value, labelCount, [...labels, label]));
  }
  if (json.string?.includes("${")) {
    json.refuse(`is a block, which cannot be given the expression ${json.excerpt}. Use a dynamic block`);
  }
  const contents = json.type === "Array" ? json.elements : json.type === "Null" ? [] : [json];
  return contents.map((content) => ({ labels, content }));
}

function attribute(name: string, value: Json, reading: Reading = "template"): Item[] {
  if (!isIdentifier(name)) value.refuse('is not a name that HCL can hold. Use letters, digits, "_" and "-"');
  return [{ kind: "attribute", name, value: toExpression(value, reading) }];
}

function comment(json: Json): Item[] {
  // The cores' own records describe a construct tree that the HCL leaves behind.
  if (json.type === "Object" && json.all("metadata").length > 0) return [];
  if (json.type === "Array") return json.elements.flatMap(comment);
  return [{ kind: "comment", text: json.string ?? json.source }];
}
