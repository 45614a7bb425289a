import { once } from "node:events";
import { lstatSync, readdirSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { offlineEnvironment, startRefusingProxy } from "../../src/engine";
import { plan } from "../support/tofu";

async function proxyForTest() {
  const proxy = await startRefusingProxy();
  onTestFinished(proxy.close);
  return proxy;
}

test("the proxy refuses tunnels and plain requests", async () => {
  const { url, refused } = await proxyForTest();
  const { host } = new URL(url);
  const [tunnel] = await once(request(url, { method: "CONNECT", path: host }).end(), "connect");
  const [plain] = await once(request(url, { path: `${url}/a` }).end(), "response");
  expect([tunnel.statusCode, plain.statusCode]).toEqual([403, 403]);
  expect(refused).toEqual([host, `${url}/a`]);
});

test.each([
  ["google", "~> 6.49", "6.49.2"],
  ["hashicorp/google", "~> 7.33", "7.33.0"],
])("%s %s plans with no account, from a linked provider", async (source, version, selected) => {
  const proxy = await proxyForTest();
  const config = {
    terraform: { required_providers: { google: { source, version } } },
    provider: { google: { project: "p1" } },
    resource: { google_compute_network: { net: { name: "ml" } } },
    output: { name: { value: "${google_compute_network.net.name}" } },
  };
  const { folder, resources, outputs } = await plan({ "main.tf.json": config }, offlineEnvironment(proxy.url));
  expect(resources.net).toMatchObject({ name: "ml", project: "p1" });
  expect(outputs).toEqual({ name: "ml" });
  expect(new Set(proxy.refused)).toEqual(new Set(["openidconnect.googleapis.com:443"]));

  const installed = join(folder, ".terraform/providers/registry.opentofu.org/hashicorp/google", selected);
  expect(readdirSync(installed).some((platform) => lstatSync(join(installed, platform)).isSymbolicLink())).toBe(true);
});
