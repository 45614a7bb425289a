import { hclToJson } from "../inputs";
import { type Body, bare, bodiesIn, isBody, mapTexts } from "./json";

/** The parser forgets that `%%{` was escaped, so a character for private use stands for the `%%` meanwhile. */
const PERCENTS = "\uE000";

/**
 * HCL as JSON that the engine reads to the same effect. The parser writes every expression as a template; the
 * meta-arguments that must not be one, such as `depends_on`, are made bare where they are used.
 */
export async function hclAsJson(path: string, text: string): Promise<Body> {
  const parsed = await hclToJson(path, text.replaceAll("%%{", `${PERCENTS}{`));
  const { variable, ...rest } = mapTexts(parsed, (value) => value.replaceAll(`${PERCENTS}{`, "%%{"));
  const variables = Object.entries(variable ?? {}).map(([name, blocks]) => [
    name,
    bodiesIn(blocks).map(variableAsJson),
  ]);
  return { ...(withBareIterators(rest) as Body), variable: Object.fromEntries(variables) };
}

/** In JSON a default is no template, so nothing in it is escaped. */
const variableAsJson = (body: Body): Body => ({
  ...body,
  type: bare(body.type),
  default: mapTexts(body.default, (text) => text.replaceAll(/([$%])\1\{/g, "$1{")),
});

function withBareIterators(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withBareIterators);
  if (!isBody(value)) return value;
  const isDynamic = "for_each" in value && "content" in value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      isDynamic && key === "iterator" ? bare(item) : withBareIterators(item),
    ]),
  );
}
