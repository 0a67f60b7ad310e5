import fc from "fast-check";
import { expect, test } from "vitest";
import { line, paragraph, pdfOf, SCAN, table, text, turned } from "../../../test/pdf-writer.mjs";
import { withMarks } from "../footnotes.ts";
import { textRows } from "../paper.ts";
import { readPdf } from "./read-pdf.ts";

const read = (pages, options = {}, entries = {}) => readPdf(pdfOf(pages, entries), options, () => {});
const grids = async (...args: Parameters<typeof read>) =>
  (await read(...args)).tables.map(({ cells }) => textRows(cells));

const HEADER = ["Catalyst", "Yield (%)", "TOF"];
const ROWS = [HEADER, ["Pd/C", "81", "120"], ["Pt/C", "93.5", "210"], ["Ru/C", "45", "60"]];
const MORE = [
  ["Ni/C", "12", "8"],
  ["Co/C", "7", "3"],
  ["Fe/C", "2", "1"],
];
const caption = "Table 1. Yields";

test("any table comes back, whatever its rules, spacing, neighbours and direction", async () => {
  const number = fc.integer({ min: -9999, max: 99_999 }).map((value) => String(value / 100));
  const label = fc.constantFrom("Alumina", "Silica gel", "Pt on\nceria", "Zeolite Y");
  const rows = fc
    .integer({ min: 1, max: 3 })
    .chain((count) =>
      fc
        .array(fc.tuple(label, ...Array(count).fill(number)), { minLength: 2, maxLength: 12 })
        .map((body) => [["Support", "Area", "Rate\n(mol/h)", "Size"].slice(0, count + 1), ...body]),
    );
  const style = fc.record({
    rules: fc.constantFrom("three", "boxes", "none"),
    pitch: fc.integer({ min: 13, max: 18 }),
  });
  const setting = fc.constantFrom("one column", "two columns", "sideways", "rotated page");
  await fc.assert(
    fc.asyncProperty(rows, style, setting, async (rows, style, setting) => {
      const parts = [
        paragraph(40, 60, 5),
        table(40, 150, rows, { ...style, width: 62, caption }),
        paragraph(40, 540, 4),
      ];
      if (setting === "two columns") parts.push(paragraph(310, 60, 44));
      const page = setting === "sideways" ? parts.map(turned) : parts;
      const found = await grids([page], {}, { page: setting === "rotated page" ? "/Rotate 90" : "" });
      expect(found).toEqual([rows.map((row) => row.map((cell) => cell.replace("\n", " ")))]);
    }),
    { numRuns: 60 },
  );
});

test("formulas, exponents, signs and footnote marks keep their sense", async () => {
  const rows = [
    ["Oxide", "Rate (μmol h^{−1})", "T (°C)"],
    ["TiO_{2}", "1.2 × 10^{5}", "−12 ± 3"],
    ["α-Fe_{2}O_{3}", "10^{−3}", "85^{a}"],
  ];
  const { tables } = await read([
    [table(40, 100, rows, { width: 100, caption }), text(40, 153, "^{a} In air.", { size: 7 })],
  ]);
  expect(textRows(tables[0].cells)).toEqual([
    ["Oxide", expect.stringMatching(/^Rate \([µμ]mol h⁻¹\)$/), "T (°C)"],
    ["TiO₂", "1.2 × 10⁵", "−12 ± 3"],
    ["α-Fe₂O₃", "10⁻³", "85ᵃ"],
  ]);
  expect(tables[0]).toMatchObject({ label: "1", page: 1, caption, footnotes: [{ mark: "a", text: "In air." }] });
  expect(withMarks(tables[0]).cells.filter(({ marks }) => marks)).toMatchObject([{ text: "85ᵃ", marks: ["a"] }]);
});

test("a glyph that claims to be another character is told by its shape, and an unknown one is a doubt", async () => {
  const rows = [
    HEADER,
    ["Pd/C", "!{−}5.1", "2.0 !{×} 10^{4}"],
    ["Pt/C", "3 !{±} 1", "!{<}10"],
    ["Ru/C", "4!{♣}5", "7"],
  ];
  const [{ cells }] = (await read([[table(40, 100, rows, { caption })]])).tables;
  expect(textRows(cells).slice(1)).toEqual([
    ["Pd/C", "−5.1", "2.0 × 10⁴"],
    ["Pt/C", "3 ± 1", "<10"],
    ["Ru/C", "4\ufffd5", "7"],
  ]);
  expect(cells.filter(({ doubt }) => doubt).map(({ text }) => text)).toEqual(["4\ufffd5"]);
});

