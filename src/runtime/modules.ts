import { UserError } from "../diagnostics";
import type { FunctionsDescriptor, ModuleDescriptor, ProviderDescriptor } from "../schema";
import { companions, DESCRIPTOR_FORMAT, decodeMembers } from "../schema";
import { viewClasses } from "./block-classes";
import { elementClass } from "./element-classes";
import { toHclTerraform, toTerraform } from "./mappers";
import { type FunctionsClass, functionsClass } from "./provider-functions";
import { type Group, type Origin, Shape } from "./shape";

// Generated modules call the three functions of this file, and nothing else.

/** An export that is built when it is first read, and that can be replaced like any other. */
function defineLazily(exports: object, name: string, build: () => unknown): void {
  const settle = (value: unknown): unknown => {
    Object.defineProperty(exports, name, { value, enumerable: true, configurable: true, writable: true });
    return value;
  };
  Object.defineProperty(exports, name, {
    get: () => settle(build()),
    set: settle,
    enumerable: true,
    configurable: true,
  });
}

function begin(exports: object, { format, name }: ProviderDescriptor): void {
  if (format > DESCRIPTOR_FORMAT) {
    throw new UserError(
      `The bindings for ${name} have format ${format}, which is newer than this torusform. Upgrade it.`,
    );
  }
  Object.defineProperty(exports, "__esModule", { value: true });
}

const named = <Value extends object>(name: string, value: Value): Value =>
  Object.defineProperty(value, "name", { value: name });

function christener({ jsii }: ProviderDescriptor, namespace: string): Origin["christen"] {
  return (name, type) => {
    const rtti = jsii && { fqn: `${jsii.name}.${namespace}.${name}`, version: jsii.version };
    return named(name, rtti ? Object.assign(type, { [Symbol.for("jsii.rtti")]: rtti }) : type);
  };
}

export function defineModule(
  exports: object,
  provider: ProviderDescriptor,
  module: ModuleDescriptor,
  loadFunctions?: () => FunctionsClass,
): void {
  begin(exports, provider);
  const { className, namespace, renamed, stem } = module;
  const christen = christener(provider, namespace);
  const root = new Shape(className, decodeMembers(module.members), { renamed, christen }, stem);

  defineLazily(exports, className, () => {
    const Element = christen(className, elementClass(provider, module, root));
    if (loadFunctions && !root.settable("functions")) {
      const get = (): object => new (loadFunctions())(provider.name);
      Object.defineProperty(Element.prototype, "functions", { get, configurable: true });
    }
    return Element;
  });

  (function defineStructs(shape: Shape): void {
    shape.children.forEach((child, member) => {
      defineStructs(child);
      const group = (): Group => shape.named(member.name) as Group;
      const names = companions(child.name, member);
      defineLazily(exports, names.toTerraform, () => named(names.toTerraform, toTerraform(group())));
      defineLazily(exports, names.toHclTerraform, () => named(names.toHclTerraform, toHclTerraform(group())));
      const classes = module.kind === "provider" ? [] : names.collections.concat(names.reference);
      classes.forEach((name, depth) => {
        defineLazily(exports, name, () => viewClasses(group())[depth]);
      });
    });
  })(root);
}

export function defineFunctions(exports: object, provider: ProviderDescriptor, functions: FunctionsDescriptor): void {
  begin(exports, provider);
  const christen = christener(provider, "providerFunctions");
  defineLazily(exports, functions.className, () => christen(functions.className, functionsClass(functions)));
}

/** An `import` statement reads every export at once, so getters would load them all. A proxy waits for a real use. */
export function defineNamespaces(exports: Record<string, object>, loaders: Record<string, () => object>): void {
  Object.defineProperty(exports, "__esModule", { value: true });
  for (const name in loaders) exports[name] = new Proxy({ load: loaders[name] as () => object }, NAMESPACE);
}

const NAMESPACE: ProxyHandler<{ load(): object }> = {
  get: ({ load }, key) => Reflect.get(load(), key),
  set: ({ load }, key, value) => Reflect.set(load(), key, value),
  has: ({ load }, key) => key in load(),
  ownKeys: ({ load }) => Reflect.ownKeys(load()),
  defineProperty: ({ load }, key, descriptor) => Reflect.defineProperty(load(), key, descriptor),
  getOwnPropertyDescriptor({ load }, key) {
    const descriptor = Reflect.getOwnPropertyDescriptor(load(), key);
    // A proxy may not call a property fixed that its target lacks.
    return descriptor && { ...descriptor, configurable: true };
  },
};
