import { posix } from "node:path";
import { utils } from "@e965/xlsx";
import { isLocalDateFormat } from "./number-formats.ts";
import { type CellMarks, SheetMarks, type TextRun } from "./sheet-marks.ts";

type Entries = Record<string, Uint8Array>;

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

/** Each element of a name that does not nest, as its attributes and its content. */
function* elements(xml: string, name: string): Generator<[attributes: string, content: string]> {
  const pattern = new RegExp(String.raw`<(?:\w+:)?${name}(?=[\s/>])([^>]*?)(?:/>|>(.*?)</(?:\w+:)?${name}>)`, "gs");
  for (const [, attributes = "", content = ""] of xml.matchAll(pattern)) yield [attributes, content];
}

function contentOf(xml: string, name: string): string {
  for (const [, content] of elements(xml, name)) return content;
  return "";
}

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(String.raw`\s(?:\w+:)?${name}=["']([^"']*)`).exec(attributes)?.[1];
}

function unescaped(xml: string): string {
  return xml
    .replace(/&(?:#x([\da-f]+)|#(\d+)|(\w+));/gi, (whole, hex, decimal, name) =>
      name ? (ENTITIES[name] ?? whole) : String.fromCodePoint(hex ? Number.parseInt(hex, 16) : Number(decimal)),
    )
    .replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function isStruck(font: string): boolean {
  return [...elements(font, "strike")].some(([attributes]) => !/^(0|false)$/.test(attribute(attributes, "val") ?? ""));
}

/** A run with no style of its own has the cell's. */
export function runsOf(xml: string, isCellStruck = false): TextRun[] | undefined {
  if (!/superscript|strike/.test(xml) && !(isCellStruck && /rPr>/.test(xml))) return undefined;
  const runs = [...elements(xml, "r")].map(([, run]) => ({
    text: unescaped(contentOf(run, "t")),
    isRaised: /vertAlign val=["']superscript/.test(run),
    isStruck: /rPr[\s>]/.test(run) ? isStruck(run) : isCellStruck,
  }));
  return runs.length > 0 ? runs : undefined;
}

/** The marks of each sheet of an xlsx workbook, by its name. */
export function xlsxMarks(entries: Entries): Map<string, SheetMarks> {
  const bufferOf = (name: string): Buffer => {
    const { buffer, byteOffset, length } = entries[name] ?? new Uint8Array();
    return Buffer.from(buffer, byteOffset, length);
  };
  const styles = bufferOf("xl/styles.xml").toString();
  const fonts = [...elements(contentOf(styles, "fonts"), "font")].map(([, font]) => isStruck(font));
  const written = new Set([...elements(styles, "numFmt")].map(([format]) => attribute(format, "numFmtId")));
  const formats = [...elements(contentOf(styles, "cellXfs"), "xf")].map(([xf]): CellMarks => {
    const id = attribute(xf, "numFmtId");
    return {
      isStruck: fonts[Number(attribute(xf, "fontId"))],
      isLocalDate: isLocalDateFormat(Number(id)) && !written.has(id),
    };
  });
  const isStyled = formats.some((format) => format.isStruck || format.isLocalDate);
  const links = [...elements(bufferOf("xl/_rels/workbook.xml.rels").toString(), "Relationship")];
  const targets = new Map(links.map(([link]) => [attribute(link, "Id"), attribute(link, "Target") ?? ""]));
  const hasFilteredTable = Object.keys(entries).some(
    (name) => name.startsWith("xl/tables/") && bufferOf(name).includes("filterColumn"),
  );

  const marks = new Map<string, SheetMarks>();
  for (const [sheet] of elements(bufferOf("xl/workbook.xml").toString(), "sheet")) {
    const xml = bufferOf(posix.resolve("/xl", targets.get(attribute(sheet, "id")) ?? "").slice(1));
    const hasRuns = xml.includes("rPr>");
    const hasHidden = xml.includes('hidden="1"') || xml.includes('hidden="true"');
    if (!isStyled && !hasRuns && !hasHidden) continue;
    const found = marksOfSheet(xml.toString(), isStyled || hasRuns ? formats : undefined);
    found.isFiltered = xml.includes("filterColumn") || (hasFilteredTable && xml.includes("tablePart"));
    marks.set(unescaped(attribute(sheet, "name") ?? ""), found);
  }
  return marks;
}

function marksOfSheet(xml: string, formats: readonly CellMarks[] | undefined): SheetMarks {
  const marks = new SheetMarks();
  let row = -1;
  for (const [attributes, cells] of elements(xml, "row")) {
    row = Number(/\sr="(\d+)/.exec(attributes)?.[1] ?? row + 2) - 1;
    if (/\shidden="(1|true)/.test(attributes)) marks.hiddenRows.add(row);
    let column = -1;
    for (const [cell, content] of formats ? elements(cells, "c") : []) {
      const letters = /\sr="([A-Z]+)/.exec(cell)?.[1];
      column = letters ? utils.decode_col(letters) : column + 1;
      const format = formats?.[Number(/\ss="(\d+)/.exec(cell)?.[1] ?? 0)];
      marks.set(row, column, { ...format, runs: runsOf(content, format?.isStruck) });
    }
  }
  return marks;
}
