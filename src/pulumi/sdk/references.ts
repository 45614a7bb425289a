import { runtime } from "@pulumi/pulumi";
import { MODULE, NODE, PACKAGE } from "../tokens";
import { Node } from "./node";
import { Provider } from "./provider";
import { QueuedResource } from "./queued-resource";

/** Lets a reference to one of our resources, from a remote component for example, arrive as its class. */
export function registerClasses(): void {
  runtime.registerResourceModule(PACKAGE, MODULE, {
    construct: (name, type, urn) => new (type === NODE ? Node : QueuedResource)(name, undefined as never, { urn }),
  });
  runtime.registerResourcePackage(PACKAGE, {
    constructProvider: (name, _type, urn) => new Provider(name, {}, { urn }),
  });
}
