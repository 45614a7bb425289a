import { cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../../package.json";
import { root } from "../../../scripts/root";

/** Lays our package out in a project as npm would, beside the `@pulumi/pulumi` of `modules`. Gives the plugin's path. */
export function install(folder, modules = join(root, "node_modules")) {
  const target = join(folder, "node_modules");
  for (const name of ["package.json", "dist"])
    cpSync(join(root, name), join(target, "torusform", name), { recursive: true });
  for (const name of ["@pulumi", ".bin"]) mkdirSync(join(target, name));
  if (modules) symlinkSync(join(modules, "@pulumi", "pulumi"), join(target, "@pulumi", "pulumi"), "junction");
  const plugin = join(target, "torusform", bin["pulumi-resource-torusform"]);
  symlinkSync(plugin, join(target, ".bin", "pulumi-resource-torusform"));
  return plugin;
}
