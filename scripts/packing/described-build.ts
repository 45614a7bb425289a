// The build of a release. `pack` runs it in a copy of the checkout.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../src/diagnostics";
import {
  GOOGLE_VERSIONS,
  type GoogleLine,
  type ProviderSchema,
  printStoredSchema,
  storedSchemaPath,
} from "../../src/schema";
import { build } from "../build";
import { root } from "../root";
import { script } from "../script";
import { readGoogleSchema } from "../toolchain";
import { bundledLicenses } from "./licenses";

/** The real provider's schema, which must differ from the stored one only by its descriptions. */
async function describedSchema(line: GoogleLine): Promise<ProviderSchema> {
  const schema = await readGoogleSchema(GOOGLE_VERSIONS[line]);
  if (printStoredSchema(schema) === readFileSync(storedSchemaPath(line), "utf8")) return schema;
  throw new UserError(`schemas/ does not match hashicorp/google ${schema.version}. Run: npm run schemas`);
}

script(async () => {
  const schemas = { 6: await describedSchema(6), 7: await describedSchema(7) };
  await build((line) => schemas[line]);
  writeFileSync(join(root, "dist", "THIRD-PARTY-LICENSES"), await bundledLicenses());
});
