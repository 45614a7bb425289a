import * as pulumi from "@pulumi/pulumi";
import { fromEnvironment } from "../settings";
import { PACKAGE } from "../tokens";
import { installLauncher } from "./launcher";
import { isOfType } from "./registration";

/** Each of these is also a configuration key of the default provider, such as `torusform:project`. */
export interface ProviderArgs {
  /** An OAuth token. It wins over `credentials`. */
  accessToken?: pulumi.Input<string>;
  /** Text to add to the `User-Agent` header. */
  appendUserAgent?: pulumi.Input<string>;
  /** A credentials file, as a path or as its JSON. Application default credentials are used unless given. */
  credentials?: pulumi.Input<string>;
  disablePartnerName?: pulumi.Input<boolean>;
  /** The root of the Cloud TPU API, without its version. `https://tpu.googleapis.com/` unless given. */
  endpoint?: pulumi.Input<string>;
  /** The root of the API that impersonation calls. `https://iamcredentials.googleapis.com/` unless given. */
  iamCredentialsEndpoint?: pulumi.Input<string>;
  /** The email of a service account to act as. */
  impersonateServiceAccount?: pulumi.Input<string>;
  /** The service accounts through which the right to impersonate passes, in order. */
  impersonateServiceAccountDelegates?: pulumi.Input<pulumi.Input<string>[]>;
  /** A Google Cloud partner to name in the `User-Agent` header. */
  partnerName?: pulumi.Input<string>;
  /** The project of resources that name none. */
  project?: pulumi.Input<string>;
  /** Accepted as google-native does. It places nothing, because a TPU lives in a zone. */
  region?: pulumi.Input<string>;
  /** OAuth scopes to ask for. `cloud-platform` unless given. */
  scopes?: pulumi.Input<pulumi.Input<string>[]>;
  /** The location of resources that name none. */
  zone?: pulumi.Input<string>;
}

/** A provider with settings of its own. A change to them never replaces a resource. */
export class Provider extends pulumi.ProviderResource {
  /** @internal */
  static readonly __pulumiType = PACKAGE;

  /** Works even when several copies of this package are loaded. */
  static override isInstance(value: unknown): value is Provider {
    return isOfType(value, `pulumi:providers:${PACKAGE}`);
  }

  declare readonly project: pulumi.Output<string | undefined>;
  declare readonly region: pulumi.Output<string | undefined>;
  declare readonly zone: pulumi.Output<string | undefined>;

  constructor(name: string, args: ProviderArgs = {}, opts?: pulumi.ResourceOptions) {
    installLauncher();
    // Credentials in the environment are left to the plugin, which reads them afresh and keeps them out of the state.
    const settings = {
      ...args,
      project: args.project ?? fromEnvironment("project"),
      region: args.region ?? fromEnvironment("region"),
      zone: args.zone ?? fromEnvironment("zone"),
      accessToken: args.accessToken && pulumi.secret(args.accessToken),
      credentials: args.credentials && pulumi.secret(args.credentials),
    };
    super(PACKAGE, name, settings, opts);
  }
}
