import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Many tests wait for a real engine, compiler or package manager.
    testTimeout: 180_000,
    hookTimeout: 600_000,
    maxWorkers: 2,
    // The engine and the providers live briefly, and spend much of that in Go's garbage collector.
    env: { CHECKPOINT_DISABLE: "1", METADATA_SERVER_DETECTION: "none", GOGC: "400" },
    // Built output is loaded by Node itself, as it is for users.
    server: { deps: { external: [/\/(dist|lib|\.cache)\//] } },
  },
});
