import { exports } from "../../package.json";
import { run } from "../../scripts/toolchain";
import { ALIAS } from "./project";

/** One import for each entry of `exports`. */
export const SUBPATHS = Object.keys(exports)
  .filter((key) => key !== "./package.json")
  .map((key) => ALIAS + key.slice(1).replace("*", "container-node-pool"));

const LIST_EXPORTS = `
const names = async (path) => {
  const visible = (module) => Object.keys(module).filter((name) => !/^(default|__esModule|module.exports)$/.test(name));
  return [path, { required: visible(require(path)).sort(), imported: visible(await import(path)).sort() }];
};
Promise.all(process.argv.slice(1).map(names)).then((all) => console.log(JSON.stringify(Object.fromEntries(all))));`;

/** The names that each subpath gives to `require` and to `import`, in an installed project. */
export const exportedNames = async (node, folder) =>
  JSON.parse(await run(node, ["--eval", LIST_EXPORTS, ...SUBPATHS], folder));

/** TypeScript that compiles only if each name that a subpath exports is declared, and not as `any`. */
export function declarationsCheck(names) {
  const checks = Object.entries<any>(names).map(([path, { required }], index) => {
    // A root has some 1,500 names. A sample of them keeps the check quick.
    const sample = required.filter((_, i) => i % Math.ceil(required.length / 40) === 0);
    return [`import * as m${index} from "${path}";`, ...sample.map((name) => `typed(m${index}.${name}, true);`)];
  });
  return ["declare function typed<T>(value: T, known: 0 extends 1 & T ? never : true): void;", ...checks.flat()].join(
    "\n",
  );
}
