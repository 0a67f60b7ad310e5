import { expect, test } from "vitest";
import { preview, workbookOf } from "../../../test/reading.ts";

const HEADER = "Catalyst,T,Yield\n";
const BODY = "Pt,300,12.5\nPd,350,20\nNi,400,30.5\n";
const ROWS = [
  ["Pt", 300, 12.5],
  ["Pd", 350, 20],
  ["Ni", 400, 30.5],
];
const CLEAN = [["Catalyst", "T", "Yield"], ...ROWS];

test.each(
  Object.entries({
    "a title": `Screening of three metals\n\n${HEADER}${BODY}`,
    "a padded title": `"Screening, part 2",,\n${HEADER}${BODY}`,
    "export details": `Exported by,lab 4\nDate,2024-01-02\n\n${HEADER}${BODY}`,
    "settings with no gap": `Operator:,AB\nFlow:,20\n${HEADER}${BODY}`,
    "settings as wide as the table": `Mass,0.8,[g]\nVolume,31.3,[cm3]\n\n${HEADER}${BODY}`,
    "comment lines": `# made by hand, with care, today\n# second, line, here\n${HEADER}${BODY}`,
    "a separator line": `sep=,\n${HEADER}${BODY}`,
    "a code fence": `\`\`\`csv\n${HEADER}${BODY}\`\`\`\n`,
    "an offset": `\n,,,\n${(HEADER + BODY).replace(/^(?=.)/gm, ",")}`,
    "a units row": `${HEADER}-,K,%\n${BODY}`,
    "a description row": `${HEADER}Name of the metal,Bed temperature,Isolated yield after an hour\n${BODY}`,
    "a repeated header": `${HEADER}Pt,300,12.5\n\n${HEADER}Pd,350,20\nNi,400,30.5\n`,
    "blank rows": `${HEADER}\nPt,300,12.5\n  \n,,\nPd,350,20\n\nNi,400,30.5\n,,\n`,
    "doubled line ends": (HEADER + BODY).replaceAll("\n", "\r\r\n"),
    "a total": `${HEADER}${BODY}Total,1050,63\n`,
    statistics: `${HEADER}${BODY}Mean,350,21.0\nSD,50,9.0\n`,
    "a footnote": `${HEADER}${BODY}* after one hour,,\n`,
    "conditions below": `${HEADER}${BODY}\nConditions: 1 bar, 20 mL/min, 50 mg, 1 h\n`,
    "a total and a source": `${HEADER}${BODY}Average,,21\nSource: notebook 3\n`,
  }),
)("%s leaves the table as it is", async (_, text) => {
  expect((await preview(text)).grid).toEqual(CLEAN);
});

test.each([
  ["a row with only a name", `${BODY}Fe,,\n`, ["Fe", null, null]],
  ["a first row of missing marks", `Blank,n.d.,n.d.\n${BODY}`, ["Blank", null, null]],
  ["a first row of words", `Blank,300,trace\n${BODY}`, ["Blank", 300, "trace"]],
  ["a label that sounds like a summary", `${BODY}Average,900,3.5\n`, ["Average", 900, 3.5]],
  ["a last label Max", `${BODY}Max,400,30.5\n`, ["Max", 400, 30.5]],
])("%s is data", async (_, body, row) => {
  const { grid } = await preview(HEADER + body);
  expect(grid).toHaveLength(5);
  expect(grid).toContainEqual(row);
});

test("what is set aside is noted, and a title and units become annotations", async () => {
  const { table } = await preview(`Screening of three metals\n${HEADER},(K),(%)\n${BODY}Total,,63\n`);
  expect(table.notes.join("\n")).toMatch(/above the table: row 1.*Row 3 gives the units.*summaries: row 7/s);
  expect([table.description, ...table.columns.map(({ unit }) => unit)]).toEqual([
    "Screening of three metals",
    null,
    "K",
    "%",
  ]);
});

test.each([
  ["groups over names", `,Feed,\n${HEADER}`, ["Catalyst", "Feed T", "Feed Yield"]],
  ["names under groups", "Catalyst,Yield,\n,fresh,aged\n", ["Catalyst", "Yield fresh", "Yield aged"]],
  ["repeated groups", "Catalyst,Yield,Yield\nname,fresh,aged\n", ["Catalyst name", "Yield fresh", "Yield aged"]],
  ["numbers under a group", "Catalyst,Yield,\n,500,600\n", ["Catalyst", "Yield 500", "Yield 600"]],
  ["numbers", "Catalyst,2019,2020\n", ["Catalyst", "2019", "2020"]],
  ["an empty corner", ",T,Yield\n", ["Column A", "T", "Yield"]],
  ["a hash", "#,T,Yield\n", ["#", "T", "Yield"]],
  ["names that differ by case", "Catalyst,Co,CO\n", ["Catalyst", "Co", "CO"]],
  ["twins", "Catalyst,x,x\n", ["Catalyst", "x", "x #2"]],
  ["twins with two units", "Catalyst,T,T\n,K,°C\n", ["Catalyst", "T (K)", "T (°C)"]],
  ["no header", "", ["Column A", "Column B", "Column C"]],
])("a header of %s", async (_, header, names) => {
  expect((await preview(header + BODY)).grid).toEqual([names, ...ROWS]);
});

