import { UserError } from "../diagnostics";
import type { NodePoolOverrides } from "./overrides";
import { checkKnown, choice, wholeNumber } from "./props";

interface Scalable {
  /** Lets GKE scale the pool between zero, or `min`, and its full size. Without it the pool is always at full size. */
  readonly autoscale?: boolean | { readonly min: number };
  readonly maxRunHours?: never;
}

interface OnDemandOrSpot extends Scalable {
  /** How the machines are obtained. The default is `on-demand`, or `reservation` if one is named. */
  readonly capacity?: "on-demand" | "spot";
  readonly reservation?: never;
}

interface Reserved extends Scalable {
  readonly capacity?: "reservation";
  /** The name of a specific reservation, or `projects/P/reservations/R` for a shared one. */
  readonly reservation: string;
}

interface ReservedIfNamed extends Scalable {
  readonly capacity?: undefined;
  readonly reservation?: string | undefined;
}

interface Scheduled {
  /** These two always scale from zero. With `queued`, all nodes of a ProvisioningRequest arrive together. */
  readonly capacity: "flex-start" | "queued";
  /** How long a node runs, up to the default of 168 (seven days). */
  readonly maxRunHours?: number;
  readonly autoscale?: true;
  readonly reservation?: never;
}

export type CapacityProps = OnDemandOrSpot | Reserved | ReservedIfNamed | Scheduled;

const CAPACITIES = ["on-demand", "spot", "reservation", "flex-start", "queued"] as const;
export type Capacity = (typeof CAPACITIES)[number];

const MOST_RUN_HOURS = 7 * 24;

export const usesFlexStart = (capacity: Capacity): boolean => capacity === "flex-start" || capacity === "queued";

/** Repeats at run time what the types say, for JavaScript and Python. */
export function capacityOf({ capacity: given, reservation, maxRunHours }: CapacityProps): Capacity {
  const capacity = choice("capacity", given ?? (reservation === undefined ? "on-demand" : "reservation"), CAPACITIES);
  if (capacity === "reservation" && (typeof reservation !== "string" || reservation === ""))
    throw new UserError('capacity "reservation" needs the name of one, such as reservation: "my-reservation".');
  if (capacity !== "reservation" && reservation !== undefined)
    throw new UserError(`capacity "${capacity}" does not go with a reservation. Leave out one of the two.`);
  if (maxRunHours === undefined) return capacity;
  checkKnown("maxRunHours", maxRunHours);
  if (!usesFlexStart(capacity))
    throw new UserError(`maxRunHours needs capacity "flex-start" or "queued", not "${capacity}".`);
  if (typeof maxRunHours !== "number" || !(maxRunHours > 0 && maxRunHours <= MOST_RUN_HOURS))
    throw new UserError(
      `maxRunHours is ${JSON.stringify(maxRunHours)}; it must be above 0 and at most ${MOST_RUN_HOURS}.`,
    );
  return capacity;
}

/** The settings that Google requires beside each kind of capacity. */
export function capacitySettings(
  capacity: Capacity,
  { reservation = "", maxRunHours }: CapacityProps,
): NodePoolOverrides {
  switch (capacity) {
    case "on-demand":
      return {};
    case "spot":
      return { nodeConfig: { spot: true } };
    case "reservation":
      return {
        nodeConfig: {
          reservationAffinity: {
            consumeReservationType: "SPECIFIC_RESERVATION",
            key: "compute.googleapis.com/reservation-name",
            values: [reservation],
          },
        },
      };
    case "flex-start":
    case "queued":
      return {
        nodeConfig: {
          flexStart: true,
          maxRunDuration: maxRunHours === undefined ? undefined : `${Math.ceil(maxRunHours * 3600)}s`,
          reservationAffinity: { consumeReservationType: "NO_RESERVATION" },
        },
        management: { autoRepair: false },
        queuedProvisioning: capacity === "queued" ? { enabled: true } : undefined,
      };
  }
}

/** A number of slices or nodes: fixed at `max`, unless there is a `min`. */
export interface Size {
  readonly min?: number;
  readonly max: number;
}

export function sizeOf(capacity: Capacity, { autoscale }: CapacityProps, max: number): Size {
  checkKnown("autoscale", autoscale);
  if (usesFlexStart(capacity) && autoscale !== undefined && autoscale !== true)
    throw new UserError(`capacity "${capacity}" always scales from zero. Leave out autoscale.`);
  const scaling = autoscale ?? usesFlexStart(capacity);
  if (scaling === false) return { max };
  if (max === 0) throw new UserError("A pool that autoscales needs a full size of at least 1.");
  if (scaling === true) return { min: 0, max };
  if (typeof scaling !== "object" || Object.keys(scaling).join() !== "min")
    throw new UserError(
      `autoscale is ${JSON.stringify(scaling)}; it must be true, false or an object such as { min: 1 }. ` +
        "The full size is the maximum.",
    );
  return { min: wholeNumber("autoscale.min", scaling.min, max), max };
}

/** Always the per-zone limits: GKE refuses the total ones on a multi-host pool. */
export function sizeSettings({ min, max }: Size): NodePoolOverrides {
  if (min === undefined) return { nodeCount: max };
  return {
    initialNodeCount: min,
    autoscaling: { minNodeCount: min, maxNodeCount: max, locationPolicy: "ANY" },
    // The provider would replace the pool whenever the minimum changed.
    lifecycle: { ignoreChanges: ["initial_node_count"] },
  };
}
