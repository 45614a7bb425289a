import type { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { Task } from "../api/task";
import { redact } from "../secrets";
import type { Fields } from "../values";
import { type EngineLog, LogSeverity } from "./engine-log";
import { decode } from "./properties";

/** One request of the engine. It remembers the secrets that came with it, to keep them out of what it says. */
export class Call {
  readonly task: Task;
  /** Whether the engine has hung up, so that no answer will reach the state. */
  abandoned = false;
  private readonly seen: Fields[] = [];

  constructor(urn: string, log: EngineLog) {
    this.task = new Task({
      status: (text) => log.write(urn, LogSeverity.INFO, this.redact(text), true),
      note: (text) => log.write(urn, LogSeverity.INFO, this.redact(text)),
      warn: (text) => log.write(urn, LogSeverity.WARNING, this.redact(text)),
    });
  }

  decode(properties: Struct | undefined): Fields {
    const fields = decode(properties);
    this.seen.push(fields);
    return fields;
  }

  redact(text: string): string {
    return redact(text, this.seen);
  }
}
