import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { addPaths, Catalog } from "../../src/index.ts";
import { serve } from "../serve.ts";
import { folderOf } from "../support.ts";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
export const NO_BROWSER = !process.env.CI && !existsSync(CHROMIUM);
export const PATIENTLY = { timeout: 60_000 };

/** A server and a page for one suite. Every test fails on a page error, an alert or a request to elsewhere. */
export function workbench(files: Record<string, string | Uint8Array>, added: string[] = []) {
  const folder = folderOf(files);
  const faults: string[] = [];
  let browser: Browser;
  const bench = {
    folder,
    catalog: join(folder, "catalog"),
    page: undefined as Page,
    server: undefined as Awaited<ReturnType<typeof serve>>,
    /** Loads an address afresh. */
    async open(place: string, parameters: Record<string, string | object> = {}) {
      const pairs = Object.entries(parameters).map(([key, value]) => [
        key,
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      await bench.page.goto("about:blank");
      await bench.page.goto(`${bench.server.url}/#/${place}?${new URLSearchParams(pairs)}`);
    },
    region: (name: string) => bench.page.getByRole("region", { name, exact: true }),
    field: (name: string) => bench.page.getByLabel(name, { exact: true }),
    click: (role: "button" | "link", name: string | RegExp) =>
      bench.page.getByRole(role, { name, exact: true }).first().click(),
    shows: (place: Locator | string, text: string | RegExp) =>
      expect
        .poll(
          async () =>
            (await (typeof place === "string" ? bench.page.locator(place) : place).allInnerTexts()).join("\n"),
          PATIENTLY,
        )
        .toMatch(text),
    async enter(name: string, text: string) {
      await bench.field(name).fill(text);
      await bench.field(name).press("Enter");
    },
    async downloaded(act: () => Promise<unknown>) {
      const [download] = await Promise.all([bench.page.waitForEvent("download"), act()]);
      return { name: download.suggestedFilename(), path: await download.path() };
    },
    /** Makes the server slow: requests to a path wait until the returned function is called. */
    async hold(path: string) {
      let release = () => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      await bench.page.route(`**${path}`, (route) => released.then(() => route.continue()).catch(() => {}));
      return release;
    },
    /** Makes the server fail: requests to a path get no reply until the returned function is called. */
    async cut(path: string) {
      await bench.page.route(`**${path}`, (route) => route.abort());
      return () => bench.page.unroute(`**${path}`);
    },
  };
  beforeAll(async () => {
    const catalog = await Catalog.open(bench.catalog);
    await addPaths(
      catalog,
      added.map((name) => join(folder, name)),
    ).finally(() => catalog.close());
    [bench.server, browser] = await Promise.all([
      serve(bench.catalog, { cwd: folder }),
      chromium.launch({ executablePath: CHROMIUM }),
    ]);
    const { url, token } = bench.server;
    const page = await browser.newPage({
      viewport: { width: 1366, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    bench.page = page;
    page.setDefaultTimeout(PATIENTLY.timeout);
    page.on("pageerror", ({ message }) => faults.push(message));
    page.on("console", (line) => /Content Security Policy/i.test(line.text()) && faults.push(line.text()));
    page.on("dialog", (dialog) =>
      dialog.type() === "beforeunload" ? dialog.accept() : faults.push(dialog.message()) && dialog.dismiss(),
    );
    page.on(
      "request",
      (request) => /^(data|blob):/.test(request.url()) || request.url().startsWith(url) || faults.push(request.url()),
    );
    await page.goto(`${url}/?token=${token}`);
  });
  afterEach(async () => {
    await bench.page.unrouteAll({ behavior: "ignoreErrors" });
    expect(faults.splice(0)).toEqual([]);
    expect(await bench.page.locator(".injected").count()).toBe(0);
  });
  afterAll(() => browser?.close());
  return bench;
}

/** An invented screen of 120 samples. */
export const SCREEN = [
  "Sample,Support,Temperature (°C),Pressure (bar),Yield (%)",
  ...Array.from({ length: 120 }, (_, at) =>
    [
      `K${at + 100}x`,
      ["Alumina", "Silica", "Titania"][at % 3],
      300 + (at % 8) * 25,
      1 + ((at * 7) % 10),
      at / 2,
    ].join(),
  ),
].join("\n");
