import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pdfOf, table } from "../pdf-writer.mjs";
import { NO_BROWSER, workbench } from "./workbench.ts";

const ROWS = [
  ["Catalyst", "Yield (%)", "TOF"],
  ["Pd/C", "81", "120"],
  ["Pt/C", "93", "210"],
  ["Ru/C", "45", "60"],
];

describe.skipIf(NO_BROWSER)("a paper", () => {
  const parts = [100, 220, 340].map((y, at) => table(40, y, ROWS, { caption: `Table ${at + 1}. Yields` }));
  const bench = workbench({ "paper.pdf": pdfOf([parts]) });

  test("its tables are drawn on its page, cut by dragging or by keyboard, and left out", async () => {
    const { page, folder } = bench;
    await page.setViewportSize({ width: 1366, height: 1600 });
    const preview = (name: string) => page.getByRole("region", { name: `Preview of ${name}` });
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
    await bench.enter("Add a region", "38, 340, 195, 383");
    await preview("paper_3").getByText("2 rows · 2 columns").waitFor();

    await page.getByRole("button", { name: "Save 2 tables" }).click();
    await page.getByText("Not saved yet").waitFor({ state: "detached" });
    expect((await bench.server.get("/api/tables")).body.tables).toMatchObject([
      { name: "paper_1", rows: 2 },
      { name: "paper_3", rows: 2 },
    ]);
  });
});
