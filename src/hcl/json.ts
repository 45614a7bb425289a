import { type MemberNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import { UserError } from "../diagnostics";
import { MAX_DEPTH } from "./syntax";

export type Property = readonly [name: string, value: Json];

/** A value in a JSON file. Unlike `JSON.parse`, it keeps its place, every digit, and repeated keys in their order. */
export class Json {
  private constructor(
    private readonly file: { readonly name: string; readonly text: string },
    private readonly node: ValueNode,
    /** Such as `resource.google_tpu_node.a.labels`. */
    readonly path = "",
    private readonly depth = 0,
  ) {
    if (depth > MAX_DEPTH) throw tooDeep(file.name);
  }

  static parse(text: string, name: string): Json {
    try {
      return new Json({ name, text }, parse(text).body);
    } catch (error) {
      throw error instanceof RangeError
        ? tooDeep(name)
        : new UserError(`${name} is not JSON: ${(error as Error).message}`);
    }
  }

  get type(): ValueNode["type"] {
    return this.node.type;
  }

  /** As it is written in the file. */
  get source(): string {
    return this.file.text.slice(this.node.loc.start.offset, this.node.loc.end.offset);
  }

  get string(): string | undefined {
    return this.node.type === "String" ? this.node.value : undefined;
  }

  get elements(): Json[] {
    const elements = this.node.type === "Array" ? this.node.elements : [];
    return elements.map(({ value }, index) => this.child(value, `${this.path}[${index}]`));
  }

  /** Of an object, or of an array of objects, which spells the same body or labels. Null has none. */
  get properties(): Property[] {
    if (this.type === "Null") return [];
    return (this.type === "Array" ? this.elements : [this]).flatMap((object) => {
      if (object.node.type !== "Object") return object.refuse(`is ${object.excerpt}, where an object belongs`);
      return object.node.members.map((member): Property => {
        const name = nameOf(member);
        return [name, object.child(member.value, object.path ? `${object.path}.${name}` : name)];
      });
    });
  }

  /** The value of each property that has this name. */
  all(name: string): Json[] {
    return this.properties.filter(([key]) => key === name).map(([, value]) => value);
  }

  get excerpt(): string {
    const text = this.source.slice(0, 200).replaceAll(/\s+/g, " ");
    return text.length > 60 ? `${text.slice(0, 60)}...` : text;
  }

  get place(): string {
    const { line, column } = this.node.loc.start;
    return `${this.file.name}:${line}:${column}`;
  }

  refuse(problem: string): never {
    throw new UserError(`${this.place}: ${this.path || "the file's content"} ${problem}.`);
  }

  private child(node: ValueNode, path: string): Json {
    return new Json(this.file, node, path, this.depth + 1);
  }
}

const nameOf = ({ name }: MemberNode): string => (name.type === "String" ? name.value : name.name);

const tooDeep = (name: string) => new UserError(`${name} is nested more than ${MAX_DEPTH} levels deep.`);
