import { defineConfig } from "vitest/config";

// These need act and actionlint, so `.ci/action` runs them and `npm test` does not.
export default defineConfig({ test: { include: ["test/action/*.check.ts"], testTimeout: 600_000 } });
