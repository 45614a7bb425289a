import * as catalog from "../catalog";
import type * as Rules from "../rules";

let loadedFor: string | undefined;

/** The catalog is read long before the checks run, so the additions in `torusform.json` cannot wait for them. */
export function loadCatalogAdditions(): void {
  if (loadedFor === process.cwd()) return;
  (require("../rules") as typeof Rules).loadConfig();
  loadedFor = process.cwd();
}

/** The shape, hosts, zones and prices of one slice. A wrong request throws, and names the nearest valid ones. */
export function describeSlice(request: catalog.SliceRequest): catalog.SliceInfo {
  loadCatalogAdditions();
  return catalog.describeSlice(request);
}

/** Every slice in the catalog, disputed ones too: oldest generation first, then by size, with defaults first. */
export function listSlices(): catalog.SliceInfo[] {
  loadCatalogAdditions();
  return catalog.listSlices();
}
