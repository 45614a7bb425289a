import { invalid } from "../api-error";

// The emulator does not know GKE's releases. It takes any version, and makes up a late patch for one given in part.
const USUAL_MINOR = 35;
const LATE_PATCH = 20;
const BUILD = 9_000_000;

/** The full version for what a request says: nothing, `latest`, `1.33`, `1.33.5` or `1.33.5-gke.100`. `-` is `usual`. */
export function resolveVersion(wanted: string | undefined, usual = `1.${USUAL_MINOR}`): string {
  const version = !wanted || wanted === "-" || wanted === "latest" ? usual : wanted;
  const [, minor, patch = LATE_PATCH, build = BUILD] =
    /^(\d+\.\d+)(?:\.(\d+)(?:-gke\.(\d+))?|\.)?$/.exec(version) ?? [];
  if (!minor) throw invalid(`Version ${JSON.stringify(wanted)} is invalid. Use latest, 1.33 or 1.33.5-gke.1080000.`);
  return `${minor}.${patch}-gke.${build}`;
}

export function serverConfig(): object {
  const validVersions = [0, 1, 2].map((age) => resolveVersion(`1.${USUAL_MINOR - age}`));
  const [defaultVersion] = validVersions;
  return {
    defaultClusterVersion: defaultVersion,
    validMasterVersions: validVersions,
    validNodeVersions: validVersions,
    defaultImageType: "COS_CONTAINERD",
    validImageTypes: ["COS_CONTAINERD", "UBUNTU_CONTAINERD", "WINDOWS_LTSC_CONTAINERD"],
    channels: ["RAPID", "REGULAR", "STABLE", "EXTENDED"].map((channel) => ({ channel, defaultVersion, validVersions })),
  };
}
