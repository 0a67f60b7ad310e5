import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { preview } from "../../test/reading.ts";
import { folderOf } from "../../test/support.ts";
import { Catalog } from "../catalog/catalog.ts";
import { addPaths } from "./add.ts";
import { settleDoubt } from "./settle.ts";

const tex = String.raw;
const rowsOf = (cells, name = "Yield") => [["Metal", name], ...cells.map((cell, at) => [`M${"abcdefghi"[at]}`, cell])];
const markup = (rows) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`).join("")}</table>`;
const NOTES = [1, 2, 3].map((mark) => `<fn><label>${mark}</label><p>After ${mark} runs.</p></fn>`).join("");
const tabular = (rows) => tex`\begin{tabular}{ll} ${rows.map((row) => row.join(" & ")).join(tex` \\ `)} \end{tabular}`;
const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
const wordCell = (cell) => `<w:tc><w:p>${cell.startsWith("<") ? cell : run(cell)}</w:p></w:tc>`;
const WRITERS = {
  xml: (rows) =>
    `<?xml version="1.0"?><article><table-wrap>${markup(rows)}<table-wrap-foot>${NOTES}</table-wrap-foot></table-wrap></article>`,
  html: markup,
  tex: (rows) => tex`\begin{table} ${tabular(rows)} \textsuperscript{2} By GC. \end{table}`,
  docx: (rows) => {
    const table = rows.map((row) => `<w:tr>${row.map(wordCell).join("")}</w:tr>`).join("");
    return zipSync({
      "word/document.xml": strToU8(`<w:document><w:body><w:tbl>${table}</w:tbl></w:body></w:document>`),
    });
  },
};
const read = (format, rows) => preview(WRITERS[format](rows), {}, `t.${format}`);
const note = (mark) => `<xref ref-type="table-fn">${mark}</xref>`;
const cite = (number) => `<xref ref-type="bibr">${number}</xref>`;

test.each([
  [
    "xml",
    [
      [`10<sup>${note(2)}</sup>`, 10],
      [`85${note(1)}`, 85],
      [`2 × 10<sup>3</sup>${note(1)}`, 2000],
      [`10<sup>${cite(4)},${cite(5)}</sup>`, 10],
      [`150${cite(23)}`, 150],
      [`95 [${cite(7)}]`, 95],
      ["40<sup>1,2</sup>", 40],
      ["<strike>77</strike>", null],
      ["1<math><mfrac><mn>1</mn><mn>4</mn></mfrac></math>", 1.25],
    ],
  ],
  [
    "tex",
    [
      [tex`\sout{310} 320`, 320],
      [tex`$\cancel{4}$5`, 5],
      [tex`340\tnote{1}`, 340],
      [tex`10\footnotemark[2]`, 10],
      [tex`8\textsuperscript{2}`, 8],
      [tex`300\cite{k}`, 300],
      [tex`$1\frac{1}{2}$`, 1.5],
      [tex`$-\frac12$`, -0.5],
    ],
  ],
  [
    "html",
    [
      ["<del>310</del> 320", 320],
      ['<span style="text-decoration: line-through">3</span>4', 4],
      ['<span style="display:none">007</span>7', 7],
      ['10<sup><a href="#r">4</a></sup>', 10],
      ['10<span style="vertical-align: super">4</span>', 10_000],
      ["2½", 2.5],
      ["1<sup>3</sup>/<sub>4</sub>", 1.75],
    ],
  ],
  [
    "docx",
    [
      [run("310", "<w:strike/>") + run(" 320"), 320],
      [run("12", '<w:strike w:val="0"/>'), 12],
      [run("9", "<w:vanish/>") + run("5"), 5],
      [`${run("1")}<m:f><m:num>${run("1")}</m:num><m:den>${run("2")}</m:den></m:f>`, 1.5],
    ],
  ],
])("in %s, marks, citations, struck text and fractions do not become digits", async (format, cases) => {
  const { grid, warnings } = await read(format, rowsOf(cases.map(([cell]) => cell)));
  expect(grid.slice(1).map((row) => row[1])).toEqual(cases.map(([, value]) => value));
  expect(warnings).not.toMatch(/until you choose/);
});

