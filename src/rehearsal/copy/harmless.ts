// The engine sees only what this file lets through, so whatever it does not know of cannot run.

import { addressOf, type Block, entriesIn, isOverride } from "../configuration";
import { type Body, bare, bodiesIn, without } from "../json";
import { StandIns } from "./stand-ins";
import { googleNames, reasonToOmit } from "./support";

export interface ModuleContext {
  readonly isRoot: boolean;
  /** Hears of each block that is left out. */
  readonly onOmit: (what: string, reason: string) => void;
  /** Hears of each part that is taken from a resource that stays. */
  readonly onTrim: (address: string, part: string) => void;
  /** Values for the stand-in of a resource that is left out. */
  readonly givenFor: (address: string) => Body;
}

/** These would lead the provider to Google, or to real credentials. */
const PROVIDER_SETTINGS =
  /^(credentials|access_token|external_credentials|impersonate_.*|universe_domain|.*_custom_endpoint)$/;

const PLAIN_KINDS = ["terraform", "provider", "variable", "locals", "output", "module"];
const RESOURCE_KINDS = ["resource", "data", "ephemeral"];

/** The outputs through which the stacks of an app refer to each other. */
const CROSS_STACK = /^cross-stack-output-/;

/** A module's blocks without backends, provisioners, other providers and all else that would act outside the emulator. */
export function harmless(blocks: readonly Block[], { isRoot, onOmit, onTrim, givenFor }: ModuleContext): Block[] {
  const isGoogle = googleNames(blocks);
  const omitted = blocks.filter((block) => {
    const reason = RESOURCE_KINDS.includes(block.kind) && !isOverride(block) && reasonToOmit(block, isGoogle);
    if (reason) onOmit(addressOf(block), reason);
    return reason;
  });
  const omittedAddresses = new Set(omitted.map(addressOf));
  const kept = blocks.filter((block) => {
    const { kind, labels, body } = block;
    if (RESOURCE_KINDS.includes(kind)) return !omittedAddresses.has(addressOf(block));
    if (!PLAIN_KINDS.includes(kind))
      onOmit([addressOf(block), bare(body.to ?? body.from)].join(" ").trim(), `${kind} block`);
    return kind === "provider" ? isGoogle(labels[0]) : PLAIN_KINDS.includes(kind);
  });
  const standIns = new StandIns(kept, omitted, givenFor);

  function settings({ required_version, required_providers }: Body): Body {
    const providers = entriesIn(required_providers).filter(([name]) => isGoogle(name));
    return { required_version, required_providers: required_providers && bare(Object.fromEntries(providers)) };
  }

  function resource(block: Block): Body {
    const body = without(block.body, (key) => ["provisioner", "connection", "deletion_policy"].includes(key));
    const lifecycles = bodiesIn(body.lifecycle);
    const isCluster = block.kind === "resource" && block.labels[0] === "google_container_cluster";
    const isProtected =
      (isCluster && !isOverride(block) && body.deletion_protection !== false) ||
      lifecycles.some((it) => it.prevent_destroy);
    if (isProtected) onTrim(addressOf(block), "protection from destroy");
    for (const [name] of entriesIn(block.body.provisioner)) onTrim(addressOf(block), `provisioner ${name}`);
    return {
      ...body,
      ...(isCluster && { deletion_protection: false }),
      provider: bare(body.provider),
      lifecycle:
        body.lifecycle &&
        lifecycles.map((lifecycle) => ({
          ...without(lifecycle, (key) => key === "prevent_destroy" || key === "action_trigger"),
          ignore_changes: bare(lifecycle.ignore_changes),
          replace_triggered_by: lifecycle.replace_triggered_by && standIns.triggers(lifecycle.replace_triggered_by),
        })),
    };
  }

  function bodyOf(block: Block): Body {
    const { kind, body } = block;
    if (kind === "terraform") return settings(body);
    if (kind === "provider") return without(body, (key) => PROVIDER_SETTINGS.test(key));
    if (kind === "module" && body.providers) {
      return {
        ...body,
        providers: Object.fromEntries(entriesIn(bare(body.providers)).filter(([, name]) => isGoogle(name))),
      };
    }
    return RESOURCE_KINDS.includes(kind) ? resource(block) : body;
  }

  /** An output that rests on made-up values says nothing, and may fail for their sake. */
  const isIdle = ({ kind, labels: [name = ""], body }: Block): boolean =>
    isRoot && kind === "output" && !CROSS_STACK.test(name) && standIns.isNeededBy(body.value);

  const copies = kept
    .filter((block) => block.kind !== "locals" && !isIdle(block))
    .map((block) => {
      const { depends_on, ...body } = bodyOf(block);
      // A variable's default is plain text.
      if (block.kind === "variable")
        return { ...block, body: { ...body, validation: standIns.redirect(body.validation) } };
      return {
        ...block,
        body: { ...standIns.redirect(body), depends_on: depends_on && standIns.dependencies(depends_on) },
      };
    });
  return [...copies, ...standIns.blocks().map((block) => ({ ...block, file: "locals-and-stand-ins.tf" }))];
}
