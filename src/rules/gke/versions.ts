const partsOf = (version: string): number[] =>
  (/^\d+(\.\d+){0,2}(-gke\.\d+)?/.exec(version)?.[0].match(/\d+/g) ?? []).map(Number);

/** Whether every release that `version` may stand for is older than `least`. `1.31` and `latest` stand for many. */
export function isBefore(version: string, least: string): boolean {
  const wanted = partsOf(least);
  for (const [index, part] of partsOf(version).entries()) {
    if (part !== wanted[index]) return part < (wanted[index] ?? 0);
  }
  return false;
}
