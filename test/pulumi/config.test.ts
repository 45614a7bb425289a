import { createVerify, generateKeyPairSync } from "node:crypto";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { startRefusingProxy } from "../../src/engine";
import { readConfig } from "../../src/pulumi/api/config";
import { VARIABLES } from "../../src/pulumi/settings";
import { scratch } from "../support/scratch";
import { PROJECT, V6E, ZONE } from "./support/cloud";
import { page } from "./support/docs";
import { startPlugin, usePlugin } from "./support/plugin";

const { cloud } = await usePlugin();
const PLACE = { project: PROJECT, zone: ZONE };
afterEach(() => vi.unstubAllEnvs());

describe("settings", () => {
  test("the docs list each with its variables", () => {
    const rows = page.slice(page.indexOf("## Configuration")).matchAll(/^\| `(\w+)` \|(.*?)\|/gm);
    expect(Object.fromEntries(Array.from(rows, ([, key, names]) => [key, names.match(/\w+/g) ?? []]))).toEqual(
      VARIABLES,
    );
  });

  test("configuration wins over variables, and the first variable over the rest", () => {
    vi.stubEnv("GOOGLE_PROJECT", "");
    vi.stubEnv("GOOGLE_CLOUD_PROJECT", "second");
    vi.stubEnv("CLOUDSDK_CORE_PROJECT", "last");
    expect(readConfig({}).config.project).toBe("second");
    expect(readConfig({ project: "given" }).config.project).toBe("given");
  });

  test.each(["http://127.0.0.1:1/tpu", "http://127.0.0.1:1/tpu/", "http://127.0.0.1:1/tpu/v2/\n"])(
    "%j is one endpoint",
    (endpoint) => {
      expect(readConfig({ endpoint }).config).toMatchObject({
        endpoint: new URL("http://127.0.0.1:1/tpu/"),
        emulated: true,
      });
    },
  );

  test.each([
    [{ projetc: "p" }, "Did you mean project?"],
    [{ endpoint: "http://tpu.invalid" }, "must be an https URL, or http on this machine"],
    [{ endpoint: "127.0.0.1:1" }, "must be an https URL"],
    [{ scopes: "a,b" }, "torusform:scopes must be a list of strings"],
    [{ disablePartnerName: "maybe" }, "must be true or false"],
    [{ accessToken: "a\nb" }, "torusform:accessToken must be one line of ASCII."],
  ])("%j is refused", (given, failure) => {
    expect(readConfig(given).failures).toEqual([expect.stringContaining(failure)]);
  });

  test("a bad variable is blamed by its name", () => {
    vi.stubEnv("TORUSFORM_TPU_ENDPOINT", "banana");
    expect(readConfig({}).failures).toEqual([expect.stringMatching(/^TORUSFORM_TPU_ENDPOINT is "banana"/)]);
  });
});