test.each([
  ["xml", "10<sup>2</sup>", /a footnote has that mark too/],
  ["xml", "85<sup>17</sup>", /may be a power/],
  ["xml", "310<break/>320", /numbers that stand apart/],
  ["tex", tex`\makecell{310\\320}`, /numbers that stand apart/],
  ["tex", tex`\old{310} 320`, /what \\old prints/],
])("in %s, %s is a doubt", async (format, cell, why) => {
  expect((await read(format, rowsOf([cell, "40", "50"]))).warnings).toMatch(why);
});

test("a power in a column's name is no footnote's mark", async () => {
  const names = ["k (10³ s⁻¹)", "TOF/10³", "V (Å³)", "Yield³", `Rate (s<sup>-1</sup>${note(1)})`, "¹H shift"];
  const { grid } = await read("xml", [names, [1, 2, 3, 4, 5, 6], [7, 8, 9, 1, 2, 3]]);
  const plain = await preview(`${[...names.slice(0, 3), "Yield", "Rate (s⁻¹)", names[5]]}\n1,2,3,4,5,6\n7,8,9,1,2,3\n`);
  expect(grid).toEqual(plain.grid);
});

test("a doubt is not settled from LaTeX inputs that have changed", async () => {
  const part = (value) => tabular(rowsOf(["85$^{17}$", value, "3"]));
  const folder = folderOf({ "main.tex": tex`\input{part}`, "part.tex": part("1") });
  const catalog = await Catalog.open(join(folder, "catalog"));
  await addPaths(catalog, [join(folder, "main.tex")]);
  const settle = () => settleDoubt(catalog, "main", catalog.table("main").doubts[0].id, "found");
  writeFileSync(join(folder, "part.tex"), part("2"));
  await expect(settle()).rejects.toThrow(/have changed or moved/);
  writeFileSync(join(folder, "part.tex"), part("1"));
  await settle();
  expect(catalog.table("main").doubts).toBeUndefined();
});

test("in pasted text, a space that may part thousands is read so or is a doubt", async () => {
  const paste = (rows) => preview(`Catalyst SBET (m2 g-1) Yield (%)\n${rows}\nPt 850 45\nCu 600 12\n`, {}, "t.txt");
  expect((await paste("Pd 1 200 96\nNi 1 050 71")).grid.slice(1, 3)).toEqual([
    ["Pd", 1200, 96],
    ["Ni", 1050, 71],
  ]);
  expect((await paste("Pd 1 200 96")).warnings).toMatch(/a space may part thousands/);
  const named = await paste("ZSM 5 200 96\nNi 1050 71");
  expect([named.grid[1], named.warnings]).toEqual([["ZSM 5", 200, 96], ""]);
});

test.each(["Table 2. Screening", "Table 2 Yields at 80 and 100", "Screening of catalysts"])(
  "a table may be pasted under %j, and over a note",
  async (caption) => {
    const rows = "Catalyst T (°C) Yield (%)\nPd on C 80 96\nZSM 5 90 45\nNi foam 120 71\nCu 60 12";
    const [whole, bare] = [`${caption}\n${rows}\na Isolated yield.\n`, `${rows}\n`];
    expect((await preview(whole, {}, "t.txt")).grid).toEqual((await preview(bare, {}, "t.txt")).grid);
  },
);

test.each([
  [
    "Acid,Mass,Need,Score;Basic acids;Valine,51,1,2;Lysine,32,2,3;Leucine,12,2,3;Other acids;Serine,7,1,4;Glycine,4,3,5;Total basic acids,95,,",
    /total of a section/,
  ],
  ["Part (g/100 g),Values;Fat,57;Ash,2;Minerals (mg/kg),Values;Zinc,6;Iron,4", /block in another unit/],
])("the blocks of %s leave a doubt", async (text, why) => {
  const page = markup(text.split(";").map((row) => row.split(",")));
  const withSections = page.replace(/<td>(?=\w+ acids<)/g, '<td colspan="4">');
  expect((await preview(withSections, {}, "t.html")).warnings).toMatch(why);
});
