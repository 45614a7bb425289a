import { createHash } from "node:crypto";

/** Sixteen hexadecimal digits that change with the value, for etags and fingerprints. */
export const fingerprintOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

/** Twelve digits, always the same for a project. */
export const projectNumberOf = (project: string): string =>
  /^\d+$/.test(project) ? project : `${1e11 + (Number.parseInt(fingerprintOf(project).slice(0, 10), 16) % 9e11)}`;
