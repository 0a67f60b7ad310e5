import { expect, test } from "vitest";
import { preview } from "../../../test/reading.ts";
import { catalogOf } from "../../../test/support.ts";
import { askPlan } from "../../ask/ask.ts";

/** A file's first table as lines of cells, and the ids of its doubts. */
async function read(text) {
  const { grid, table, failure } = await preview(text);
  return failure ?? [grid.map((row) => row.join("|")).join("\n"), ...(table.doubts ?? []).map(({ id }) => id)];
}

const cases = (all) => Object.entries(all).map(([name, [text, ...wanted]]) => [name, text, wanted]);

test.each(
  cases({
    "right-aligned, with blanks": [
      "  ID     T     p    X\n  a1   300         1.5\n  a2          20  12.5\n  a3   350    30\n  a4   400     5   7.5\n",
      "ID|T|p|X\na1|300||1.5\na2||20|12.5\na3|350|30|\na4|400|5|7.5",
    ],
    "aligned under a title and a rule, with no full row": [
      "Sorption results of 3 May\n\nSample name   BET area   Pore size   Note\n-----------   --------   ---------   ----\nPt on C       120.5                  fresh\nPd on C                  9.4         aged\nNi foam       12.0       3.1\n",
      "Sample name|BET area|Pore size|Note\nPt on C|120.5||fresh\nPd on C||9.4|aged\nNi foam|12|3.1|",
    ],
    "aligned, with a blank first cell": [
      "t      A      B\n0      1.5    2.5\n       1.7    2.6\n2             2.7\n3      1.9    2.8\n",
      "t|A|B\n0|1.5|2.5\n|1.7|2.6\n2||2.7\n3|1.9|2.8",
    ],
    "with a row of types": [
      "id,metal,T,X\nstr,str,int,float\na,Pt,300,1.5\nb,Ni,350,2.5\n",
      "id|metal|T|X\na|Pt|300|1.5\nb|Ni|350|2.5",
    ],
    "with a row of roles": [
      "NAME,metal,T,X\nTYPE,DATA,DATA,DATA\n0,Pt,300,1.5\n1,Ni,350,2.5\n",
      "NAME|metal|T|X\n0|Pt|300|1.5\n1|Ni|350|2.5",
    ],
    "with a row of roles under an unnamed index": [
      ",metal,T,X\nTYPE,DATA,DATA,DATA\n0,Pt,300,1.5\n1,Ni,350,2.5\n",
      "Column A|metal|T|X\n0|Pt|300|1.5\n1|Ni|350|2.5",
    ],
    "with dashes for units": ["run,Re,Nu\n,-,-\na,300,1.5\nb,350,2.5\n", "run|Re|Nu\na|300|1.5\nb|350|2.5"],
    "as R prints it": ["      mpg  cyl\nMazda  21    6\nFiat   32    4\n", "Column A|mpg|cyl\nMazda|21|6\nFiat|32|4"],
    "pasted, with spaces in names": [
      "Sample Surface area (m2 g-1) Pore volume (cm3 g-1)\nZSM-5 410 0.21\nBeta 620 0.35\nY 730 0.41\n",
      "Sample|Surface area (m2 g-1)|Pore volume (cm3 g-1)\nZSM-5|410|0.21\nBeta|620|0.35\nY|730|0.41",
    ],
    "pasted, with a caption, labels of several words and uncertainties": [
      "Table 2. Results after 5 h\nCatalyst Time [h] Yield [%]\nPd on carbon 2 81 ± 2\nPt/C 3 93 ± 1\nRaney Ni 4 45 ± 3\n",
      "Catalyst|Time [h]|Yield [%]|Yield [%] uncertainty\nPd on carbon|2|81|2\nPt/C|3|93|1\nRaney Ni|4|45|3",
    ],
    "pasted, with units after slashes and decimal commas": [
      "Probe T / K p / bar\nA 300,5 1,5\nB 310,5 2,5\nC 320,5 3,5\n",
      "Probe|T / K|p / bar\nA|300.5|1.5\nB|310.5|2.5\nC|320.5|3.5",
    ],
    "pasted, with numbers in labels": [
      "Sample Area (m2/g) Size (nm)\nSBA-15 750 7.8\n5% Ni/SBA-15 610 7.1\nSBA 16 540 6.6\n",
      "Sample|Area (m2/g)|Size (nm)\nSBA-15|750|7.8\n5% Ni/SBA-15|610|7.1\nSBA 16|540|6.6",
      // "SBA 16 540" could also be SBA and 16,540.
      expect.stringMatching(/^cells:/),
    ],
    "a header behind a hash, in small letters": [
      "# time/s cell voltage/V\n0 1.2\n1 1.3\n",
      "time/s|cell voltage/V\n0|1.2\n1|1.3",
    ],
    "pasted, with two columns of words": [
      "Entry Catalyst Solvent Temp. (°C) Yield (%)\n1 CuI DMF 80 12\n2 CuBr THF 60 n.d.\n3 CuCl water 90 55\n",
      "Entry|Catalyst|Solvent|Temp. (°C)|Yield (%)\n1|CuI|DMF|80|12\n2|CuBr|THF|60|\n3|CuCl|water|90|55",
    ],
    "a header behind a hash, under other comments": [
      "# made by a script\n# step 0.5\n# Wavelength (nm) Absorbance (a.u.) Error\n400 0.1 0.01\n410 0.2 0.01\n420 0.4 0.02\n",
      "Wavelength (nm)|Absorbance (a.u.)|Error\n400|0.1|0.01\n410|0.2|0.01\n420|0.4|0.02",
    ],
    "a header behind a hash, as long as the rows": [
      "#Time (ps) Total energy (eV) Temp (K)\n   0.0   -10.5   300.0\n   0.5   -10.7   305.0\n   1.0   -10.6   299.0\n",
      "Time (ps)|Total energy (eV)|Temp (K)\n0|-10.5|300\n0.5|-10.7|305\n1|-10.6|299",
    ],
    "a header behind a hash, over tabs": [
      "# Energy (eV)\tDOS\n-2.0\t0.11\n-1.0\t0.85\n0.5\t0.02\n",
      "# Energy (eV)|DOS\n-2|0.11\n-1|0.85\n0.5|0.02",
    ],
    "a spaced header behind a hash, over tabs": [
      "# Energy (eV)  DOS\n-2.0\t0.11\n-1.0\t0.85\n0.5\t0.02\n",
      "Energy (eV)|DOS\n-2|0.11\n-1|0.85\n0.5|0.02",
    ],
    "dates with times, between spaces": [
      "Stamp Flow\n2024-02-01 09:00:00 20.5\n2024-02-01 10:00:00 21.5\n",
      "Stamp|Flow\n2024-02-01T09:00:00|20.5\n2024-02-01T10:00:00|21.5",
    ],
    "Markdown without edges, among prose": [
      "# Results\n\nWe saw, in short, this:\n\nMetal | Yield\n:-: | -:\n**Pd** | 81\nPt \\| C | `93`\n\nThat is all, for now.\n",
      "Metal|Yield\nPd|81\nPt | C|93",
    ],
    "Markdown with one dash, and a row of missing marks": [
      "|Metal|a|b|\n|-|-|-|\n| Pd | 1 | 2 |\n| Pt | - | - |\n",
      "Metal|a|b\nPd|1|2\nPt||",
    ],
    "a database shell's box": [
      "+----+-----+\n| id | x   |\n+----+-----+\n| a  | 1.5 |\n| b  | 2.5 |\n+----+-----+\n2 rows in set (0.00 sec)\n",
      "id|x\na|1.5\nb|2.5",
    ],
    "IPAC with nulls and spaces in names": [
      "\\fixlen = T\n\\ A comment\n|name     |flux   |z    |\n|char     |double |real |\n|         |mJy    |     |\n|null     |-999   |null |\n NGC 1068  12.5    0.1  \n M 31      -999    null \n M 82              0.3  \n",
      "name|flux|z\nNGC 1068|12.5|0.1\nM 31||\nM 82||0.3",
    ],
    "IPAC with names alone": ["| a  | b   |\n  x1   2.5\n  x2   3.5\n", "a|b\nx1|2.5\nx2|3.5"],
    "R's quoted row names": [
      '"a" "b"\n"Mazda RX4" 21 "x"\n"Fiat 128" 32 "y"\n',
      "Column A|a|b\nMazda RX4|21|x\nFiat 128|32|y",
    ],
    "R's bare row names": ["chr len\ng1 chrX 10\ng2 chrY 20\n", "Column A|chr|len\ng1|chrX|10\ng2|chrY|20"],
    "R's row names with semicolons": ["a;b\ng1;1,5;2\ng2;2,5;3\n", "Column A|a|b\ng1|1.5|2\ng2|2.5|3"],
    "pandas' index, counted from 0": [
      "id,formula,gap\n0,mp-1,LaN,1.1\n1,mp-2,MnI2,\n2,mp-3,CdS,2.4\n",
      "Column A|id|formula|gap\n0|mp-1|LaN|1.1\n1|mp-2|MnI2|\n2|mp-3|CdS|2.4",
    ],
    "a byte-order mark on each line": ['\ufeff"a";"b"\r\n\ufeff"x";1\r\n\ufeff"y";2\r\n', "a|b\nx|1\ny|2"],
    "aligned, in pages with a banner": [
      "Run 7    Page 1 of 2\n\nt    T\n0    25\n5    75\n\nRun 7    Page 2 of 2\n\nt    T\n10   90\n",
      "t|T\n0|25\n5|75\n10|90",
    ],
  }),
)("text %s", async (_, text, wanted) => {
  expect(await read(text)).toEqual(wanted);
});

