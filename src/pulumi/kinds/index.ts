import type { Kind } from "./kind";
import { nodeKind } from "./node";
import { queuedResourceKind } from "./queued-resource";

export type { Kind };

export const KINDS: readonly Kind[] = [nodeKind, queuedResourceKind];