describe("signing in", async () => {
  const pem = { format: "pem" } as const;
  const { publicKey, privateKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { ...pem, type: "spki" },
    privateKeyEncoding: { ...pem, type: "pkcs8" },
  });
  const EMAIL = `tpu@${PROJECT}.iam.gserviceaccount.com`;
  const key = JSON.stringify({ type: "service_account", client_email: EMAIL, private_key: privateKey }, null, 2);
  const folder = scratch({
    "key.json": key,
    "windows.json": `\ufeff${key.replaceAll("\n", "\r\n")}`,
    "cut.json": key.slice(0, 400),
  });

  // Application default credentials are always a file here, so nothing looks for a metadata server.
  const env = {
    ...cloud.env,
    GOOGLE_OAUTH_ACCESS_TOKEN: undefined,
    GOOGLE_APPLICATION_CREDENTIALS: join(folder, "key.json"),
  };
  const plugin = await startPlugin({ ...env, HOME: folder, USERPROFILE: folder }, { cwd: folder });
  afterAll(plugin.stop);

  async function headersWith(settings) {
    await plugin.configure({ ...PLACE, ...settings });
    await plugin.node.create(V6E);
    return cloud.requests.at(-1).headers;
  }

  test("a token wins over credentials, and the user agent is as asked", async () => {
    const headers = await headersWith({
      accessToken: "token\n",
      credentials: key,
      partnerName: "Acme",
      appendUserAgent: "ci/1",
    });
    expect(headers.authorization).toBe("Bearer token");
    expect(headers["user-agent"]).toMatch(/^torusform\/\S+ \(GPN:Acme\) ci\/1$/);
  });

  test.each([
    ["its content", key],
    ["its content with a byte order mark", `\ufeff${key}`],
    ["a path", "key.json"],
    ["a path from home", "~/key.json"],
    ["a file saved on Windows", "windows.json"],
    ["application default credentials", undefined],
  ])("a key signs requests, given by %s", async (_, credentials) => {
    const { authorization } = await headersWith({ credentials });
    const [header, claims, signature] = authorization.replace("Bearer ", "").split(".");
    expect(createVerify("RSA-SHA256").update(`${header}.${claims}`).verify(publicKey, signature, "base64url")).toBe(
      true,
    );
    expect(JSON.parse(Buffer.from(claims, "base64url").toString())).toMatchObject({
      iss: EMAIL,
      scope: "https://www.googleapis.com/auth/cloud-platform",
    });
  });

  test.each([
    ["missing.json", "neither JSON nor the path of a file that can be read (ENOENT)"],
    ["cut.json", "names a file that is not valid UTF-8 JSON"],
    [key.slice(0, 400), "is not valid UTF-8 JSON"],
    ['{"type": "service_account"}', "client_email"],
  ])("bad credentials are named and not quoted (%#)", async (credentials, problem) => {
    const { details } = await headersWith({ credentials }).catch((error) => error);
    expect(details).toContain("torusform:credentials");
    expect(details).toContain(problem);
    expect(details).not.toMatch(/PRIVATE KEY|\n\s+at /);
  });

  test("a preview needs no credentials", async () => {
    await plugin.configure({ ...PLACE, credentials: "missing.json" });
    expect((await plugin.node.create(V6E, { preview: true })).state).toMatchObject(V6E);
  });

  test("impersonation trades the token once", async () => {
    const granted = { accessToken: "borrowed", expireTime: "2099-01-01T00:00:00Z" };
    cloud.intercept(/generateAccessToken/, () => ({
      status: 200,
      headers: { "content-type": "application/json" },
      body: granted,
    }));
    const headers = await headersWith({
      accessToken: "mine",
      impersonateServiceAccount: EMAIL,
      impersonateServiceAccountDelegates: '["go-between@example.com"]',
      scopes: '["scope"]',
      iamCredentialsEndpoint: cloud.url,
    });
    expect(headers.authorization).toBe("Bearer borrowed");
    expect(cloud.requests[0]).toMatchObject({
      path: `/v1/projects/-/serviceAccounts/${EMAIL}:generateAccessToken`,
      headers: { authorization: "Bearer mine" },
      body: { delegates: ["projects/-/serviceAccounts/go-between@example.com"], scope: ["scope"] },
    });
  });
});

test("HTTPS_PROXY is honoured", async () => {
  const proxy = await startRefusingProxy();
  const plugin = await startPlugin({
    ...cloud.env,
    HTTPS_PROXY: proxy.url,
    https_proxy: proxy.url,
    NO_PROXY: "",
    no_proxy: "",
  });
  onTestFinished(() => Promise.all([plugin.stop(), proxy.close()]));
  await plugin.configure({ ...PLACE, endpoint: cloud.url.replace("http", "https") });
  await expect(plugin.node.create(V6E)).rejects.toThrow("403");
  expect(proxy.refused).toEqual([new URL(cloud.url).host]);
});