test("a row of keys under the units is no data", async () => {
  const modules = Array.from({ length: 12 }, (_, at) => `m${at},${at}.5,2.5,3.5,${300 + at},1.5`);
  const { table } = await preview(
    ["Name,I,U,P,T,A", "Units,A,V,W,K,m2", "[0],k_i,k_u,k_p,k_t,k_a", ...modules].join("\n"),
  );
  expect(table.rows).toBe(12);
  expect(table.columns.map(({ unit }) => unit ?? undefined)).toEqual([undefined, "A", "V", "W", "K", "m2"]);
});

test("a header one field short over numbers that may be settings is in doubt", async () => {
  expect(await read("Time,Signal\n0,1.5,7.5\n1,2.5,8.5\n2,3.5,9.5\n")).toContain("unnamed-column");
  expect(await read("x,y\n0,1.5,7.5\n2,2.5,8.5\n5,3.5,9.5\n")).toContain("unnamed-column");
});

test("a column of one unit gives it to the numbers that it is for", async () => {
  const { table } = await preview(
    "Dose,Dose unit,Year,Unit,Value,Age,Age unit\n1.5,mg,2020,kPa,3.5,2,d\n2.5,mg,2021,kPa,4.5,3,h\n",
  );
  expect(table.columns.filter(({ unit }) => unit).map(({ name, unit }) => `${name} ${unit}`)).toEqual([
    "Dose mg",
    "Value kPa",
  ]);
});

