import { notEmulated } from "./api-error";
import { computeRoutes } from "./compute/routes";
import { controls } from "./control";
import { gkeRoutes, isGkeOperation } from "./gke/routes";
import { parsePath, type Routes } from "./http/routes";
import type { Request } from "./http/server";
import { projectNumberOf } from "./model/digests";
import { projectOf } from "./names";
import { tpuV1Routes, tpuV2Routes } from "./tpu/routes";
import type { World } from "./world";

const resourceManagerRoutes: Routes = {
  "GET P": ({ name }) => {
    const projectId = projectOf(name);
    return { projectId, name: projectId, projectNumber: projectNumberOf(projectId), lifecycleState: "ACTIVE" };
  },
};

/** gcloud asks whether GKE is enabled before it creates a cluster. */
const serviceUsageRoutes: Routes = { "GET P/services/*": ({ name }) => ({ name, state: "ENABLED" }) };

const OPERATION = "GET L/operations/*";

/** Google's Node clients take a host and no path, so there TPU v1 and GKE share /v1/. */
const sharedV1Routes: Routes = {
  ...tpuV1Routes,
  ...gkeRoutes,
  [OPERATION]: (call) => (isGkeOperation(call, call.name) ? gkeRoutes : tpuV1Routes)[OPERATION]?.(call) ?? {},
};

/** By what comes before `projects/`. Version 6 of the provider repeats the version after a plain HTTP endpoint. */
const SERVICES = new Map<string, Routes>([
  ["/tpu/v1/", tpuV1Routes],
  ["/tpu/v2/", tpuV2Routes],
  ["/container/v1/", gkeRoutes],
  ["/container/v1/v1/", gkeRoutes],
  ["/container/v1beta1/", gkeRoutes],
  ["/container/v1/v1beta1/", gkeRoutes],
  ["/compute/v1/", computeRoutes],
  ["/crm/v1/", resourceManagerRoutes],
  ["/crm/v1/v1/", resourceManagerRoutes],
  ["/serviceusage/v1/", serviceUsageRoutes],
  ["/v1/", sharedV1Routes],
  ["/v2/", tpuV2Routes],
]);

export function answer(world: World, { method, path, query, body }: Request): object {
  const start = path.indexOf("/projects/") + 1;
  const routes = SERVICES.get(path.slice(0, start));
  if (routes) {
    const { name, shape } = parsePath(path.slice(start));
    const route = routes[`${method} ${shape}`];
    if (route) {
      world.injectFault(method, path);
      return world.act((cloud) => route({ cloud, name, query, body }));
    }
  } else if (path.startsWith("/emulator/v1/")) {
    const control = controls[`${method} ${path.slice("/emulator/v1/".length)}` as keyof typeof controls];
    if (control) return control(world, body) ?? {};
  }
  throw notEmulated(`the route ${method} ${path}`);
}
