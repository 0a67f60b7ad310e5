import { createRequire } from "node:module";

/** Loads a CommonJS package. An `import` would first scan all its files for their exports, which doubles the time. */
export const requirePackage = createRequire(import.meta.url);
