import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, describe, expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { writeSyntheticRun } from "../../test/synthetic-run.mjs";
import { findOnPath } from "../sandbox/python.ts";
import { writeReport } from "./report.ts";

const MARKUP = ` <i id=made>&amp;"'</title></script><script>window.ran = 1</script><!-- \u0007`;
const executablePath = findOnPath("chromium");

test.runIf(process.env.CI)("CI has a browser", () => expect(executablePath).toBeDefined());

describe.runIf(executablePath)("the report in a browser", () => {
  const folder = folderOf();
  let launched: ReturnType<typeof chromium.launch> | undefined;
  afterAll(async () => (await launched)?.close());

  async function open(runs, options = {}) {
    const out = join(folder, "report.html");
    await writeReport(runs, { out, ...options });
    launched ??= chromium.launch({ executablePath });
    const page = await (await launched).newPage({ offline: true });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
    await page.goto(pathToFileURL(out).href);
    return { page, troubles, count: () => page.locator("#count").textContent() };
  }

  test("keeps markup as text, in the page and in the figures' files", async () => {
    const runs = ["direct", "code"].map((solver) => writeSyntheticRun(join(folder, solver), { solver, text: MARKUP }));
    const exportFolder = join(folder, "exports");
    const { page, troubles } = await open(runs, { title: MARKUP, names: [MARKUP, `2${MARKUP}`], exportFolder });
    await page.locator(".question > summary").first().click();
    for (const part of [".reply", ".plans td", ".plans pre", ".question .text"]) {
      expect(await page.locator(part).first().textContent()).toContain(MARKUP);
    }
    expect(await page.locator("#figure-answers-lost svg").textContent()).toContain("<i id=made>&amp;");
    expect(await page.evaluate(() => [window.ran, document.querySelector("#made")])).toEqual([undefined, null]);
    expect(troubles).toEqual([]);

    const files = readdirSync(exportFolder).filter((name) => name.endsWith(".svg"));
    const faults = await page.evaluate(
      (texts) =>
        texts.map(
          (text) =>
            new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("parsererror, i, script").length,
        ),
      files.map((name) => readFileSync(join(exportFolder, name), "utf8")),
    );
    expect(faults).toEqual(Array(7).fill(0));
  });

  test("searches, filters and pages the questions, and saves a table", async () => {
    const runs = [3, 6].map((wrongEvery) =>
      writeSyntheticRun(join(folder, `every ${wrongEvery}`), { questions: 240, wrongEvery }),
    );
    const { page, troubles, count } = await open(runs);
    await page.getByLabel("Next page").click();
    expect(await count()).toBe("26–50 of 240");
    await page.selectOption("#outcome", "differ");
    expect(await count()).toBe("1–25 of 40");
    await page.selectOption("#type", "Cell Query");
    expect(await count()).toBe("No question matches.");
    await page.selectOption("#type", "");
    await page.fill("#search", "tio2 s219");
    expect(await page.locator(".verdict").allTextContents()).toEqual(["Conditions", "Right"]);
    await page.locator(".question > summary").press("Enter");
    await page.waitForSelector(".plans");
    const plans = await page.locator(".plans tr", { hasText: "Plan" }).locator("td").allTextContents();
    expect(plans.map((plan) => plan.split("where ")[1])).toEqual([
      "Sample is S219",
      "Sample is not S219",
      "Sample is S219",
    ]);

    const [download] = await Promise.all([page.waitForEvent("download"), page.getByTitle("Save overview.csv").click()]);
    expect(readFileSync(await download.path(), "utf8")).toContain("every 3,Table ACC,");
    expect(troubles).toEqual([]);
  });
});