test("comments that explain the columns become their meanings", async () => {
  const glossary = "# COLUMN tc: Canopy temperature [°C]\n# COLUMN plot: Name of the plot\n";
  const { tables } = await catalogOf({
    "explained.csv": `${glossary}plot,tc\nA,16.5\nB,17.5\n`,
    "set.csv": "# plot: north field\n# Date: 2024-05-02\nplot,tc\nA,16.5\nB,17.5\n",
  });
  expect(tables.map(({ columns }) => columns.map(({ annotation }) => annotation.meaning ?? annotation.unit))).toEqual([
    ["Name of the plot", "Canopy temperature [°C]"],
    [undefined, undefined],
  ]);
  expect(tables[0].columns[1].annotation.unit).toBe("°C");
});

test("many huge numbers are no codes for missing values", async () => {
  const halfLives = (...huge) =>
    read(["Nuclide,Half-life (s)", ...[3, 60, 900, ...huge].map((one, at) => `n${at},${one}`)].join("\n"));
  expect((await halfLives("4.4e+24", "1.6e+27", "2.2e+28", "6.9e+31")).slice(1)).toEqual([]);
  expect((await halfLives("4.4e+24", "1.6e+27", "2.2e+28", "6.9e+31", -9999)).slice(1)).toEqual(["code:-9999"]);
  expect((await halfLives("1e+30")).slice(1)).toEqual(["code:1e+30"]);
});

const TRACE = "1.0,5\n1.5,6\n2.0,9\n2.5,7\n";
const TRACE_ROWS = "1|5\n1.5|6\n2|9\n2.5|7";

