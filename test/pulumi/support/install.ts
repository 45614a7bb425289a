import { chmodSync, cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { bin } from "../../../package.json";
import { root } from "../../../scripts/root";

/** Lays our package out in a project as npm would, beside the `@pulumi/pulumi` of `modules`. */
export function install(folder, modules = join(root, "node_modules")) {
  const target = join(folder, "node_modules");
  for (const name of ["package.json", "dist"])
    cpSync(join(root, name), join(target, "torusform", name), { recursive: true });
  for (const name of ["@pulumi", ".bin"]) mkdirSync(join(target, name));
  symlinkSync(join(modules, "@pulumi", "pulumi"), join(target, "@pulumi", "pulumi"), "junction");
  for (const [name, path] of Object.entries(bin)) {
    chmodSync(join(target, "torusform", path), 0o755);
    symlinkSync(join(target, "torusform", path), join(target, ".bin", name));
  }
}
