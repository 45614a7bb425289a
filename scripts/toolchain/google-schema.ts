import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readProviderSchemas } from "../../src/engine";
import { type ProviderSchema, parseProviderSchemas } from "../../src/schema";
import { cached } from "./cache";
import { toolchainEnvironment } from "./environment";

/** A file that holds what `tofu providers schema -json` prints for a version of the real Google provider. */
export async function googleSchemaFile(version: string): Promise<string> {
  const folder = await cached(join("schemas", `google-${version}`), async (folder) => {
    const env = await toolchainEnvironment([`google@${version}`]);
    const { document } = await readProviderSchemas([{ source: "hashicorp/google", version }], { env });
    await mkdir(folder);
    await writeFile(join(folder, "schema.json"), JSON.stringify(document));
  });
  return join(folder, "schema.json");
}

/** The schema of the real Google provider, descriptions included. */
export async function readGoogleSchema(version: string): Promise<ProviderSchema> {
  const file = await googleSchemaFile(version);
  const [schema] = parseProviderSchemas(JSON.parse(await readFile(file, "utf8")), file);
  if (!schema) throw new Error(`${file} holds no provider`);
  return { ...schema, version };
}
