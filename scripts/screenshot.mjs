// Retakes docs/workbench.png on the demo's synthetic tables. Build first; CHROMIUM names the browser.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { Catalog } from "../dist/catalog/catalog.js";
import { exampleFiles } from "../dist/demo/example-files.js";
import { addPaths } from "../dist/ingest/add.js";
import { writeOutputs } from "../dist/output/outputs.js";
import { startServer } from "../dist/server/serve.js";

const QUESTION = "What is the mean yield on MgO at temperatures above 700 °C?";
const PICTURE = fileURLToPath(new URL("../docs/workbench.png", import.meta.url));

const folder = await mkdtemp(join(tmpdir(), "catatqa-screenshot-"));
await writeOutputs(await exampleFiles(join(folder, "tables")));
const catalog = await Catalog.open(join(folder, "catalog"));
await addPaths(catalog, [join(folder, "tables")]);
const server = await startServer(catalog, { host: "127.0.0.1", port: 0, runs: [], timeout: 30, maxUpload: 1 });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 960 }, deviceScaleFactor: 1.5 });
  await page.goto(`${server.link}#/ask?${new URLSearchParams({ q: QUESTION })}`, { waitUntil: "networkidle" });
  await page.locator(".printed svg").waitFor();
  await page.screenshot({ path: PICTURE });
} finally {
  await browser.close();
  await server.close();
  await catalog.close();
  await rm(folder, { recursive: true });
}
