import type { Construct } from "constructs";
import { UserError } from "../diagnostics";
import type { EntityKind, ModuleDescriptor, ProviderDescriptor } from "../schema";
import { defineAccessors, PLACE, write } from "./accessors";
import { viewOf } from "./block-classes";
import { core, coreName, requireCdktn } from "./core";
import type { ImportableResource, TerraformProvider, TerraformResource } from "./core-types";
import { BINDING, type Binding, bodyIn, withBody } from "./element";
import { exactHcl } from "./exact-hcl";
import { hclRecords } from "./hcl-records";
import { RootPlace } from "./place";
import { likelyProperty, type Problem } from "./problems";
import type { Shape } from "./shape";
import { watchStack } from "./synth-checks";
import { type Body, writeField } from "./terraform-json";
import { bare, deferred, isObject, type Struct } from "./tokens";

const META_ARGUMENTS = ["provider", "dependsOn", "count", "lifecycle", "provisioners", "connection", "forEach"];

/** The four base classes are alike in all that is used here. */
type BaseClass = new (scope: Construct, id: string, config: object) => TerraformResource;

function coreClass({ kind, className }: ModuleDescriptor): BaseClass {
  if (kind === "ephemeral") requireCdktn(className);
  const { TerraformResource, TerraformDataSource, TerraformEphemeralResource, TerraformProvider } = core();
  const classes: Record<EntityKind, unknown> = {
    resource: TerraformResource,
    data: TerraformDataSource,
    ephemeral: TerraformEphemeralResource,
    provider: TerraformProvider,
  };
  return classes[kind] as BaseClass;
}

/** What all bindings do differently from the core's class. */
function mend(Base: BaseClass) {
  return class extends Base {
    declare readonly [BINDING]: Binding;

    override toTerraform(): Body {
      const fragment = super.toTerraform();
      const { kind, provider } = this[BINDING];
      if (kind === "provider") fragment.terraform.required_providers[provider.name].version = provider.constraint;

      // The core wraps each of these in `${ }`, and Terraform wants them bare.
      const lifecycle = bodyIn(fragment, this)?.lifecycle;
      if (isObject(lifecycle) && Array.isArray(lifecycle.replace_triggered_by)) {
        lifecycle.replace_triggered_by = lifecycle.replace_triggered_by.map(bare);
      }
      return fragment;
    }

    override toHclTerraform(): Body {
      const { kind, shape, prototype } = this[BINDING];
      const fragment = super.toHclTerraform();
      const overrides = (method: string): boolean => Reflect.get(this, method) !== Reflect.get(prototype, method);
      // A subclass that says something only for HCL has to be taken at its word.
      if (overrides("synthesizeHclAttributes") && !overrides("synthesizeAttributes")) return fragment;

      const json = this.toTerraform();
      const body = bodyIn(json, this);
      const exact = deferred((context) => exactHcl(shape, context.resolve(body), kind === "resource"));
      return { ...(body ? withBody(fragment, this, exact) : fragment), terraform: json.terraform };
    }
  };
}

const mended = new Map<BaseClass, ReturnType<typeof mend>>();

function requireSameCore(scope: Construct, id: string): void {
  const theirs = String(Reflect.get(scope?.node?.root.constructor ?? {}, Symbol.for("jsii.rtti"))?.fqn).split(".")[0];
  if ((theirs === "cdktf" || theirs === "cdktn") && theirs !== coreName()) {
    const place = `${scope.node.path}/${id}`;
    throw new UserError(
      `${place} is in a ${theirs} app, but torusform chose ${coreName()}. Set TORUSFORM_CORE=${theirs}.`,
    );
  }
}

/** The class of a resource, a data source, an ephemeral resource or a provider. */
export function elementClass(
  provider: ProviderDescriptor,
  module: ModuleDescriptor,
  shape: Shape,
): new (
  scope: Construct,
  id: string,
  config?: Struct,
) => object {
  const { kind, type } = module;
  const Core = coreClass(module);
  const Base = mended.get(Core) ?? mend(Core);
  mended.set(Core, Base);
  const settable = shape.fields.filter((field) => field.settable);
  const metaArguments = kind === "provider" ? [] : META_ARGUMENTS;

  function coreConfig(config: Struct): Struct {
    const result: Struct = {
      terraformResourceType: kind === "provider" ? provider.name : type,
      terraformProviderSource: provider.source,
      terraformGeneratorMetadata: {
        providerName: provider.name,
        providerVersion: provider.version,
        providerVersionConstraint: provider.constraint,
      },
    };
    for (const name of metaArguments) result[name] = config[name] ?? undefined;
    return result;
  }

  class Element extends Base {
    static readonly tfResourceType = type;

    static generateConfigForImport(
      scope: Construct,
      importToId: string,
      importId: string,
      provider?: TerraformProvider,
    ): ImportableResource {
      return new (core().ImportableResource)(scope, importToId, { terraformResourceType: type, importId, provider });
    }

    declare readonly [PLACE]: RootPlace;

    constructor(scope: Construct, id: string, config: Struct = {}) {
      requireSameCore(scope, id);
      super(scope, id, coreConfig(config));
      const place = new RootPlace(this);
      const binding: Binding = { kind, provider, shape, prototype: Element.prototype, place, written: [] };
      Object.defineProperties(this, { [PLACE]: { value: place }, [BINDING]: { value: binding } });

      for (const field of settable) {
        const value = config[field.property];
        if (value !== undefined) write(place, field, value);
      }
      for (const key of Object.keys(config)) {
        if (config[key] === undefined || shape.settable(key) || metaArguments.includes(key)) continue;
        // A subclass often passes on a config that has properties of its own.
        if (new.target === Element || likelyProperty(key, shape))
          place.problems.push({ kind: "unknown-key", path: [key], shape });
      }
      watchStack(this);
    }

    protected override synthesizeAttributes(): Body {
      return attributesOf(this);
    }

    protected override synthesizeHclAttributes(): Body {
      return hclRecords(shape, attributesOf(this));
    }
  }

  function attributesOf(element: Element): Body {
    const problems: Problem[] = [];
    const markWriteOnly = Reflect.get(element, "markWriteOnlyAttribute")?.bind(element);
    const context = { scope: element, problems, markWriteOnly };
    const body: Body = {};
    for (const field of settable) {
      const value = element[PLACE].read(field.property);
      if (value !== undefined) writeField(body, field, value, false, [], context);
    }
    element[BINDING].written = problems;
    return kind === "provider" ? withoutNulls(body) : body;
  }

  defineAccessors(Element.prototype, shape, kind === "provider" ? undefined : viewOf);
  return Element;
}

/** The core throws on a null anywhere under a provider. */
function withoutNulls<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(withoutNulls) as Value;
  if (!isObject(value) || value.constructor !== Object) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== null);
  return Object.fromEntries(entries.map(([key, item]) => [key, withoutNulls(item)])) as Value;
}
