// The SDK, which runs in the user's program. Pulumi falls back to TypeScript 3.8 in a project that has no compiler of
// its own, so the declarations under sdk/ keep to that version's syntax.
import * as enums from "./sdk/enums";
import { registerClasses } from "./sdk/references";

export { config } from "./sdk/config";
export * from "./sdk/enums";
export type { tpu as inputTypes } from "./sdk/input-types";
export * from "./sdk/lookups";
export * from "./sdk/node";
export type { tpu as outputTypes } from "./sdk/output-types";
export * from "./sdk/provider";
export * from "./sdk/queued-resource";
export { enums };

registerClasses();
