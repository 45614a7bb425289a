import type { Rule } from "../rule";
import { SOURCES } from "../sources";
import { checkSeconds } from "./durations";
import { isCompact } from "./placement-rules";
import { type Pool, reservationType } from "./pool";
import { hasTpus } from "./slice";
import { flexStartOf, queueOf } from "./waiting-rules";

const SEVEN_DAYS = 604_800;
const RESERVATION_KEY = "compute.googleapis.com/reservation-name";
const COMPACT_WITH_FLEX_START = /^(a3-ultragpu|a4x?|h4d)-/;

export const capacityRules: readonly Rule<Pool>[] = [
  {
    id: "spot-with-preemptible",
    severity: "warning",
    summary: "Nodes are Spot or preemptible, not both.",
    source: SOURCES.gkeApi,
    check({ config }, report) {
      const [spot, preemptible] = [config.get("spot"), config.get("preemptible")];
      if (!spot.boolean || !preemptible.boolean) return;
      report(
        preemptible,
        `${spot.name} and ${preemptible.name} are both on, and a node has one provisioning model.`,
        `Keep ${spot.name}, which is the newer of the two.`,
      );
    },
  },
  {
    id: "spot-with-reservation",
    severity: "warning",
    summary: "Spot nodes name no reservation.",
    source: SOURCES.clusterToolkit,
    check(pool, report) {
      const spot = pool.config.get("spot");
      if (reservationType(pool).string !== "SPECIFIC_RESERVATION" || !spot.boolean) return;
      report(
        spot,
        "The pool asks for Spot nodes and for a specific reservation.",
        `Turn off ${spot.name} to use the reservation.`,
      );
    },
  },
  {
    id: "reservation-name",
    severity: "error",
    summary: `A specific reservation has the key \`${RESERVATION_KEY}\` and a name.`,
    source: SOURCES.gkeApi,
    check(pool, report) {
      if (reservationType(pool).string !== "SPECIFIC_RESERVATION") return;
      const affinity = pool.config.get("reservation_affinity");
      const [key, values] = [affinity.get("key"), affinity.get("values")];
      if (!key.isUnknown && key.string !== RESERVATION_KEY) {
        report(
          key,
          `A specific reservation is found by the key ${RESERVATION_KEY}, and the pool has ${key.isAbsent ? "none" : key.shown}.`,
          `Set ${key.name} to "${RESERVATION_KEY}".`,
        );
      }
      if (values.isAbsent)
        report(
          values,
          "The pool asks for a specific reservation and names none.",
          `Put the reservation's name in ${values.name}.`,
        );
    },
  },
  {
    id: "reservation-unused-name",
    severity: "warning",
    summary: "Only a specific reservation has a key and values.",
    source: SOURCES.clusterToolkit,
    check(pool, report) {
      const type = reservationType(pool);
      if (type.string !== "NO_RESERVATION" && type.string !== "ANY_RESERVATION") return;
      const affinity = pool.config.get("reservation_affinity");
      const stray = [affinity.get("values"), affinity.get("key")].find((value) => value.isSet);
      if (stray)
        report(
          stray,
          `${type.shown} takes no ${stray.name}.`,
          'Use "SPECIFIC_RESERVATION", or remove the key and the values.',
        );
    },
  },
  {
    id: "max-run-duration",
    severity: "error",
    summary: "The longest run is written in seconds, and on flex-start is at most seven days.",
    source: SOURCES.flexStart,
    check({ config }, report) {
      const duration = config.get("max_run_duration");
      if ((checkSeconds(duration, report) ?? 0) <= SEVEN_DAYS || !config.get("flex_start").boolean) return;
      report(
        duration,
        `A flex-start node runs for at most seven days; you asked for ${duration.shown}.`,
        `Use "${SEVEN_DAYS}s" or less.`,
      );
    },
  },
  {
    id: "compact-while-waiting",
    severity: "warning",
    summary:
      "Compact placement goes with queued provisioning only on TPUs, and with flex-start also on A3 Ultra, A4 and H4D.",
    source: SOURCES.clusterToolkit,
    check(pool, report) {
      const { machineType, placement } = pool;
      if (machineType === undefined || !isCompact(pool) || hasTpus(pool) || !placement.get("policy_name").isAbsent)
        return;
      const [waiting] = [...queueOf(pool), ...(COMPACT_WITH_FLEX_START.test(machineType) ? [] : flexStartOf(pool))];
      if (waiting)
        report(
          placement,
          `On ${machineType}, compact placement does not go with ${waiting.on.place}.`,
          `Remove ${placement.name}.`,
        );
    },
  },
];