test("a name spans the columns that it is underlined over, and a centred label spans its rows", async () => {
  const rows = [
    ["Metal", "Run", "", ""],
    ["", "", "Fresh", "Spent"],
    ["", "1", "81", "70"],
    ["", "2", "82", "71"],
    ["", "3", "45", "30"],
    ["", "4", "46", "31"],
  ];
  const extras = [text(250, 110, "Yield"), line(204, 113, 350, 113), text(44, 145, "Pd"), text(44, 173, "Pt")];
  const [{ cells, headerRows }] = (await read([[table(40, 100, rows, { headerRows: 2, caption }), ...extras]])).tables;
  const spans = cells
    .filter(({ rows, columns }) => rows * columns > 1)
    .map(({ text, row, rows, columns }) => [text, row, rows, columns]);
  expect(spans).toEqual([
    ["Metal", 0, 2, 1],
    ["Run", 0, 2, 1],
    ["Yield", 0, 1, 2],
    ["Pd", 2, 2, 1],
    ["Pt", 4, 2, 1],
  ]);
  expect(headerRows).toBe(2);
});

test("text that is clipped away is not read, and text over other text is a doubt", async () => {
  const [own, other] = [table(40, 100, ROWS, { caption }), table(41, 101, [HEADER, ...ROWS.slice(1).reverse()])];
  expect(await grids([[own, `q 0 0 595 300 re W n\n${other}\nQ`]])).toEqual([ROWS]);
  expect((await read([[own, other]])).tables[0].doubts).toContain("Some of its text is printed over other text.");
});

test("rules between groups do not make a group one row", async () => {
  const rules = [142, 170].map((y) => line(40, y, 280, y));
  const rows = [
    HEADER,
    ...["Pd", "Pt", "Ru"].flatMap((metal, at) => [
      [metal, `8${at}`, "1"],
      ["", `7${at}`, "2"],
    ]),
  ];
  expect(await grids([[table(40, 100, rows, { caption }), ...rules]])).toEqual([rows]);
});

test("a name set sideways stays in its column", async () => {
  const rows = [["Catalyst\n\n", "", "TOF"], ...ROWS.slice(1)];
  const page = [table(40, 100, rows, { rules: "boxes", caption }), text(135, 130, "Yield", { sideways: true })];
  expect((await grids([page]))[0][0]).toEqual(["Catalyst", "Yield", "TOF"]);
});

test.each([
  ["a caption and the header", [HEADER, ...MORE], "Table 1 (continued)"],
  ["the header", [HEADER, ...MORE], undefined],
  ["a caption", MORE, "Table 1. Cont."],
  ["nothing", MORE, undefined],
])("a table goes on overleaf, with %s repeated", async (_, rest, again) => {
  const second = table(40, 60, rest, { caption: again, headerRows: rest === MORE ? 0 : 1 });
  const { tables } = await read([[paragraph(40, 60, 50, 95), table(40, 720, ROWS, { caption })], [second]]);
  expect(tables.map(({ cells }) => textRows(cells))).toEqual([[...ROWS, ...MORE]]);
  expect(tables[0].cells.at(-1).place.page).toBe(2);
});

test("the next page's table stays apart when it has its own caption or header", async () => {
  const first = [table(40, 720, ROWS, { caption })];
  expect(await grids([first, [table(40, 60, ROWS, { caption: "Table 2. Later yields" })]])).toHaveLength(2);
  expect(await grids([first, [table(40, 60, [["Metal", "Area", "Size"], ...MORE])]])).toHaveLength(2);
});

test("prose, references, equations, contents and plots are no tables", async () => {
  const each = (count, part) => Array.from({ length: count }, (_, at) => part(at)).flat();
  const references = each(8, (at) => [
    text(40, 300 + 12 * at, `[${at + 1}]`),
    text(70, 300 + 12 * at, `A. Writer, J. Catal. ${2000 + at}, 12, 345.`),
  ]);
  const equations = each(4, (at) => [
    text(100, 420 + 16 * at, `r_{${at}} = k p`),
    text(300, 420 + 16 * at, `(${at + 1})`),
  ]);
  const contents = each(5, (at) => [text(40, 520 + 14 * at, "Methods"), text(300, 520 + 14 * at, `${3 * at + 1}`)]);
  const plot = each(5, (at) => [
    line(100, 650 + 25 * at, 300, 650 + 25 * at),
    line(100 + 50 * at, 650, 100 + 50 * at, 750),
    text(80, 653 + 25 * at, `${80 - 20 * at}`),
    text(95 + 50 * at, 762, `${100 * at}`),
  ]);
  expect(
    await grids([[paragraph(40, 60, 18), paragraph(310, 60, 18), ...references, ...equations, ...contents, ...plot]]),
  ).toEqual([]);
});

test("pages and regions choose what is read", async () => {
  const pages = [
    [table(40, 100, ROWS, { caption })],
    [table(40, 100, [HEADER, ...MORE], { caption: "Table 2. More" })],
  ];
  expect(await grids(pages, { pages: [2] })).toEqual([[HEADER, ...MORE]]);
  const regions = [{ page: 1, left: 40, top: 100, right: 200, bottom: 142 }];
  expect(await grids(pages, { pages: [1], regions })).toEqual([ROWS.slice(0, 3).map((row) => row.slice(0, 2))]);
  await expect(read(pages, { pages: [3] })).rejects.toThrow("There is no page 3. The PDF has 2 pages.");
});

