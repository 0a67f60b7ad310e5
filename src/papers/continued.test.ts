import { expect, test } from "vitest";
import { saysContinued } from "./captions.ts";
import { withContinuedJoined } from "./continued.ts";
import { textRows } from "./paper.ts";
import { placeCells } from "./spans.ts";

test.each([
  "Table 1 (continued)",
  "Table 1. Cont.",
  "Table 1 Continued",
  "Table S2. Yields (cont'd)",
  "Table 1. Yields, continued",
  "Table 1 – continued from previous page",
  "Table 1 (continued). Yields",
  "(Contd.)",
  "续表 1",
  "表1（续）",
])("%s goes on", (caption) => expect(saysContinued(caption)).toBe(true));

test.each([
  "Run 2 (control)",
  "Table 1. Yields (contact time 2 s)",
  "Table 1. Yields (continuous flow)",
  "Table 1. Continued heating of Pd",
  "Table 1. Yields (cont. flow)",
  "表1 连续反应",
])("%s does not go on", (caption) => expect(saysContinued(caption)).toBe(false));

const part = (rows, headerRows, caption) => ({
  caption,
  headerRows,
  cells: placeCells(rows.map((row) => row.split(",").map((text) => ({ rows: 1, columns: 1, text })))),
  footnotes: [],
  doubts: [],
});
const joined = (first, later, headerRows) =>
  withContinuedJoined([part(first, headerRows), part(later, headerRows, "(continued)")]).map(({ cells }) =>
    textRows(cells).map(String),
  );

test.each([
  [["Metal,Yield,", ",CO,CH4", "Pt,1,2"], ["Metal,Yield,", ",C2,C3", "Pt,3,4"], 2],
  [["Metal,Yield,", ",CO,CH4", "Pt,1,2"], ["Metal,Yield,", ",Ethane,Propane", "Pt,3,4"], undefined],
  [["Metal,Yield,", ",300,400", "Pt,1,2"], ["Metal,Yield,", ",500,600", "Pt,3,4"], 2],
  [["Metal,Area,Size", "Pt,1,2"], ["Oxide,Yield,TOF", "ZnO,3,4"], undefined],
  [["Metal,2019,2020", "Pt,1,2"], ["Metal,2021,2022", "Pt,3,4"], undefined],
])("a part with other columns stays apart: %j, %j", (first, later, headerRows) => {
  expect(joined(first, later, headerRows)).toEqual([first, later]);
});

test("a later part loses its whole header, and no row of data", () => {
  const rows = ["Metal,Area", "name,m2/g", "Pt,1", "Pd,2"];
  expect(joined(rows, rows, undefined)).toEqual([[...rows, "Pt,1", "Pd,2"]]);
});
