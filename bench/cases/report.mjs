// Writing and opening the report of a synthetic run, with five requests for each question.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { writeReport } from "../../dist/report/report.js";
import { findOnPath } from "../../dist/sandbox/python.js";
import { writeSyntheticRun } from "../../test/synthetic-run.mjs";
import { medianSeconds } from "../timing.mjs";

export async function run({ scratch, scale }) {
  const questions = Math.ceil(8000 * scale);
  const size = `${questions.toLocaleString("en-US")} questions`;
  const folder = writeSyntheticRun(join(scratch, "run"), { questions });
  const out = join(scratch, "report.html");
  const writing = await medianSeconds(3, () => writeReport([folder], { out }));
  const rows = [{ work: `Write a report of ${size}`, ours: writing, unit: "s" }];
  const executablePath = findOnPath("chromium");
  if (!executablePath) return rows;

  const browser = await chromium.launch({ executablePath });
  const opening = await medianSeconds(3, async () => {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(out).href);
    await page.waitForSelector(".question");
    await page.close();
  }).finally(() => browser.close());
  return [...rows, { work: `Open a report of ${size} in Chromium`, ours: opening, unit: "s", target: "within 2 s" }];
}