test("settings above a table of two columns", async () => {
  const { grid } = await preview("Sample,A4\nScans,16\nMode,ATR\nWavelength,Abs\n400,0.1\n410,0.2\n420,0.4\n");
  expect(grid).toEqual([
    ["Wavelength", "Abs"],
    [400, 0.1],
    [410, 0.2],
    [420, 0.4],
  ]);
});

test("a fit's results below a table of two columns", async () => {
  const { table } = await preview("T,k\n300,1\n310,2\n320,4\n\nSlope,0.5\nR2,0.99\n");
  expect([table.rows, table.columns[0].type]).toEqual([3, "number"]);
});

test("tables of words alone keep every row", async () => {
  const { grid } = await preview("Metal,Role\nK,promoter\n\nV,\nTotal,none\n");
  expect(grid).toEqual([
    ["Metal", "Role"],
    ["K", "promoter"],
    ["V", null],
    ["Total", "none"],
  ]);
});

test("section markers become a column, and their subtotals are set aside", async () => {
  const { grid } = await preview(`${HEADER}Fresh\nPt,300,1\nPd,350,2\nSubtotal,650,3\nAged\nPt,300,4\nPd,350,5\n`);
  expect(grid.map((row) => row.join())).toEqual([
    "Catalyst,T,Yield,Section",
    "Pt,300,1,Fresh",
    "Pd,350,2,Fresh",
    "Pt,300,4,Aged",
    "Pd,350,5,Aged",
  ]);
});

test("stacked tables are added apart", async () => {
  const { tables, grids } = await preview(
    `${HEADER}${BODY}\nSurface areas\nSupport,Area,Pores\nSiO2,200,0.7\nMgO,40,0.2\n`,
  );
  expect(tables.map(({ name }) => name)).toEqual(["t", "t_2"]);
  expect(grids).toEqual([
    CLEAN,
    [
      ["Support", "Area", "Pores"],
      ["SiO2", 200, 0.7],
      ["MgO", 40, 0.2],
    ],
  ]);
});

test("merged headers, labels merged down and formula summaries", async () => {
  const rows = [
    ["Results of the first campaign"],
    ["Metal", "Fresh", null, "Aged"],
    [null, "Yield", null, "Yield"],
    [null, "1 h", "2 h", "1 h", "2 h"],
    ["Pt", 1, 2, 3, 4],
    [null, 5, 6, 7, 8],
    ["Pd", 9, 10, 11, 12],
    [null, { t: "n", v: 15, f: "SUM(B5:B7)" }],
  ];
  const merges = ["A1:E1", "A2:A4", "B2:C2", "D2:E2", "B3:C3", "D3:E3", "A5:A6"];
  expect((await preview(workbookOf({ S: rows }, merges), {}, "t.xlsx")).grid).toEqual([
    ["Metal", "Fresh Yield 1 h", "Fresh Yield 2 h", "Aged Yield 1 h", "Aged Yield 2 h"],
    ["Pt", 1, 2, 3, 4],
    ["Pt", 5, 6, 7, 8],
    ["Pd", 9, 10, 11, 12],
  ]);
});

test("a row with too many fields is refused by its number, and options overrule every guess", async () => {
  const text = `${HEADER}${BODY}1,2-diol,450,8\nTotal,1050,63\n`;
  expect((await preview(text)).failure).toMatch(/Row 5 has 4 fields.*--skip-rows 5/);
  expect((await preview(text, { skipRows: [5] })).grid).toEqual(CLEAN);
  expect((await preview(text, { skipRows: [5], keepRows: true })).table.rows).toBe(4);
  expect((await preview(HEADER + BODY, { headerRows: [2] })).grid).toEqual([["Pt", "300", "12.5"], ...ROWS.slice(1)]);
  expect((await preview("a,b\nPt,1\n,2\n", { fillDown: ["a"] })).grid).toEqual([
    ["a", "b"],
    ["Pt", 1],
    ["Pt", 2],
  ]);
});
