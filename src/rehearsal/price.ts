import {
  chipsOf,
  hostsOn,
  hourlyPrice,
  parseAccelerator,
  type Rate,
  type TpuGeneration,
  tpuGeneration,
  tpuMachineType,
} from "../catalog";
import type { EmulatedResource } from "../emulator";

type Resources = Readonly<Record<string, EmulatedResource>>;

/** The TPUs of one node, or of one pool in one zone. */
interface Holding {
  readonly generation: TpuGeneration;
  readonly location: string;
  /** Of one slice. */
  readonly hosts: number;
  readonly chips: number;
  /** Once the autoscaler has grown it to its limit. */
  readonly mostChips: number;
  /** Spot capacity has no list price. */
  readonly rate: Rate | undefined;
}

function holdingOfNode(name: string, node: EmulatedResource): Holding[] {
  const { generation, chips = 0 } = parseAccelerator(node.acceleratorType) ?? {};
  const rate = node.schedulingConfig?.spot || node.schedulingConfig?.preemptible ? undefined : "onDemand";
  return generation
    ? [
        {
          generation,
          location: name.split("/")[3] ?? "",
          hosts: node.networkEndpoints.length,
          chips,
          mostChips: chips,
          rate,
        },
      ]
    : [];
}

function holdingsOfPool(pool: EmulatedResource, resources: Resources): Holding[] {
  const { config, autoscaling, placementPolicy, locations, instanceGroupUrls } = pool;
  const machine = tpuMachineType(config.machineType);
  const generation = machine && tpuGeneration(machine.generation);
  if (!generation) return [];
  const topology = placementPolicy?.tpuTopology ?? "";
  const hosts = chipsOf(topology) ? (hostsOn(machine, topology) ?? 1) : 1;
  const limit = autoscaling?.enabled
    ? autoscaling.maxNodeCount || (autoscaling.totalMaxNodeCount ?? 0) / locations.length
    : 0;
  const rate = config.spot || config.preemptible ? undefined : config.flexStart ? "flexStart" : "onDemand";
  return (instanceGroupUrls as string[]).map((url, index) => {
    const size = resources[url.slice(url.indexOf("projects/"))]?.targetSize ?? 0;
    const [chips, mostChips] = [size * machine.chips, Math.max(size, limit) * machine.chips];
    return { generation, location: locations[index], hosts, chips, mostChips, rate };
  });
}

const dollars = (amount: number): string => amount.toLocaleString("en-US", { style: "currency", currency: "USD" });

/** A sentence on what the TPUs among `resources` would cost. */
export function describePrice(resources: Resources): string {
  const holdings = Object.entries(resources).flatMap(([name, resource]) => {
    const collection = name.split("/").at(-2);
    return collection === "nodes"
      ? holdingOfNode(name, resource)
      : collection === "nodePools"
        ? holdingsOfPool(resource, resources)
        : [];
  });
  const priceOf = (holding: Holding, chips: number) =>
    holding.rate && hourlyPrice(holding.generation, { ...holding, chips }, holding.rate);
  const sum = (of: (holding: Holding) => number | undefined): number =>
    holdings.reduce((total, holding) => total + (of(holding) ?? 0), 0);
  const [chips, mostChips] = [sum((it) => it.chips), Math.round(sum((it) => it.mostChips))];
  if (mostChips === 0) return "It has no TPUs, and other machines are not priced.";
  const unpriced = Math.round(sum((it) => (priceOf(it, 1) === undefined ? it.mostChips : 0)));
  if (unpriced === mostChips)
    return `Its ${mostChips} TPU chips have no list price: they are Spot, or in a region without one.`;
  return [
    `List price: ${dollars(sum((it) => priceOf(it, it.chips)))} an hour for ${chips} TPU chips`,
    mostChips > chips ? `, and ${dollars(sum((it) => priceOf(it, it.mostChips)))} for ${mostChips} when scaled up` : "",
    unpriced > 0 ? `. Of these, ${unpriced} are Spot or have no list price, and are not counted` : "",
    ". Other machines are not priced.",
  ].join("");
}
