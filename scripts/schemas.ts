// Rewrites schemas/ from the real providers, at the versions that GOOGLE_VERSIONS names.
import { writeFile } from "node:fs/promises";
import { GOOGLE_VERSIONS, type GoogleLine, printStoredSchema, storedSchemaPath } from "../src/schema";
import { script } from "./script";
import { readGoogleSchema } from "./toolchain";

script(async () => {
  for (const [line, version] of Object.entries(GOOGLE_VERSIONS)) {
    const path = storedSchemaPath(Number(line) as GoogleLine);
    await writeFile(path, printStoredSchema(await readGoogleSchema(version)));
    console.log(`Wrote ${path} from hashicorp/google ${version}`);
  }
});
