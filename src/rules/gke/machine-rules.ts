import {
  bootDiskTypesOf,
  gpu,
  gpuMachineType,
  gpuMachineTypes,
  isTpuMachineType,
  layoutsOf,
  machineFamilies,
  machineFamilyOf,
  parseAccelerator,
  tpuMachineType,
  tpuMachineTypes,
} from "../../catalog";
import { counted, nearest } from "../../diagnostics";
import { isWritten } from "../group";
import type { Rule } from "../rule";
import { SOURCES } from "../sources";
import type { Value } from "../value";
import { IF_NEWER, oneOf } from "../wording";
import { isPositive, type Pool } from "./pool";
import { hasTpus } from "./slice";

const SMALLEST_DISK_GB = 10;
const KMS_KEY = /^(.*\/)?projects\/[^/]+\/locations\/[^/]+\/keyRings\/[^/]+\/cryptoKeys\/[^/]+/;

const namesOf = (things: readonly { name: string }[]): string[] => things.map(({ name }) => name);

/** What to write in place of an accelerator's name. Undefined if the text is no such name. */
function machineForAccelerator(text: string): string | undefined {
  const model = gpu(text);
  if (model) return `Use ${model.machineTypes[0]?.name ?? "an N1 machine type with that guest accelerator"}.`;
  const slice = parseAccelerator(text);
  if (!slice) return undefined;
  const [layout] = slice.topology ? layoutsOf(slice.generation, slice.topology) : [];
  if (!layout) return `To see the machine types, run: torusform slices ${slice.generation.name}`;
  const { machineType, hosts } = layout;
  return `Use ${machineType.name}${hosts > 1 ? ` with the topology ${slice.topology} and ${hosts} nodes` : ""}.`;
}

/** The likeliest machine type, "" if there is none, and undefined if the name gives no cause for doubt. */
function doubtAbout(name: string): string | undefined {
  if (isTpuMachineType(name)) return nearest(name, namesOf(tpuMachineTypes())) ?? "";
  const family = machineFamilyOf(name);
  if (!family) {
    const lower = name.toLowerCase();
    if (lower !== name && machineFamilyOf(lower)) return lower;
    const [prefix = "", ...rest] = name.split("-");
    const known = nearest(name, namesOf([...tpuMachineTypes(), ...gpuMachineTypes()]));
    const near = namesOf(machineFamilies()).find((other) => other === prefix.slice(0, -1));
    return known ?? (near ? [near, ...rest].join("-") : "");
  }
  // The catalog lists every size only for the families that come with GPUs.
  const siblings = namesOf(gpuMachineTypes()).filter((other) => other.startsWith(`${family.name}-`));
  return siblings.length === 0 || name.includes("-custom-") ? undefined : (nearest(name, siblings) ?? "");
}

const localSsds = (config: Value): [ephemeral: Value, raw: Value] => [
  config.get("ephemeral_storage_local_ssd_config").get("local_ssd_count"),
  config.get("local_nvme_ssd_block_config").get("local_ssd_count"),
];

