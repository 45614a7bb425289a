import { basename } from "node:path";
import { nearest, UserError } from "../diagnostics";
import {
  type Body,
  type CheckOptions,
  isBody,
  type Resource,
  recordedSuppressions,
  referenceTo,
  type Step,
} from "../rules";
import { blocksIn, type Document, labelled } from "./document";
import { providersOf } from "./providers";
import { schemaFor } from "./schemas";

/** Resources that are checked together. */
export interface Unit extends CheckOptions {
  readonly resources: readonly Resource[];
}

const TOP_LEVEL =
  "terraform provider resource data ephemeral variable locals output module moved import removed check action".split(
    " ",
  );
const OVERRIDE = /(^|_)override\.(tf|tofu)(\.json)?$/;

interface Block extends Pick<Resource, "kind" | "type" | "name" | "values"> {
  /** The files that have a say in it, the last word first. */
  readonly origins: readonly { readonly document: Document; readonly values: Body }[];
}

/** The top level of a configuration. Refuses whatever else a file may hold, and says what that seems to be. */
function rootsOf({ file, content }: Document): Body[] {
  const refuse = (what: string): never => {
    throw new UserError(`${file} is neither a Terraform configuration nor a plan: ${what}.`);
  };
  const roots = [content].flat();
  if (!roots.every(isBody)) return refuse("its top level is not an object");
  const keys = labelled(roots).map(([key]) => key);
  if (keys.includes("terraform_version") || keys.includes("format_version")) {
    refuse(
      keys.includes("provider_schemas")
        ? "it is a provider's schema"
        : "it is state. Save a plan with plan -out=PLAN, then give: tofu show -json PLAN",
    );
  }
  // Terraform gains kinds of block now and then, so only a file with no known kind or a misspelt one is refused.
  const strays = keys.filter((key) => !TOP_LEVEL.includes(key));
  const stray =
    strays.length === keys.length ? strays[0] : strays.find((key) => nearest(key, ["resource", "provider"]));
  if (stray !== undefined) refuse(`it has ${JSON.stringify(stray)} where "resource", "provider" and the like belong`);
  return roots;
}

function blocksOf(document: Document, roots: readonly Body[]): Block[] {
  const objects = (value: unknown, path: readonly string[], expected: string): unknown => {
    if ([value].flat().every((each) => each === null || isBody(each))) return value;
    throw new UserError(`${document.file}:${document.lineOf(path)}: ${path.join(".")} must be ${expected}.`);
  };
  const block = (kind: Block["kind"], type: string, name: string, values: Body): Block => ({
    kind,
    type,
    name,
    values,
    origins: [{ document, values }],
  });

  return roots.flatMap((root) => [
    ...labelled(root.provider).flatMap(([type, bodies]) =>
      blocksIn(bodies).map((body) => block("provider", type, String(body.alias ?? type), body)),
    ),
    ...(["resource", "data", "ephemeral"] as const).flatMap((kind) =>
      labelled(objects(root[kind] ?? null, [kind], "blocks with a type and a name")).flatMap(([type, named]) =>
        labelled(objects(named, [kind, type], "blocks with a name")).flatMap(([name, bodies]) =>
          blocksIn(objects(bodies, [kind, type, name], "a block, under a type and a name")).map((body) =>
            block(kind, type, name, body),
          ),
        ),
      ),
    ),
  ]);
}

/** As in Terraform, an argument or a kind of nested block in an override file replaces the original whole. */
function overridden(blocks: readonly Block[], overrides: readonly Block[]): readonly Block[] {
  if (overrides.length === 0) return blocks;
  const byReference = new Map(blocks.map((block) => [referenceTo(block), block]));
  for (const override of overrides) {
    const base = byReference.get(referenceTo(override));
    if (!base) continue;
    const replaced = new Set([
      ...Object.keys(override.values),
      ...labelled(override.values.dynamic).map(([name]) => name),
    ]);
    const kept = <Entry extends [string, unknown]>(entries: Entry[]) =>
      Object.fromEntries(entries.filter(([name]) => !replaced.has(name)));
    const dynamic = [kept(labelled(base.values.dynamic)), ...blocksIn(override.values.dynamic)];
    const values = { ...kept(Object.entries(base.values)), ...override.values, dynamic };
    byReference.set(referenceTo(base), { ...base, values, origins: [...override.origins, ...base.origins] });
  }
  return [...byReference.values()];
}

/** One module: the configuration files of a folder. `folder` is where its lock file would be. */
export function readConfiguration(documents: readonly Document[], folder: string | undefined): Unit {
  const isOverride = ({ file }: Document): boolean => OVERRIDE.test(basename(file));
  const files = documents
    .toSorted((a, b) => Number(isOverride(a)) - Number(isOverride(b)))
    .map((document) => ({ document, roots: rootsOf(document) }));
  const roots = files.flatMap((file) => file.roots);
  const providerNamed = providersOf(roots, folder);
  const blocks = (wanted: boolean): Block[] =>
    files.flatMap(({ document, roots }) => (isOverride(document) === wanted ? blocksOf(document, roots) : []));

  const resources = overridden(blocks(false), blocks(true)).map(({ origins, ...block }): Resource => {
    const { kind, type, name, values } = block;
    const localName =
      kind === "provider" ? type : (/[\w-]+/.exec(String(values.provider ?? ""))?.[0] ?? type.split("_")[0] ?? "");
    const constructPath = blocksIn(blocksIn(values["//"])[0]?.metadata)[0]?.path;
    const labels = kind === "provider" ? [kind, type] : [kind, type, name];
    return {
      ...block,
      ...schemaFor(providerNamed(localName), kind, kind === "provider" ? "google" : type),
      address: kind === "provider" ? `provider.${type}${values.alias ? `.${name}` : ""}` : referenceTo(block),
      constructPath: typeof constructPath === "string" ? constructPath : undefined,
      locate(path: readonly Step[]) {
        const { document } =
          origins.find((origin) => String(path[0]) in origin.values) ?? (origins.at(-1) as Block["origins"][0]);
        return { file: document.file, line: document.lineOf([...labels, ...path]) };
      },
    };
  });
  return {
    resources,
    locals: Object.fromEntries(roots.flatMap((root) => labelled(root.locals))),
    suppressions: files.flatMap(({ document, roots }) =>
      roots.flatMap((root) => recordedSuppressions(root, document.file)),
    ),
  };
}
