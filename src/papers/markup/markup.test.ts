import { expect, test } from "vitest";
import { textRows } from "../paper.ts";
import { readJats } from "./jats.ts";
import { readWord } from "./word.ts";

const article = (body, doctype = "") => `<?xml version="1.0"?>${doctype}<article><front><article-meta>
  <article-id pub-id-type="doi">10.1234/abc</article-id><title-group><article-title>On TiO<sub>2</sub></article-title></title-group>
  </article-meta></front><body>${body}</body></article>`;

test("JATS gives spans, scripts, formulas, footnotes and the source", () => {
  const paper = readJats(
    article(`<table-wrap><label>Table 2</label><caption><p>Rates.</p></caption><table>
      <thead><tr><th rowspan="2">Oxide</th><th colspan="2">Rate</th></tr><tr><th>A</th><th>&beta;</th></tr></thead>
      <tbody><tr><td>CeO<sub>2</sub></td><td>85<xref ref-type="table-fn">a</xref></td><td><inline-formula><alternatives>
        <tex-math>10^5</tex-math><mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>5</mml:mn></mml:msup></mml:math></alternatives></inline-formula></td></tr>
      <tr><td>ZnO</td><td><tex-math><![CDATA[$2\\times10^{-3}$]]></tex-math></td><td>&lt;1</td></tr></tbody></table>
      <table-wrap-foot><fn><label>a</label><p>In air.</p></fn></table-wrap-foot></table-wrap>
      <table-wrap><label>Table 3</label><graphic/></table-wrap>`),
  );
  expect(textRows(paper.tables[0].cells)).toEqual([
    ["Oxide", "Rate", ""],
    ["", "A", "β"],
    ["CeO₂", "85ᵃ", "10⁵"],
    ["ZnO", "2×10⁻³", "<1"],
  ]);
  expect(paper).toMatchObject({
    title: "On TiO₂",
    doi: "10.1234/abc",
    tables: [{ label: "2", caption: "Table 2 Rates.", headerRows: 2, footnotes: [{ mark: "a", text: "In air." }] }],
    unread: [expect.stringMatching(/^Table 3 is only a picture/)],
  });
});

test("JATS may hold tables in the CALS model", () => {
  const { tables } = readJats(
    article(`<table-wrap><oasis:table><oasis:tgroup><oasis:colspec colname="a"/><oasis:colspec colname="b"/><oasis:tbody>
      <oasis:row><oasis:entry namest="a" nameend="b">Both</oasis:entry></oasis:row>
      <oasis:row><oasis:entry morerows="1">Pt</oasis:entry><oasis:entry>1</oasis:entry></oasis:row>
      <oasis:row><oasis:entry>2</oasis:entry></oasis:row></oasis:tbody></oasis:tgroup></oasis:table></table-wrap>`),
  );
  expect(textRows(tables[0].cells)).toEqual([
    ["Both", ""],
    ["Pt", "1"],
    ["", "2"],
  ]);
});

test("a declared entity is not expanded, and XML that is cut short or no article is refused", () => {
  const xml = article(
    "<table-wrap><table><tr><td>1&own;</td></tr></table></table-wrap>",
    '<!DOCTYPE article [<!ENTITY own SYSTEM "package.json">]>',
  );
  expect(readJats(xml).tables[0].cells).toMatchObject([{ text: "1\ufffd" }]);
  expect(() => readJats(xml.slice(0, -30))).toThrow(/cut short/);
  expect(() => readJats("<?xml version='1.0'?><settings/>")).toThrow(/not an article/);
});

test("in Word, a continued table joins its first part, and keeps its notes and symbols", () => {
  const run = (text, properties = "") => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
  const paragraph = (content) => `<w:p>${content.startsWith("<") ? content : run(content)}</w:p>`;
  const table = (...rows) =>
    `<w:tbl>${rows.map((row) => `<w:tr>${row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join("")}</w:tr>`).join("")}</w:tbl>`;
  const header = ["Metal", run("m", '<w:rFonts w:ascii="Symbol"/>') + run("mol")];
  const parts = [
    paragraph("Table S1. Uptake"),
    table(header, ["Pt", "1"]),
    paragraph("Table S1 (continued)"),
    "<w:p/>",
    table(header, ["Pd", "2"]),
    paragraph(run("a", '<w:vertAlign w:val="superscript"/>') + run(" In air.")),
    paragraph("Table S2. Again"),
    table(header, ["Ru", "3"]),
  ];
  const { tables } = readWord(`<w:document><w:body>${parts.join("")}</w:body></w:document>`);
  expect(tables.map(({ cells }) => textRows(cells))).toEqual([
    [
      ["Metal", "μmol"],
      ["Pt", "1"],
      ["Pd", "2"],
    ],
    [
      ["Metal", "μmol"],
      ["Ru", "3"],
    ],
  ]);
  expect(tables[0]).toMatchObject({ label: "S1", footnotes: [{ mark: "a", text: "In air." }] });
});
