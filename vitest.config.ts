import { defineConfig } from "vitest/config";

const timeouts = { testTimeout: 120_000, hookTimeout: 180_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{src,test}/**/*.test.ts"],
          exclude: ["**/*.system.test.ts"],
          setupFiles: ["test/seed.ts"],
          ...timeouts,
        },
      },
      {
        test: {
          name: "system",
          include: ["{src,test}/**/*.system.test.ts"],
          exclude: ["**/*.trino.system.test.ts"],
          setupFiles: ["test/seed.ts"],
          ...timeouts,
        },
      },
      {
        test: {
          name: "trino",
          include: ["src/**/*.trino.system.test.ts"],
          setupFiles: ["test/seed.ts"],
          // Two Java servers share the cores with whatever else runs.
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
