import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import type { AuthClient, JWTInput } from "google-auth-library";
import { UserError } from "../../diagnostics";
import { CLOUD_PLATFORM, type Config } from "./config";

export type Authorize = (url: URL) => Promise<Headers>;

/** Looks for credentials at the first request, so that a preview needs none. */
export function authorizer(config: Config): Authorize {
  let client: Promise<AuthClient> | undefined;
  return async (url) => {
    client ??= authClient(config);
    try {
      return await (await client).getRequestHeaders(url.href);
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(`Could not sign in ${wayOf(config)}: ${(error as Error).message}`);
    }
  };
}

function wayOf({ accessToken, credentials, impersonation }: Config): string {
  const source = accessToken
    ? "the access token"
    : (credentials?.origin ?? "application default credentials (gcloud auth application-default login)");
  return `${impersonation ? `as ${impersonation.account} ` : ""}with ${source}`;
}

async function authClient(config: Config): Promise<AuthClient> {
  const { impersonation, scopes } = config;
  if (!impersonation) return sourceClient(config, scopes);
  const { Impersonated } = await import("google-auth-library");
  return new Impersonated({
    sourceClient: await sourceClient(config, [CLOUD_PLATFORM]),
    targetPrincipal: impersonation.account,
    delegates: impersonation.delegates.map((name) =>
      name.includes("/") ? name : `projects/-/serviceAccounts/${name}`,
    ),
    targetScopes: scopes,
    endpoint: impersonation.endpoint.href.slice(0, -1),
  });
}

/** In google-native's order: a token, then given credentials, then the application default. */
async function sourceClient({ accessToken, credentials, project }: Config, scopes: string[]): Promise<AuthClient> {
  const { GoogleAuth, OAuth2Client } = await import("google-auth-library");
  if (accessToken) return new OAuth2Client({ credentials: { access_token: accessToken } });
  // Without a project, the library would ask gcloud and the metadata server for one that we never use.
  const auth = new GoogleAuth({ scopes, projectId: project ?? "-", credentials: credentials && parse(credentials) });
  // As in Google's own clients, a service account key signs its token itself, which saves a round trip.
  auth.useJWTAccessWithScope = true;
  return auth.getClient();
}

/** Its messages never quote the value, which may be a damaged key. */
function parse({ pathOrJson, origin }: NonNullable<Config["credentials"]>): JWTInput {
  const isJson = pathOrJson.startsWith("{");
  try {
    const path = pathOrJson.replace(/^~(?=[\\/])/, homedir);
    return JSON.parse(isJson ? pathOrJson : new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const problem = code
      ? `is neither JSON nor the path of a file that can be read (${code})`
      : `${isJson ? "is" : "names a file that is"} not valid UTF-8 JSON`;
    throw new UserError(`${origin} ${problem}. Give a credentials file from Google Cloud, by its path or its content.`);
  }
}
