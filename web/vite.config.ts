import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

// Vite lists the licences of bundled scripts, but not that of a font.
const fontLicence: Plugin = {
  name: "font-licence",
  generateBundle() {
    const source = readFileSync(new URL("../node_modules/@fontsource-variable/inter/LICENSE", import.meta.url));
    this.emitFile({ type: "asset", fileName: "font-licence.txt", source });
  },
};

export default defineConfig({
  plugins: [fontLicence],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    assetsDir: "",
    assetsInlineLimit: 0,
    license: { fileName: "licences.txt" },
    reportCompressedSize: false,
    // It is served from the same machine.
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});
