import { defineConfig } from "vitest/config";

export default defineConfig({
  // The time limit only catches a hang. Speed is the benchmark's business.
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    isolate: false,
    maxWorkers: "100%",
  },
});
