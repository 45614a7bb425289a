import { nearest, UserError } from "../diagnostics";
import { type Body, isBody, literal } from "./json";

/** The core's name for the data source through which a stack reads another. */
const CROSS_STACK = "data.terraform_remote_state.cross-stack-reference-input-";

/** What is known of the resources that are left out: the user's word, and the outputs of earlier stacks. */
export class GivenValues {
  private readonly given: ReadonlyMap<string, unknown>;
  private readonly outputs = new Map<string, Body>();
  private readonly omitted = new Set<string>();

  /** Each setting is `ADDRESS.ATTRIBUTE=VALUE`. A value that starts like a JSON list or object is one; any other is text. */
  constructor(settings: readonly string[]) {
    this.given = new Map(settings.map(parseSetting));
  }

  noteOmitted(address: string): void {
    this.omitted.add(address);
  }

  noteOutputs(stack: string, outputs: Body): void {
    this.outputs.set(CROSS_STACK + stack, outputs);
  }

  for(address: string): Body {
    let values: Body = this.outputs.has(address) ? { outputs: this.outputs.get(address) } : {};
    for (const [name, value] of this.given) {
      if (name.startsWith(`${address}.`))
        values = withValue(values, name.slice(address.length + 1).split("."), value) as Body;
    }
    return literal(values);
  }

  /** Refuses a setting that is for nothing that was left out. */
  requireUsed(): void {
    const stray = [...this.given.keys()].find(
      (name) => ![...this.omitted].some((address) => name.startsWith(`${address}.`)),
    );
    if (!stray) return;
    const meant = nearest(stray.replace(/\.[^.]*$/, ""), this.omitted);
    throw new UserError(
      `--stand-in ${stray} is not an attribute of anything that is left out.${meant ? ` Did you mean ${meant}?` : ""}`,
    );
  }
}

function parseSetting(setting: string): [string, unknown] {
  const [, name, text = ""] = /^([^=]+\.[^=]+\.[^=]+)=(.*)$/s.exec(setting) ?? [];
  if (!name)
    throw new UserError(`--stand-in ${setting} is not ADDRESS.ATTRIBUTE=VALUE, such as random_id.suffix.hex=ab12.`);
  try {
    return [name, /^[[{]/.test(text) ? JSON.parse(text) : text];
  } catch (error) {
    throw new UserError(`The value of --stand-in ${name} starts like JSON and is none: ${(error as Error).message}`);
  }
}

function withValue(target: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  const body = isBody(target) ? target : {};
  return key === undefined ? value : { ...body, [key]: withValue(body[key], rest, value) };
}