test.each(
  cases({
    "many settings, of several widths": [
      `Operator,AB\nRange,1,2.5\nSlit,Fixed,0.5,mm\nVoltage,40\nCurrent,30\nSteps,4\nSpeed,2\nTime,9\nMode,STEP\nAngle,Counts\n${TRACE}`,
      `Angle|Counts\n${TRACE_ROWS}`,
    ],
    "settings in sections, and a units row": [
      `[Header]\nDate\t2024-01-02\nGain\t3\tauto\n\n[Scan points]\nShift\tIntensity\ncm-1\tcps\n${TRACE.replaceAll(",", "\t")}`,
      `Shift|Intensity\n${TRACE_ROWS}`,
    ],
    "settings above and below": [
      `TITLE,x\nXUNITS,nm\nNPOINTS,4\nFIRSTX,1\nXYDATA\n${TRACE}\n[Comments]\nUser,AB\nScans,4\n`,
      `Column A|Column B\n${TRACE_ROWS}`,
    ],
    "settings above labelled rows": [
      "[Method]\nOven,40,C\nFlow,2\nSplit,10\n[Peaks]\nName,Area\nCO,12.5\nH2,3.5\nCH4,1.5\n",
      "Name|Area\nCO|12.5\nH2|3.5\nCH4|1.5",
    ],
    "named samples before numbered ones": [
      "Sample,Abs\nblank,0.1\nlow,0.2\nmid,0.4\nhigh,0.8\n1,0.3\n2,0.5\n3,0.6\n4,0.7\n5,0.9\n",
      "Sample|Abs\nblank|0.1\nlow|0.2\nmid|0.4\nhigh|0.8\n1|0.3\n2|0.5\n3|0.6\n4|0.7\n5|0.9",
    ],
    "settings above a column named nm": [`Mode,Abs\nRange,200,800\nnm,Abs\n${TRACE}`, `nm|Abs\n${TRACE_ROWS}`],
    "a banner with a comma": [
      "Instrument GC-9, run 1\nSample,Area\nA,1\nB,2\nInstrument GC-9, run 2\nSample,Area\nC,3\nD,4\n",
      "Sample|Area\nA|1\nB|2\nC|3\nD|4",
    ],
    "a record right above a trace": [
      `File;Operator;Date;Vial\nrun7.d;AB;2024-05-02;12\n${TRACE.replaceAll(",", ";")}`,
      `Column A|Column B\n${TRACE_ROWS}`,
    ],
    "a record of words above a trace": [
      `Path,File,Sample,Method\nC:\\d,run7,blank,fast\n\n${TRACE}`,
      `Column A|Column B\n${TRACE_ROWS}`,
    ],
    "a banner on each page": [
      "Logger X7,SN 12,Page 1\nt,T\n0,20\n1,21\n\fLogger X7,SN 12,Page 2\nt,T\n2,22\n3,23\n",
      "t|T\n0|20\n1|21\n2|22\n3|23",
    ],
    "a banner and settings at each restart": [
      "Started 2024-01-02 10:00\nInterval,5\nt,T,p\ns,K,bar\n0,20,1\n1,21,2\n\nStarted 2024-01-02 11:30\nInterval,5\nt,T,p\ns,K,bar\n2,22,3\n3,23,4\n",
      "t|T|p\n0|20|1\n1|21|2\n2|22|3\n3|23|4",
    ],
    "a restart line that the top lacks": [
      "Name,T,p\na,20,1\nb,21,2\n*** restart ***\nName,T,p\nc,22,3\n",
      "Name|T|p\na|20|1\nb|21|2\nc|22|3",
    ],
    "pages of spaced columns": [
      "ACME LOGGER   PAGE 1\nTIME   TEMP   FLOW\n0      20.5   1.0\n1      21.5   1.1\n\nACME LOGGER   PAGE 2\nTIME   TEMP   FLOW\n2      22.5   1.2\n3      23.5   1.3\n",
      "TIME|TEMP|FLOW\n0|20.5|1\n1|21.5|1.1\n2|22.5|1.2\n3|23.5|1.3",
    ],
    "named blocks, each with the header": [
      "Run 1\nt,T\n0,20\n1,21\nRun 2\nt,T\n0,22\n1,23\n",
      "t|T|Section\n0|20|Run 1\n1|21|Run 1\n0|22|Run 2\n1|23|Run 2",
    ],
    "notes above the header": [
      "by AB,,checked,twice\n,see folder,,old rig\nSample,Polymer,Load (N),Broke\nT1,PLA,58,yes\nT2,ABS,39,no\n",
      "Sample|Polymer|Load (N)|Broke\nT1|PLA|58|yes\nT2|ABS|39|no",
    ],
    "one row of notes above the header": [
      "rig: B,do not edit,,checked\nSample,Polymer,Load,Strain\nT1,PLA,58,4\nT2,ABS,39,9\n",
      "Sample|Polymer|Load|Strain\nT1|PLA|58|4\nT2|ABS|39|9",
    ],
    "notes with numbers above the header": [
      "batch,7,,room,21\nspeed,5,grips\nSample,Polymer,Load (N),Strain (%),Broke\nT1,PLA,58,4,yes\nT2,ABS,39,9,no\n",
      "Sample|Polymer|Load (N)|Strain (%)|Broke\nT1|PLA|58|4|yes\nT2|ABS|39|9|no",
    ],
    "a header of uneven temperatures": [
      "Oxide,250,300,400\nCeO2,12,35,80\nTiO2,5,22,61\nZnO,2,9,30\n",
      "Oxide|250|300|400\nCeO2|12|35|80\nTiO2|5|22|61\nZnO|2|9|30",
    ],
    "a header of two years": [
      "Lake;2020;2021\nAlder;1810;1950\nBirch;2300;2150\n",
      "Lake|2020|2021\nAlder|1810|1950\nBirch|2300|2150",
    ],
    "a header of temperatures among like values": [
      "Alloy,300,400,500,600\nSteel,520,480,410,300\nBrass,350,310,250,190\n",
      "Alloy|300|400|500|600\nSteel|520|480|410|300\nBrass|350|310|250|190",
    ],
    "rows switched off": ["// rig 2\nName;x\na;1\n//b;999\n// c; 5; wrong\nd;2\n", "Name|x\na|1\nd|2"],
    "a row switched off between spaces": [
      "# t T\n0 300\n# 10 999\n20 320\n#30 999\n40 330\n",
      "t|T\n0|300\n20|320\n40|330",
    ],
    "a first row switched off": ["t,T\n#0,999\n10,300\n20,310\n", "t|T\n10|300\n20|310"],
    "labels with hashes": ["# made today\nSample,x\n#1,5\n#2,6\n#3,7\n", "Sample|x\n#1|5\n#2|6\n#3|7"],
    "subtotals in a column of their own": [
      "Site,Plot,x\nN,a,1.5\nN,b,2.5\nN,Average,2.0\nS,a,5\nS,b,8\nS,Average,6.5\n",
      "Site|Plot|x\nN|a|1.5\nN|b|2.5\nS|a|5\nS|b|8",
    ],
    "subtotals that name their group last": [
      "Site,Plot,x,y\nNord,a,1,2\nNord,b,2,5\nSumme Nord,,3,7\nSüd,a,5,1\nSumme Süd,,5,1\nGesamt,,8,8\n",
      "Site|Plot|x|y\nNord|a|1|2\nNord|b|2|5\nSüd|a|5|1",
    ],
    "means and deviations of groups": [
      "Sample,x\nPt-1,10\nPt-2,12\nPt mean,11\nPt SD,1.41\nPd-1,20\nPd-2,26\nPd mean,23\nPd SD,4.24\n",
      "Sample|x\nPt-1|10\nPt-2|12\nPd-1|20\nPd-2|26",
    ],
    "subtotals under labels written once": [
      "Site,Plot,x\nN,a,1\n,b,2\nSubtotal (N),,3\nS,a,5\n,b,8\nSubtotal (S),,13\n",
      "Site|Plot|x\nN|a|1\nN|b|2\nS|a|5\nS|b|8",
    ],
    "a relative deviation alone": ["Inj,Area\nA,100\nB,102\nC,98\nRSD (%),2.0\n", "Inj|Area\nA|100\nB|102\nC|98"],
    "a coefficient of variation": ["Inj,Area\n1,100\n2,102\n3,98\nCV%,2.0\n", "Inj|Area\n1|100\n2|102\n3|98"],
    "a total with no label": ["Name,a,b\nx,1,5\ny,2,7\nz,4,9\n,7,21\n", "Name|a|b\nx|1|5\ny|2|7\nz|4|9"],
    "a total on top": ["Name,a\nTotal,7\nx,1\ny,2\nz,4\n", "Name|a\nx|1\ny|2\nz|4"],
    "a sample named Total": ["Oil,a\nShell,10\nBP,12\nTotal,11\n", "Oil|a\nShell|10\nBP|12\nTotal|11"],
    "a total that is a little off": ["Name,a\nx,10\ny,20\nz,30\nTotal,64\n", "Name|a\nx|10\ny|20\nz|30", "row:Total"],
    "properties with a column of units": [
      "Parameter;Unit;A;B\nArea;m2/g;120;210\nSize;nm;4;7\n",
      "Sample|Area|Size\nA|120|4\nB|210|7",
    ],
    "properties under a title, named by their corner": [
      "Textural properties\nCatalyst,Pt/C,Pd/C,Ni/C\nArea (m2/g),120,210,95\nSize / nm,4,7,9\nColour,black,grey,grey\n",
      "Catalyst|Area (m2/g)|Size / nm|Colour\nPt/C|120|4|black\nPd/C|210|7|grey\nNi/C|95|9|grey",
    ],
    "properties without units": [
      ",S1,S2,S3\nArea,120,210,95\nSupport,silica,ceria,titania\nYield,41,63,22\n",
      "Sample|Area|Support|Yield\nS1|120|silica|41\nS2|210|ceria|63\nS3|95|titania|22",
    ],
    "samples with amounts in their names": [
      "Sample,Fresh,Aged\nPt 300 K,1,2\nNi (5 wt%),3,4\n",
      "Sample|Fresh|Aged\nPt 300 K|1|2\nNi (5 wt%)|3|4",
    ],
    "means among run numbers": [
      "Cat,Rep,y\nPt,1,10\nPt,2,14\nPt,mean,12\nPd,1,5\nPd,2,6\nPd,3,10\nPd,mean,7\n",
      "Cat|Rep|y\nPt|1|10\nPt|2|14\nPd|1|5\nPd|2|6\nPd|3|10",
    ],
    "totals above their groups": [
      "Line,Shift,n\nL1 total,,24\nL1,a,10\nL1,b,14\nL2 total,,11\nL2,a,5\nL2,b,6\n",
      "Line|Shift|n\nL1|a|10\nL1|b|14\nL2|a|5\nL2|b|6",
    ],
    "subtotals with no label": [
      "Field,Plot,n\nA,p,3\nA,q,4\n,,7\nB,p,2\nB,q,3\n,,5\n",
      "Field|Plot|n\nA|p|3\nA|q|4\nB|p|2\nB|q|3",
      "row:unlabelled",
    ],
    "a sum under a sigma": ["Oxide,x\nSiO2,60.5\nCaO,39.3\nΣ oxides,99.8\n", "Oxide|x\nSiO2|60.5\nCaO|39.3"],
    "a relative deviation under any name": [
      "Vial,Fe\nA,2.0\nB,2.2\nC,2.4\nRepeatability (%),9.1\n",
      "Vial|Fe\nA|2\nB|2.2\nC|2.4",
      "row:Repeatability (%)",
    ],
    "a last label with a percentage": ["Feed,y\nDry,2.5\nWet,2.2\n5% O2,9.1\n", "Feed|y\nDry|2.5\nWet|2.2\n5% O2|9.1"],
    "one header under two banners": [
      "id,a,b\n1,7.5,10\n2,7.2,12\n\nRestart,14:02\nid,a,b\n3,7.4,14\n4,7.6,16\n",
      "id|a|b\n1|7.5|10\n2|7.2|12\n3|7.4|14\n4|7.6|16",
    ],
    "details as wide as the header": [
      "Operator,Jo,Date,3 May 2024\nBeam,Span,Load,Sag\nb1,2,10,0.5\nb2,3,12,0.9\n",
      "Beam|Span|Load|Sag\nb1|2|10|0.5\nb2|3|12|0.9",
    ],
    "dates and numbers across": [
      "Name,A,B\nOrigin,Chile,Peru\nTaken,2024-01-15,2024-02-17\nMass,1.5,2.5\n",
      "Name|Origin|Taken|Mass\nA|Chile|2024-01-15|1.5\nB|Peru|2024-02-17|2.5",
    ],
    "numbers that their commas have split": [
      "Id,x,y\nA,1,5,2,5\nB,3,5,4,5\n",
      "Id|x|y|Column D|Column E\nA|1|5|2|5\nB|3|5|4|5",
      "extra-fields",
    ],
    "subtotals under any word": [
      "Line,Unit,n\nA,u,5\nA,v,6\nA combined,,11\nB,u,7\nB,v,9\nB spare,,2\n",
      "Line|Unit|n\nA|u|5\nA|v|6\nB|u|7\nB|v|9\nB spare||2",
    ],
    "a detection limit under samples": ["Id,Ca\nR1,40.1\nR2,41\nLOD,0.02\n", "Id|Ca\nR1|40.1\nR2|41", "row:LOD"],
    "a jotting in small letters over the header": [
      "Trial 3,JK,,rain all day\nPlot,Height,Leaves,Vigour\np1,10,4,2\np2,14,6,3\n",
      "Plot|Height|Leaves|Vigour\np1|10|4|2\np2|14|6|3",
    ],
  }),
)("structure: %s", async (_, text, wanted) => {
  expect(await read(text)).toEqual(wanted);
});

