import { existsSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { pdfOf, table } from "./pdf-writer.mjs";
import { serve } from "./serve.ts";
import { catatqa, folderOf } from "./support.ts";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
const ROWS = [
  ["Catalyst", "Yield (%)", "TOF"],
  ["Pd/C", "81", "120"],
  ["Pt/C", "93", "210"],
  ["Ru/C", "45", "60"],
];

test.skipIf(!process.env.CI && !existsSync(CHROMIUM))(
  "a PDF's tables are drawn on its page, cut by dragging and left out",
  async () => {
    const parts = [100, 220, 340].map((y, at) => table(40, y, ROWS, { caption: `Table ${at + 1}. Yields` }));
    const folder = folderOf({ "paper.pdf": pdfOf([parts]) });
    const catalog = join(folder, "catalog");
    const { url, token } = await serve(catalog, { cwd: folder });
    const browser = await chromium.launch({ executablePath: CHROMIUM });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 1366, height: 1600 } });
    const preview = (name: string) => page.getByRole("region", { name: `Preview of ${name}` });
    await page.goto(`${url}/?token=${token}`);
    await page.getByRole("link", { name: "Add a table" }).first().click();
    await page.locator("input[type=file]").first().setInputFiles(join(folder, "paper.pdf"));
    const picture = page.getByRole("img", { name: "Page 1" });
    await expect.poll(() => picture.locator(".cell").count(), { timeout: 60_000 }).toBe(36);

    await preview("paper_2").getByRole("button", { name: "Leave out" }).click();
    await preview("paper_2").waitFor({ state: "detached" });
    await picture.scrollIntoViewIfNeeded();
    const { x, y, width } = await picture.boundingBox();
    const moveTo = (left: number, top: number) => page.mouse.move(x + (left * width) / 595, y + (top * width) / 595);
    await moveTo(38, 100);
    await page.mouse.down();
    await moveTo(195, 143);
    await page.mouse.up();
    await preview("paper_1").getByText("2 rows · 2 columns").waitFor();

    await page.getByRole("button", { name: "Save 2 tables" }).click();
    await page.getByText("Not saved yet").waitFor({ state: "detached" });
    const { stdout } = await catatqa(["tables", "--json", "--catalog", catalog]);
    expect(JSON.parse(stdout).tables).toMatchObject([
      { name: "paper_1", rows: 2 },
      { name: "paper_3", rows: 3 },
    ]);
  },
);
