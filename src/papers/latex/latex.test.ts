import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../../test/support.ts";
import { textRows } from "../paper.ts";
import { readLatex } from "./read-latex.ts";
import { mathText } from "./text.ts";

const tex = String.raw;
const readFile = (path) => readLatex(readFileSync(path, "utf8"), path, String);
const read = (source) => readFile(join(folderOf({ "main.tex": source }), "main.tex"));
const grids = (source) => read(source).tables.map(({ cells }) => textRows(cells));

test.each([
  [tex`$1.2\times10^{-3}$`, "1.2×10⁻³"],
  [tex`\textbf{$-$3.6}\,\%`, "-3.6 %"],
  [tex`\num{1.2e-3}`, "1.2 × 10⁻³"],
  [tex`\SI{25}{\celsius}`, "25 °C"],
  [tex`\si{\kilo\joule\per\mole}`, "kJ mol⁻¹"],
  [tex`\si{m^2/g}`, "m²/g"],
  [tex`\si{\square\metre\per\gram}`, "m² g⁻¹"],
  [tex`\ce{Al2O3}`, "Al₂O₃"],
  [tex`\ce{SO4^2-}`, "SO₄²⁻"],
  [tex`25$^\circ$C`, "25°C"],
  [tex`85\tnote{a}`, "85ᵃ"],
  [tex`\phantom{0}7\textcolor{red}{.5}`, "7.5"],
  [tex`\AA{} \"o 3--5`, "Å ö 3–5"],
  [tex`\makecell[l]{Two\\lines}`, "Two lines"],
  [tex`\makecell{Two\\lines}`, "Two lines"],
])("%s prints %s", (source, printed) => expect(mathText(source)).toBe(printed));

test("a float gives its number, spans, header and notes", () => {
  const paper = read(tex`\title{On \ce{TiO2}} \newcommand{\cat}[1]{#1/C} \renewcommand{\thetable}{S\arabic{table}}
    \begin{document} % \begin{tabular}{ll} a & b \\ c & d \end{tabular}
    \begin{table} \caption{Yields.} \begin{threeparttable} \begin{tabularx}{\textwidth}{lXS[table-format=2.1]} \toprule
      \multirow{2}{*}{Catalyst} & \multicolumn{2}{c}{Yield} \\ \cmidrule(lr){2-3} & Fresh & {Spent} \\[2pt] \midrule
      \cat{Pd} & 81\tnote{a} & 70.5 \\
      [Ru] & 45 & 3 \\ \bottomrule
    \end{tabularx} \begin{tablenotes} \item[a] In air. \end{tablenotes} \end{threeparttable} \end{table} \end{document}`);
  expect(paper.tables.map(({ cells }) => textRows(cells))).toEqual([
    [
      ["Catalyst", "Yield", ""],
      ["", "Fresh", "Spent"],
      ["Pd/C", "81ᵃ", "70.5"],
      ["[Ru]", "45", "3"],
    ],
  ]);
  expect(paper.tables[0].cells.slice(0, 2)).toMatchObject([{ rows: 2 }, { columns: 2 }]);
  expect(paper).toMatchObject({
    title: "On TiO₂",
    tables: [{ label: "S1", caption: "Table S1. Yields.", headerRows: 2, footnotes: [{ mark: "a", text: "In air." }] }],
  });
});

test("a long table has its header once, and numbers that are set in two columns are whole", () => {
  const source = tex`\begin{longtable}{lr@{.}l} \caption{Sizes} \\ Metal & \multicolumn{2}{c}{Size} \\ \hline \endfirsthead
    \caption{Continued} \\ Metal & \multicolumn{2}{c}{Size} \\ \endhead \multicolumn{3}{r}{Overleaf} \\ \endfoot
    Pt & 12 & 5 \\ Pd & 3 & 25 \\ \end{longtable}`;
  expect(grids(source)).toEqual([
    [
      ["Metal", "Size"],
      ["Pt", "12.5"],
      ["Pd", "3.25"],
    ],
  ]);
});

test("an unknown command never vanishes from a number", () => {
  const [{ cells }] = read(tex`\begin{tabular}{ll} Metal & E \\ Pt & \minus 0.5 \end{tabular}`).tables;
  expect(cells.at(-1)).toMatchObject({ text: tex`\minus0.5`, doubt: expect.stringContaining(tex`\minus`) });
});

test("inputs are read from the paper's folder only", () => {
  const table = (name) => tex`\begin{tabular}{ll} Name & N \\ ${name} & 1 \end{tabular}`;
  const folder = folderOf({
    "outside.tex": table("outside"),
    "paper/parts/one.tex": tex`${table("inside")} \input{main}`,
    "paper/main.tex": tex`\input{parts/one} \input{../outside} \input{link}`,
  });
  symlinkSync(join(folder, "outside.tex"), join(folder, "paper/link.tex"));
  const { tables, unread } = readFile(join(folder, "paper/main.tex"));
  expect(tables.map(({ cells }) => cells[2].text)).toEqual(["inside"]);
  expect(unread).toEqual([expect.stringContaining("../outside"), expect.stringContaining('"link"')]);
});

test("commands that multiply, and a table with no end, are refused", () => {
  const names = [..."abcdefghij"].map((letter) => `\\m${letter}`);
  const doubling = names.slice(1).map((name, at) => tex`\def${name}{${names[at].repeat(10)}}`);
  expect(() => read(`${doubling.join("")}${names.at(-1)}`)).toThrow(/more than 2,000,000 tokens/);
  expect(() => read(tex`\begin{tabular}{ll} a & b \\ c &`)).toThrow(/has no \\end\{tabular\}/);
});
