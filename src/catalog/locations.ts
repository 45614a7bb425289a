const REGION = /^[a-z]+-[a-z]+\d+$/;
// An AI zone, such as us-central1-ai1a, does not end in a single letter.
const ZONE = /^([a-z]+-[a-z]+\d+)-(ai\d+)?[a-z]$/;

export const isRegion = (location: string): boolean => REGION.test(location);
export const isZone = (location: string): boolean => ZONE.test(location);
export const isAiZone = (location: string): boolean => ZONE.exec(location)?.[2] !== undefined;

/** The region of a zone, or the region itself. Undefined for what is spelled like neither. */
export const regionOf = (location: string): string | undefined =>
  isRegion(location) ? location : ZONE.exec(location)?.[1];