test.each(
  cases({
    "groups of uneven sizes": [
      "Metal,Run,x\nPt,a,1\n,b,2\n,c,3\nPd,d,4\nNi,e,5\n,f,6\n",
      "Metal|Run|x\nPt|a|1\nPt|b|2\nPt|c|3\nPd|d|4\nNi|e|5\nNi|f|6",
    ],
    "groups within groups, after a counter": [
      "No,Metal,Support,T\n1,Pt,C,300\n2,,,350\n3,,MgO,300\n4,,,350\n5,Pd,C,300\n6,,,350\n",
      "No|Metal|Support|T\n1|Pt|C|300\n2|Pt|C|350\n3|Pt|MgO|300\n4|Pt|MgO|350\n5|Pd|C|300\n6|Pd|C|350",
    ],
    "groups named by numbers": ["T,t,x\n300,1,5\n,2,6\n350,1,7\n,2,8\n", "T|t|x\n300|1|5\n300|2|6\n350|1|7\n350|2|8"],
    "a label that is truly blank": [
      "Sample,Promoter,x\nfresh,K,1\naged,,2\nspent,Na,3\nused,,4\nnew,,5\n",
      "Sample|Promoter|x\nfresh|K|1\naged||2\nspent|Na|3\nused||4\nnew||5",
    ],
    "one sample with no name": ["Sample,x\na,1\n,2\nc,3\nd,4\n", "Sample|x\na|1\n|2\nc|3\nd|4"],
    "ditto marks as quotes": [
      'No,Metal,T\n1,Pt,300\n2,"""",""""\n3,Pd,350\n4,"""",400\n',
      "No|Metal|T\n1|Pt|300\n2|Pt|300\n3|Pd|350\n4|Pd|400",
    ],
    "ditto marks as bare quotes": [
      'No\tMetal\tT\n1\tPt\t300\n2\t"\t310\n3\tPd\t350\n4\t"\t400\n',
      "No|Metal|T\n1|Pt|300\n2|Pt|310\n3|Pd|350\n4|Pd|400",
    ],
    "one bare quote as a ditto mark": [
      'No,Metal,T\n1,Pt,300\n2,",310\n3,Pd,350\n',
      "No|Metal|T\n1|Pt|300\n2|Pt|310\n3|Pd|350",
    ],
    "ditto marks as words": ["Metal;T\nPt;1\ndo.;2\nPd;3\nditto;4\n", "Metal|T\nPt|1\nPt|2\nPd|3\nPd|4"],
    "footnote letters of several kinds": [
      "Ligand;ee\nL1;45 a\nL2;96(b)\nL3;91a,b\nL4;7\n(a) At 0 °C.\n(b) Two days.\n",
      "Ligand|ee\nL1|45\nL2|96\nL3|91\nL4|7",
    ],
    "footnote letters that look like units": [
      "Ligand,Yield (%)\nL1,45d\nL2,96h\nL3,9\nd: by NMR. h: by GC.\n",
      "Ligand|Yield (%)\nL1|45\nL2|96\nL3|9",
    ],
    "letters of significance": ["Plot,Height\nA,12.5a\nB,10.1ab\nC,8.2b\n", "Plot|Height\nA|12.5\nB|10.1\nC|8.2"],
    "letters that nothing explains": [
      "Ligand,TON\nL1,45\nL2,96a\nL3,9\n",
      "Ligand|TON\nL1|45\nL2|96\nL3|9",
      "letters:TON",
    ],
    "compound numbers beside notes": [
      "Amine,Yield (%)\n3a,45\n3b,96a\n4a,9\na Isolated yield.\n",
      "Amine|Yield (%)\n3a|45\n3b|96\n4a|9",
    ],
    "a code declared below": ["Site,x\nA,1.5\nB,-99.0\nC,2\n\n-99 = not measured\n", "Site|x\nA|1.5\nB|\nC|2"],
    "a code declared as a setting": ["NODATA_value;9999\nSite;x;y\nA;1;9999\nB;9999;3\n", "Site|x|y\nA|1|\nB||3"],
    "a code declared in words": ["# Gaps are coded as -1\nSite,x\nA,4\nB,-1\nC,2\n", "Site|x\nA|4\nB|\nC|2"],
    "zero declared for one column": [
      "# Rain: 0 means no data\nSite,Rain,Wind\nA,0,0\nB,4,3\n",
      "Site|Rain|Wind\nA||0\nB|4|3",
    ],
    "a count of missing values": ["# missing values: 2\nSite,x\nA,2\nB,3\n", "Site|x\nA|2\nB|3"],
    "an impossible temperature": ["Site,T (°C)\nA,12\nB,-999\nC,14\n", "Site|T (°C)\nA|12\nB|\nC|14"],
    "a code that nothing declares": ["Site,x\nA,12\nB,-9999\nC,14\n", "Site|x\nA|12\nB|-9999\nC|14", "code:-9999"],
    "an honest -999": ["Metal,E (mV)\nA,-850\nB,-999\nC,-1020\n", "Metal|E (mV)\nA|-850\nB|-999\nC|-1020"],
    "ranges of several kinds": [
      "Name,mp (°C)\na,201–3\nb,-5 to -3\nc,97.5 - 99 °C\nd,145\n",
      "Name|mp (°C)\na|201–203\nb|-5–-3\nc|97.5–99\nd|145",
    ],
    "a number in brackets": ["Name,x\na,1.5\nb,(8.5)\nc,2\n", "Name|x\na|1.5\nb|8.5\nc|2", "brackets:x"],
    "a unit beside a note of its letter": [
      "Run,Time\na,30 min\nb,2 h\nc,45 min\nh By GC.\n",
      "Run|Time\na|30\nb|120\nc|45",
    ],
    "times of injection": [
      "Run,Injection time\na,09:30:00\nb,10:15:00\n",
      "Run|Injection time\na|09:30:00\nb|10:15:00",
    ],
    "two yields in a cell": ["Run,Yield (%)\na,45\nb,88 (82)b\n", "Run|Yield (%)\na|45\nb|88", "pairs:Yield (%)"],
    "a count among statistics": [
      "Sample,Abs\ns1,0.12\ns2,0.15\ns3,0.18\nAverage,0.15\nn,3\nCV,20\n",
      "Sample|Abs\ns1|0.12\ns2|0.15\ns3|0.18",
    ],
    "a header again in another unit": [
      "Id,t (min)\na,30\nb,60\nId,t (h)\nc,2\nd,3\n",
      "Id|t (min)\na|30\nb|60\nc|2\nd|3",
      "units:t (min)",
    ],
    "pairs that are labels": ["Well,x\n1-2,5\n1-3,6\n2-1,7\n", "Well|x\n1-2|5\n1-3|6\n2-1|7"],
    "durations past a day": ["Batch,Cure\nA,02:30:00\nB,26:00:00\n", "Batch|Cure\nA|2.5\nB|26"],
    "durations in parts": [
      "Batch,Hold\nA,2 h 30 min\nB,45 min\nC,1 days 02:00:00\n",
      "Batch|Hold\nA|2.5\nB|0.75\nC|26",
    ],
    "durations in minutes": ["Batch,Time (mm:ss)\nA,2:30\nB,12:00\n", "Batch|Time (mm:ss)\nA|2.5\nB|12"],
    "durations with two readings": [
      "Batch,Duration\nA,2:30\nB,12:00\n",
      "Batch|Duration\nA|2.5\nB|12",
      "clock:Duration",
    ],
    "times of day": ["Batch,Start time\nA,09:30:00\nB,14:00:00\n", "Batch|Start time\nA|09:30:00\nB|14:00:00"],
    "noise of single precision": [
      "a;b;c\n0,4000000059604645;0.699999988;0.123456789012\n2;1.01300001;1.5\n",
      "a|b|c\n0.4|0.7|0.123456789012\n2|1.013|1.5",
    ],
    "times with offsets": [
      "Id,At\na,2024-05-14 23:00:00 -0500\nb,2024-05-15T01:00Z\n",
      "Id|At\na|2024-05-14T23:00:00\nb|2024-05-15T01:00:00",
    ],
    "remarks beside numbers": [
      "Id,Yield (%),mp (°C)\na,85 (isolated),120-122 (dec.)\nb,40,88\n",
      "Id|Yield (%)|mp (°C)\na|85|120–122\nb|40|88",
    ],
    "a number that cannot be read": ["Id,Yield (%)\na,85/90\nb,40\nc,30\n", expect.any(String), "unread:Yield (%)"],
    "numbered notes": ["Id,T (K)\na,500\nb,610 1)\nc,590\n1) Under pressure.\n", "Id|T (K)\na|500\nb|610\nc|590"],
    "errors in other languages": ["Id,x\na,1.5\nb,#¡VALOR!\nc,#N/D\nd,#####\n", "Id|x\na|1.5\nb|\nc|\nd|"],
    "a code that a note explains": ["# 9999 marks a power cut\nId,x\na,1000\nb,9999\n", "Id|x\na|1000\nb|"],
    "a code on a line that names the labels": [
      "Station list (no reading = 888)\nStation,Snow\nA,10\nB,888\n",
      "Station|Snow\nA|10\nB|",
    ],
  }),
)("cells: %s", async (_, text, wanted) => {
  expect(await read(text)).toEqual(wanted);
});

