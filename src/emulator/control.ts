import { invalid } from "./api-error";
import { maintain, preempt } from "./events";
import { inventory } from "./inventory";
import { LONGEST_SECONDS, parseScenario } from "./scenario-parser";
import type { World } from "./world";

const fieldOf = (body: unknown, field: string): unknown => (body as Record<string, unknown> | null)?.[field];

function secondsIn(body: unknown): number {
  const seconds = fieldOf(body, "seconds");
  if (typeof seconds === "number" && seconds >= 0 && seconds <= LONGEST_SECONDS) return seconds;
  throw invalid(`seconds must be a number from 0 to ${LONGEST_SECONDS}, not ${JSON.stringify(seconds)}.`);
}

const nameIn = (body: unknown): string => String(fieldOf(body, "name") ?? "");

/** What a test can do to the emulator: over HTTP under /emulator/v1/, and through the methods of `Emulator`. */
export const controls = {
  "GET resources": (world) => world.act(inventory),
  "GET scenario": (world) => world.scenario,
  "PUT scenario": (world, body) => world.setScenario(parseScenario(body)),
  "POST advance": (world, body) => world.advance(secondsIn(body)),
  "POST preempt": (world, body) => world.act((cloud) => preempt(cloud, nameIn(body))),
  "POST maintain": (world, body) => world.act((cloud) => maintain(cloud, nameIn(body))),
  "POST reset": (world) => world.reset(),
} satisfies Record<string, (world: World, body: unknown) => unknown>;
