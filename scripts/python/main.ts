// `npm run lint:python` and `npm run typecheck:python`. Further arguments go to ruff or mypy.
import { join } from "node:path";
import { x } from "tinyexec";
import { root } from "../root";
import { script } from "../script";
import { cacheFolder } from "../toolchain";
import { pythonTools } from "./environments";

const [task, ...extra] = process.argv.slice(2);

const commands =
  task === "typecheck"
    ? [{ cwd: join(root, "python"), args: ["mypy", "--cache-dir", join(cacheFolder, "python", "mypy"), ...extra] }]
    : [
        { cwd: root, args: ["ruff", "check", ...extra] },
        { cwd: root, args: ["ruff", "format", ...(extra.includes("--fix") ? [] : ["--diff"])] },
      ];

script(async () => {
  const python = await pythonTools();
  for (const { cwd, args } of commands) {
    const { exitCode } = await x(python, ["-m", ...args], { nodeOptions: { cwd, stdio: "inherit" } });
    if (exitCode !== 0) process.exitCode = 1;
  }
});