test.each([
  ["their own labels", "Metal,x,,Support,Area\nPt,1,,MgO,40\nPd,2,,SiO2,200\nNi,3\n", ["Metal,x", "Support,Area"]],
  ["titles and one header", "Fresh,,,Aged\nt,x,,t,x\n0,1,,0,5\n1,2,,2,6\n", ["t,x", "t,x"]],
  ["nothing but a spacer between them", "Metal,x,,y,z\nPt,1,,4,5\nPd,2,,6,7\n", ["Metal,x,y,z"]],
])("columns side by side with %s", async (_, text, headers) => {
  expect((await preview(text)).grids.map(([names]) => names.join())).toEqual(headers);
});

test.each([
  ["Name,a,b\nx,1,2\ny,3,4\nz,5", /middle of row 4.*--skip-rows 4/],
  ["t,a,b\n0,1,2\n1,3,4\n2", /middle of row 4/],
  ["Name,a,b\nx,1,2\ny,3,4\nSource: notebook", undefined],
  ["Name,a,b\nx,1\ny,3,4\nz,5", undefined],
  ["Name,a,b\nx,1,2\ny,3,4\nz,5\n", undefined],
])("%j is cut off or not", async (text, message) => {
  expect((await preview(text)).failure).toEqual(message && expect.stringMatching(message));
});

