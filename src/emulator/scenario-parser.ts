import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { gpus, isZone, machineFamilyOf, nearestGeneration, tpuGeneration, tpuMachineType } from "../catalog";
import { nearest, readJsonFile, UserError } from "../diagnostics";
import type { Scenario } from "./scenario";

export const LONGEST_SECONDS = 365 * 24 * 3600;

function section<Shape extends z.ZodRawShape>(shape: Shape) {
  const unknownKey = (key: string): string => {
    const meant = nearest(key, Object.keys(shape));
    return `unknown key "${key}"; ${meant ? `did you mean "${meant}"?` : `the keys are ${Object.keys(shape).join(", ")}`}`;
  };
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? issue.keys.map(unknownKey).join("; ") : undefined),
  });
}

/** A name that would match nothing is refused, since the scenario would silently not happen. */
function name(known: (text: string) => unknown, wanted: string) {
  return z.string().refine(known, {
    error: ({ input }) => {
      const meant = nearestGeneration(`${input}`.replace(/-\d+$/, ""))?.name;
      return `${JSON.stringify(input)} is not ${wanted}${meant && known(meant) ? `; did you mean "${meant}"?` : ""}`;
    },
  });
}

function scenarioSchema(): z.ZodType<Scenario> {
  const seconds = z.number().min(0).max(LONGEST_SECONDS);
  const zone = name(isZone, "a zone, such as us-east5-b");
  const accelerator = name(
    (text) =>
      tpuGeneration(text) ?? tpuMachineType(text) ?? machineFamilyOf(text) ?? gpus().some((gpu) => gpu.name === text),
    "a TPU generation, a GPU or a machine type",
  );
  const list = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(section(shape)).max(1000).optional();
  return section({
    version: z.literal(1, "this torusform reads version 1 only").optional(),
    stockouts: list({ zone, accelerator: accelerator.optional() }),
    quotas: list({
      chips: z.int().min(0),
      project: z
        .string()
        .regex(/^[a-z0-9][-a-z0-9.:]*$/, "expected a project id, such as my-project")
        .optional(),
      zone: zone.optional(),
      generation: name(tpuGeneration, "a TPU generation").optional(),
    }),
    preemptions: list({ afterSeconds: seconds, zone: zone.optional() }),
    maintenance: list({ afterSeconds: seconds, durationSeconds: seconds.optional(), zone: zone.optional() }),
    queueSeconds: seconds.optional(),
    operationSeconds: seconds.optional(),
    legacyNodeAccess: z.boolean().optional(),
    faults: list({
      status: z.literal([429, 500, 502, 503]),
      times: z.int().min(1).optional(),
      method: z.enum(["GET", "POST", "PUT", "PATCH", "DELETE"]).optional(),
      path: z.string().optional(),
    }),
  });
}

/** Checks a scenario, and names every mistake in it. */
export function parseScenario(value: unknown, origin = "The scenario"): Scenario {
  const { data, error } = scenarioSchema().safeParse(value, { reportInput: true });
  if (data) return data;
  const problems = error.issues.map(({ code, path, message, input }) => {
    const found =
      code === "custom" || Object(input) === input || input === undefined ? "" : ` (found ${JSON.stringify(input)})`;
    return `\n  ${toDotPath(path) || "top level"}: ${message}${found}`;
  });
  throw new UserError(`${origin} cannot be used:${problems.join("")}`);
}

export const readScenario = (path: string): Scenario => parseScenario(readJsonFile(path), `The scenario ${path}`);