test("the title and the DOI come from the first page", async () => {
  const first = [
    text(40, 60, "Yields over five metals on carbon", { size: 18 }),
    text(40, 90, "https://doi.org/10.1234/abc.5."),
    paragraph(40, 120, 9),
  ];
  expect(await read([first])).toMatchObject({ title: "Yields over five metals on carbon", doi: "10.1234/abc.5" });
});

test("what cannot be read is named with its cause", async () => {
  const page = [table(40, 100, ROWS, { caption })];
  const { tables, unread } = await read([[SCAN], [SCAN], page, [text(40, 100, "Table 2. Only a picture")]]);
  expect(tables).toHaveLength(1);
  expect(unread).toEqual([expect.stringMatching(/^Pages 1-2 are a scan/), expect.stringMatching(/^Page 4 .* table 2/)]);
  await expect(read([[SCAN]])).rejects.toThrow(/Page 1 is a scan.*OCR/);
  const secret = `<${"ab".repeat(32)}>`;
  const trailer = `/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O${secret}/U${secret}>>`;
  await expect(read([page], {}, { trailer })).rejects.toThrow(/encrypted/);
  await expect(readPdf(pdfOf([page]).subarray(0, 200), {}, () => {})).rejects.toThrow(/damaged/);
  await expect(read(Array(2001).fill([]))).rejects.toThrow(/more than 2,000 pages.*--pages/);
  expect((await read([[SCAN, "3 Tr", paragraph(40, 300, 5), ...page]])).tables[0].doubts).toEqual([
    expect.stringMatching(/recognized from a scan/),
  ]);
});

test("a number with a line through it is a doubt", async () => {
  const rows = [...ROWS, ["Ni/C", "310 320", "8"]];
  const page = [table(40, 100, rows, { caption })];
  const { left, top, bottom } = (await read([page])).tables[0].cells.at(-2).place;
  const stroke = line(left, (top + bottom) / 2, left + 15, (top + bottom) / 2);
  const { cells } = (await read([[...page, stroke]])).tables[0];
  expect(cells.filter(({ doubt }) => doubt)).toMatchObject([
    { text: "310 320", doubt: expect.stringMatching(/struck/) },
  ]);
});

test("a heading as wide as its column is a row of its own, or a doubt where it may end the label over it", async () => {
  const rowsOver = (last) => [
    ["Acid", "Content", "Need", "Score"],
    ...["Valine", "Lysine", "Leucine", last].map((name) => [name, "5.2", "3.9", "1.3"]),
    ["Free nonessential acids", "", "", ""],
    ["Glutamine", "18.2", "", ""],
    ["Serine", "3.9", "", ""],
  ];
  const pageOf = (rows) => [[table(40, 100, rows, { width: 120, caption })]];
  expect(await grids(pageOf(rowsOver("Lysine")))).toEqual([rowsOver("Lysine")]);
  const unclear = rowsOver("Threonine").with(5, ["Nonessential acids", "", "", ""]);
  expect((await read(pageOf(unclear))).tables[0].doubts).toEqual([expect.stringMatching(/wrapped text/)]);
});

test("columns with no caption that a paper's tables leave out are listed", async () => {
  const words = [
    ["Name", "Kind", "Use"],
    ["Silica", "Oxide", "Support"],
    ["Nickel", "Metal", "Site"],
    ["Argon", "Gas", "Carrier"],
  ];
  const { tables, unread } = await read([[table(40, 100, ROWS, { caption })], [table(40, 300, words)]]);
  expect([tables.length, unread]).toEqual([1, [expect.stringMatching(/^Page 2 has text in columns.*--regions/)]]);
});

test("with no rules, a bold header keeps a name set between its lines, and takes no row whose label is further down", async () => {
  const cells = (y, texts, bold = false) =>
    texts.map((cell, at) => (cell ? text(44 + 80 * at, y, cell, { bold }) : "")).join("\n");
  const grouped = [
    cells(110, ["Base", "Ligand", "Yield"], true),
    ...[
      ["", "L1", "45"],
      ["KOH", "L2", "91"],
      ["", "L3", "12"],
    ].map((row, at) => cells(124 + 14 * at, row)),
  ];
  const [[header, first]] = await grids([[text(40, 94, caption), ...grouped]]);
  expect([header, first]).toEqual([
    ["Base", "Ligand", "Yield"],
    ["KOH", "L1", "45"],
  ]);
  const centred = [
    cells(110, ["", "Area", "Size"], true),
    cells(116, ["Metal"], true),
    cells(122, ["", "(m2)", "(nm)"], true),
    ...MORE.map((row, at) => cells(136 + 14 * at, row)),
  ];
  expect(await grids([[text(40, 94, caption), ...centred]])).toEqual([[["Metal", "Area (m2)", "Size (nm)"], ...MORE]]);
});