export const machineRules: readonly Rule<Pool>[] = [
  {
    id: "machine-type",
    severity: "error",
    summary: "The machine type is not the name of an accelerator. One that the catalog lacks is a warning.",
    source: SOURCES.planTpus,
    check({ machine }, report) {
      const name = machine.string;
      if (name === undefined || gpuMachineType(name)) return;
      const tpus = tpuMachineType(name);
      if (tpus?.documented) return;
      if (tpus) {
        return report(
          machine,
          `Google's tools know ${name}, but its GKE pages do not.`,
          "Make sure that your project has been given it.",
          "warning",
        );
      }
      const instead = machineForAccelerator(name);
      if (instead)
        return report(machine, `${machine.shown} is an accelerator type, and GKE takes a machine type here.`, instead);
      const meant = doubtAbout(name);
      if (meant === undefined) return;
      report(
        machine,
        `${machine.shown} is not a machine type that the catalog knows.`,
        `${meant && `Did you mean "${meant}"? `}${IF_NEWER}`,
        "warning",
      );
    },
  },
  {
    id: "machine-zone",
    severity: "warning",
    summary: "An E2 pool, which is the default, is not in `us-central2-b`. That zone has no such machines.",
    source: SOURCES.missingMachineReport,
    check({ machine, machineType, zones }, report) {
      if (!machineType?.startsWith("e2-") || !zones.some(({ name }) => name === "us-central2-b")) return;
      const message = `us-central2-b has no E2 machines, and the pool has ${machineType}${machine.isAbsent ? " by default" : ""}.`;
      report(machine, message, `Set ${machine.place} to another family, such as n2-standard-2.`);
    },
  },
  {
    id: "boot-disk-type",
    severity: "error",
    summary: "The machine type boots from the disk type. Outside v6e and TPU7x this is a warning.",
    source: SOURCES.planTpus,
    check(pool, report) {
      const { config, machineType = "" } = pool;
      for (const type of [config.get("disk_type"), config.get("boot_disk").get("disk_type")]) {
        const allowed = type.string === undefined ? undefined : bootDiskTypesOf(machineType);
        if (!allowed || allowed.includes(type.string as string)) continue;
        const isSure = hasTpus(pool) && allowed.every((name) => name.startsWith("hyperdisk"));
        report(
          type,
          `${machineType} boots from ${oneOf(allowed)}, and not from ${type.shown}.`,
          `Write "${allowed[0]}", or leave ${type.name} out.`,
          isSure ? undefined : "warning",
        );
      }
    },
  },
  {
    id: "boot-disk-size",
    severity: "error",
    summary: `A boot disk has at least ${SMALLEST_DISK_GB} GB.`,
    source: SOURCES.providerNodeConfig,
    check({ config }, report) {
      for (const size of [config.get("disk_size_gb"), config.get("boot_disk").get("size_gb")]) {
        const gb = size.number ?? SMALLEST_DISK_GB;
        if (gb >= SMALLEST_DISK_GB || (gb === 0 && !isWritten(size))) continue;
        report(
          size,
          `A boot disk has at least ${SMALLEST_DISK_GB} GB; you asked for ${gb}.`,
          `Set ${size.name} to ${SMALLEST_DISK_GB} or more. The default is 100.`,
        );
      }
    },
  },
  {
    id: "boot-disk-key",
    severity: "error",
    summary: "The boot disk's KMS key is given by its full path.",
    source: SOURCES.gkeApi,
    check({ config }, report) {
      const key = config.get("boot_disk_kms_key");
      if (key.string === undefined || KMS_KEY.test(key.string)) return;
      report(
        key,
        `${key.shown} is not the path of a KMS key.`,
        "Write projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY.",
      );
    },
  },
  {
    id: "local-ssd-use",
    severity: "warning",
    summary: "Local SSDs serve as ephemeral storage or as raw block devices, not both.",
    source: SOURCES.clusterToolkit,
    check({ config }, report) {
      const [ephemeral, raw] = localSsds(config);
      if (!isPositive(ephemeral) || !isPositive(raw)) return;
      report(
        raw,
        "Local SSDs are asked for both as ephemeral storage and as raw block devices.",
        `Keep ${ephemeral.parent?.name} or ${raw.parent?.name}.`,
      );
    },
  },
  {
    id: "local-ssd-count",
    severity: "warning",
    summary: "A machine type that comes with local SSDs has exactly that many.",
    source: SOURCES.autoscaler,
    check({ config, machineType = "" }, report) {
      const bundled = gpuMachineType(machineType)?.localSsds;
      if (bundled === undefined) return;
      for (const count of localSsds(config)) {
        if (!isPositive(count) || count.number === bundled) continue;
        report(
          count,
          `${machineType} comes with ${counted(bundled, "local SSD")}; you asked for ${count.number}.`,
          `Set ${count.name} to ${bundled}.`,
        );
      }
    },
  },
];
