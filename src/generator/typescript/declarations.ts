import type { EntityKind, Member, MemberNames } from "../../schema";
import { companions, isSettable, isSingle, memberName, memberNames, visibleCollections } from "../../schema";
import type { Bindings, FunctionsModule, Module, Struct } from "../bindings";
import { isKeyword } from "../keywords";
import { providerPage } from "../links";
import { docComment } from "./doc-comment";
import { inputType, outputType, RESOLVABLE, wrap } from "./type-expressions";

// A root import makes the compiler parse every module, so each member gets as few declarations as will keep it a real
// accessor or method, and whatever all classes share is in the runtime's generic base classes.

const BASES: Record<EntityKind, { readonly base: string; readonly config: string }> = {
  resource: { base: "t.Resource", config: " extends t.TerraformMetaArguments" },
  data: { base: "t.DataSource", config: " extends t.TerraformMetaArguments" },
  ephemeral: { base: "t.EphemeralResource", config: " extends t.TerraformEphemeralMetaArguments" },
  provider: { base: "t.Provider", config: "" },
};

/** Makes a class nominal: one that happens to have the same members cannot stand in for it. */
const BRAND = "private _;\n";

const braces = (body: string): string => (body ? `{\n${body}}\n` : "{}\n");

/** The declarations of one module. `sibling` gives the import path of another. */
export function printDeclarations(bindings: Bindings, module: Module, sibling: (folder: string) => string): string {
  const { entity, className, configName, structs } = module;
  const isProvider = entity.kind === "provider";
  const page = providerPage(bindings.schema, entity);
  const structOf = (member: Member): string | undefined => structs.get(member)?.name;

  /** A block that is not in a list takes a token, though its interface does not say so. */
  const takesToken = (member: Member): boolean =>
    isSettable(member) && (!isSingle(member) || member.collections.length === 0);

  function property({ member, property }: MemberNames): string {
    const link = page && !member.description ? `${page}#${member.name}` : undefined;
    const type = inputType(member, structOf(member));
    return `${docComment({ ...member, link })}readonly ${property}${member.required ? "" : "?"}: ${type};\n`;
  }

  function accessors({ member, property, input, reset, put }: MemberNames): string {
    const struct = structOf(member);
    if (!isSettable(member)) return `${docComment(member)}get ${property}(): ${outputType(member, struct)};\n`;

    const type = inputType(member, struct);
    const tag = docComment({ deprecated: member.deprecated });
    const isReference = struct && !isProvider;
    const held = isReference && member.collections.length === 0 ? `${type} | ${RESOLVABLE}` : type;
    return [
      isReference
        ? `${tag}get ${property}(): ${outputType(member, struct)};\n${tag}${put}(value: ${type}): void;\n`
        : `${tag}accessor ${property}: ${type}${isProvider ? " | undefined" : ""};\n`,
      member.required ? "" : `${reset}(): void;\n`,
      `get ${input}(): ${held} | undefined;\n`,
    ].join("");
  }

  const settable = (names: MemberNames[]): MemberNames[] => names.filter(({ member }) => isSettable(member));
  const interfaceBody = (names: MemberNames[]): string => braces(settable(names).map(property).join(""));
  /** An accessor shows the doc comment of the interface's property, so that the text is stored once. */
  const sharingDocs = (names: MemberNames[], source: string): string =>
    settable(names).length ? ` implements t.Documented<${source}>` : "";

  function struct({ name, member }: Struct): string {
    const names = memberNames(member.members ?? []);
    const { toTerraform, toHclTerraform, reference, collections } = companions(name, member);
    const value = takesToken(member) ? `${name} | ${RESOLVABLE}` : name;
    const alsoReference = isSingle(member) && member.collections.length > 0 && !isProvider;
    const mapper = `t.Mapper<${alsoReference ? `${reference} | ${name}` : value}>`;
    const data = `export interface ${name} ${interfaceBody(names)}export const ${toTerraform}: ${mapper}, ${toHclTerraform}: ${mapper};\n`;
    if (isProvider) return data;

    const kinds = visibleCollections(member);
    const base = kinds.length === 0 ? "Block" : kinds.at(-1) === "map" ? "MapEntry" : "ListItem";
    const collection = (type: string, depth: number): string => {
      const inner = collections[depth + 1] ?? reference;
      const held = isSettable(member) ? `, ${wrap(name, kinds.slice(depth))}` : "";
      const base = `${isSettable(member) ? "Settable" : "Computed"}${kinds[depth] === "map" ? "Map" : "List"}`;
      return `export class ${type} extends t.${base}<${inner}${held}> {}\n`;
    };
    const body = braces(BRAND + names.map(accessors).join(""));
    const header = `export class ${reference} extends t.${base}<${value}>${sharingDocs(names, name)}`;
    return `${data}${header} ${body}${collections.map(collection).join("")}`;
  }

  const names = memberNames(entity.members);
  const { base, config } = BASES[entity.kind];
  const functions = isProvider && !names.some((n) => n.property === "functions") ? bindings.functions : undefined;
  return [
    functions ? `import type { ${functions.className} } from "${sibling(functions.folder)}";\n` : "",
    `export interface ${configName}${config} ${interfaceBody(names)}`,
    ...Array.from(structs.values(), struct),
    docComment({ description: entity.description ?? `\`${entity.type}\``, link: page, deprecated: entity.deprecated }),
    `export class ${className} extends ${base}${sharingDocs(names, configName)} {\n${BRAND}`,
    `static readonly tfResourceType = "${entity.type}";\n`,
    `constructor(scope: t.Construct, id: string, config${entity.members.some((m) => m.required) ? "" : "?"}: ${configName});\n`,
    functions
      ? `/** The provider's own functions. They need cdktn. */\nget functions(): ${functions.className};\n`
      : "",
    ...names.map(accessors),
    "}\n",
  ].join("");
}

export function printFunctionDeclarations({ className, functions }: FunctionsModule): string {
  const typeOf = (member: Member): string => inputType(member, member.members && "{ [key: string]: any }");
  const methods = functions.map(({ name, parameters, variadic, result, description }) => {
    const list = parameters.map((parameter, index) => {
      const repeats = variadic && index === parameters.length - 1;
      const word = memberName(parameter.name);
      const label = isKeyword(word) ? `${word}Value` : word;
      return `${label}: ${wrap(typeOf(parameter), repeats ? ["list"] : [])}`;
    });
    const returned = result.members ? RESOLVABLE : typeOf(result);
    return `${docComment({ description })}${memberName(name)}(${list.join(", ")}): ${returned};\n`;
  });
  return `export class ${className} {\n${BRAND}constructor(providerLocalName: string);\n${methods.join("")}}\n`;
}
