import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { read, utils } from "@e965/xlsx";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { formatReply } from "../../cli/reply-text.ts";
import { askPlan } from "../ask.ts";
import { sensible } from "../quoted.ts";
import { writeAnswer } from "./write-answer.ts";

const TEXT = `Sample,Support,Yield (%),T (°C),DOI
=1+1,Al2O3,38 ± 2,100,10.1000/a1
B_2 & \\input{x},Al2O3,41.5 ± 0.5,100,10.1000/b2
γ-C,SiO2,12 ± 1,250,10.1000/c3
`;
const catalog = await catalogOf({ "runs.csv": TEXT });
const run = (plan) => askPlan(catalog, { table: "runs", ...plan });
const headline = async (plan) => formatReply(await run(plan)).split("\n\n")[0];
const ROWS = { steps: [{ filter: "Support = 'Al2O3'" }, { select: ["Sample", "Yield (%)"] }] };

async function written(plan, name, options) {
  const path = join(folderOf(), name);
  await writeAnswer(catalog, await run(plan), path, options);
  return readFileSync(path);
}

test("an extreme names its row, and a mean has its SD and n", async () => {
  expect(await headline({ value: "min(`Yield (%)`)" })).toBe("12 ± 1 %  (Sample: γ-C, Support: SiO2, DOI: 10.1000/c3)");
  expect(await headline({ value: "min(`T (°C)`)" })).toMatch(/^100 °C {2}\(a tie: Sample: =1\+1.* and Sample: B_2/);
  expect(await headline({ value: "mean(`Yield (%)`)" })).toBe("30.5 %  (SD 16.1 %, n = 3)");
  expect(await headline({ value: "convert(mean(`T (°C)`), 'K')" })).toBe("423.1 K  (SD 86.6 K, n = 3)");
  const groups = { tool: "calculate_data", aggregate: "avg", column: "Yield (%)", groupBy: ["Support"] };
  expect((await run(groups)).details.rows).toEqual([{ SD: expect.closeTo(3.5 / Math.SQRT2) }, { SD: null }]);
  expect(await headline(groups)).toMatch(/Al2O3 +39.75 +2.47 +2/);
});

test("rows keep their ± and their DOI, outside the answer itself", async () => {
  expect((await run(ROWS)).answer[0]).toEqual({ Sample: "=1+1", "Yield (%)": 38 });
  expect(await headline(ROWS)).toMatch(/=1\+1 +38 ± 2 +10.1000\/a1/);
});

test("digits that were typed stay, and those of arithmetic go", () => {
  expect([-1234.567891, 0.1 + 0.2, 1 / 3, 1e-7 / 3, 1234567.891234567].map((value) => sensible(value))).toEqual([
    "-1234.567891",
    "0.3",
    "0.333333",
    "3.33333e-8",
    "1234567.891",
  ]);
  expect([sensible(100 / 3, 5), sensible(1000.0123456789, 0.002)]).toEqual(["33.33", "1000.0123"]);
});

test("CSV is plain, with a byte-order mark only where Excel needs one", async () => {
  expect(String(await written({ value: "mean(`Yield (%)`)" }, "a.csv"))).toBe("answer (%)\n30.5\n");
  expect(String(await written({ value: "max(`T (°C)`)" }, "a.csv"))).toBe("\ufeffanswer (°C)\n250\n");
  expect(String(await written(ROWS, "a.csv"))).toContain(
    "Sample,Yield (%),Yield (%) uncertainty,DOI\n'=1+1,38,2,10.1000/a1\n",
  );
  expect(String(await written(ROWS, "a.csv", { cite: true, question: "Which?\nWhy?" }))).toMatch(
    /^# Question: Which\? Why\?\n/,
  );
});

test("a workbook keeps text as text, and says where it comes from", async () => {
  const { Sheets } = read(await written(ROWS, "a.xlsx", { question: "Which?" }));
  expect([Sheets.Answer.A2, Sheets.Answer.B2]).toMatchObject([
    { t: "s", v: "=1+1" },
    { t: "n", v: 38 },
  ]);
  expect(Sheets.Answer.A2.f).toBeUndefined();
  expect(Object.fromEntries(utils.sheet_to_json(Sheets.Source, { header: 1 }))).toMatchObject({
    Question: "Which?",
    "Read as": expect.stringContaining("where Support is Al2O3"),
    Source: "runs.csv, as table runs",
    "File checksum (SHA-256)": createHash("sha256").update(TEXT).digest("hex"),
    "Cited DOIs": "10.1000/a1, 10.1000/b2",
  });
  expect(read(await written(ROWS, "a.xlsx", { cite: false })).SheetNames).toEqual(["Answer"]);
});

test("LaTeX and Markdown keep text as text", async () => {
  const all = { steps: [{ select: ["Sample", "Support", "Yield (%)"] }] };
  const tex = String(await written(all, "a.tex", { cite: true, question: "a\n\\input{x}" }));
  expect(tex).toContain("% Question: a \\input{x}\n");
  expect(tex).toContain(
    String.raw`B\_2 \& \textbackslash{}input\{x\} & Al\textsubscript{2}O\textsubscript{3} & 41.5 $\pm$ 0.5 & 10.1000/b2 \\`,
  );
  expect(tex).toContain(String.raw`$\gamma$-C`);
  expect(String(await written({ value: "mean(`Yield (%)`)" }, "a.md", { cite: true, question: "<b>" }))).toMatch(
    /\| 30.5 \| 16.1\d+ \| 3 \|\n\n- Question: \\<b\\>.*Cited DOIs: 10.1000\/a1, 10.1000\/b2, 10.1000\/c3/s,
  );
});