test.each([
  ["Feed", "Low N,low N,Low N,High N,high n", 2],
  ["Catalyst", "Pt/C,Pt / C,Ru/C", 2],
  ["Method", "Sol-gel,Sol gel,Pt-Sn,PtSn", 3],
  ["Used", "Yes,yes,No,no,NO", 2],
  ["Gas", "CO,Co,NO,No", 4],
  ["Foil", "Co foil,CO foil", 2],
  ["Coating", "Tin,Tin,TiN,tin", 2],
  ["Coating", "TiN film,TiN film,Tin film", 2],
  ["Coating", "Sin,Sin,SiN", null],
  ["Arm", "T1,t1,T2", null],
  ["Sex", "male,female,NA", 2],
  ["Additive", "K,NA,CS", 3],
])("the labels of %s, %s, are %s different ones", async (name, labels, count) => {
  const rows = labels.split(",").map((label, at) => `${label},${at}\n`);
  const catalog = await catalogOf({ "t.csv": `${name},n\n${rows.join("")}` });
  expect((await askPlan(catalog, { table: "t", value: `count_distinct(${name})` })).answer).toBe(count);
});

test("a filter keeps Tin and TiN apart", async () => {
  const catalog = await catalogOf({ "t.csv": "Coating,n\nTin,1\nTin,2\nTiN,40\n" });
  const sumOf = async (label) =>
    (await askPlan(catalog, { table: "t", value: `sum(n where Coating = '${label}')` })).answer;
  expect([await sumOf("Tin"), await sumOf("TiN")]).toEqual([3, 40]);
});
