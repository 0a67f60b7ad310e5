import fc from "fast-check";
import { expect, test } from "vitest";
import { line, paragraph, pdfOf, table, text } from "../../test/pdf-writer.mjs";
import { CatatqaError } from "../support/errors.ts";
import { readLatex } from "./latex/read-latex.ts";
import { readJats } from "./markup/jats.ts";
import { readPdf } from "./pdf/read-pdf.ts";

/** Any input gives a clear refusal, or grids in which no two cells share a place. */
async function expectSound(read) {
  const paper = await (async () => read())().catch((error) => {
    if (!(error instanceof CatatqaError)) throw error;
  });
  for (const { cells } of paper?.tables ?? []) {
    const places = cells.flatMap(({ row, column, rows, columns }) => {
      expect([row, column, rows - 1, columns - 1].every((count) => Number.isInteger(count) && count >= 0)).toBe(true);
      return Array.from(
        { length: rows * columns },
        (_, at) => `${row + (at % rows)} ${column + Math.floor(at / rows)}`,
      );
    });
    expect(new Set(places).size).toBe(places.length);
  }
  return paper;
}

/** The source with stretches cut out, repeated from elsewhere, or overwritten. */
const damaged = (source: string) =>
  fc
    .array(fc.tuple(fc.nat(source.length), fc.nat(12), fc.nat(source.length), fc.nat(20)), {
      minLength: 1,
      maxLength: 5,
    })
    .map((edits) =>
      edits.reduce(
        (text, [at, cut, from, length]) => text.slice(0, at) + source.slice(from, from + length) + text.slice(at + cut),
        source,
      ),
    );

const ROWS = [
  ["Metal", "Yield", "TOF"],
  ["Pd", "81^{a}", "1 ± 2"],
  ["Pt on\ncarbon", "93", "10^{5}"],
];

test("a damaged PDF", async () => {
  const file = pdfOf([[paragraph(40, 40, 2), table(40, 100, ROWS, { caption: "Table 1. Yields" })]]).toString("latin1");
  await fc.assert(
    fc.asyncProperty(
      damaged(file),
      async (bytes) => void (await expectSound(() => readPdf(Buffer.from(bytes, "latin1"), {}, () => {}))),
    ),
  );
});

test("text and rules strewn over a table", async () => {
  const [x, y] = [fc.integer({ min: 30, max: 290 }), fc.integer({ min: 90, max: 170 })];
  const word = fc
    .tuple(x, y, fc.constantFrom("12", "Total yield of both", "(3)", "±", "x^{2}"))
    .map((parts) => text(...parts));
  const rule = fc
    .tuple(x, y, x, y, fc.boolean())
    .map(([x0, y0, x1, y1, isLevel]) => line(x0, y0, isLevel ? x1 : x0, isLevel ? y0 : y1));
  const regions = fc.constantFrom([], [{ page: 1, left: 20, top: 95, right: 300, bottom: 175 }]);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(word, rule), { maxLength: 25, size: "max" }),
      fc.constantFrom("three", "boxes", "none"),
      regions,
      async (strewn, rules, regions) => {
        const file = pdfOf([[table(40, 100, ROWS, { rules, caption: "Table 1. Yields" }), ...strewn]]);
        await expectSound(() => readPdf(file, { regions }, () => {}));
      },
    ),
    { numRuns: 300 },
  );
});

test("damaged LaTeX", async () => {
  const source = String.raw`\newcommand{\x}[1][2]{#1} \begin{table} \caption{A} \begin{tabular}{l*{2}{r@{.}l}} \toprule
    \multirow{2}{*}{A} & \multicolumn{4}{c}{\si{\per\mole}} \\ \cmidrule(l){2-3} & \x & $10^{5}$ & \ce{H2O} & 3 \\
    B & \multirow{-2}{*}{1} & 2 & 3 & 4 \end{tabular} \item[a] Note \end{table}`;
  await fc.assert(
    fc.asyncProperty(
      damaged(source),
      async (text) => void (await expectSound(() => readLatex(text, import.meta.filename, String))),
    ),
    { numRuns: 500 },
  );
});

test("damaged JATS", async () => {
  const source = `<article><table-wrap><label>Table 1</label><table><thead><tr><th rowspan="2">A</th><th colspan="2">&mu;</th></tr></thead>
    <tr><td rowspan="3">1<sup>a</sup></td><td><msup><mn>1</mn><mn>2</mn></msup></td></tr><tr><td colspan="2">3</td></tr></table></table-wrap></article>`;
  await fc.assert(
    fc.asyncProperty(damaged(source), async (text) => void (await expectSound(() => readJats(text)))),
    { numRuns: 500 },
  );
});
