import { DOMParser } from "linkedom";
import { labelOf, saysContinued } from "../captions.ts";
import { withContinuedJoined } from "../continued.ts";
import { fraction, LINE_BREAK, shownText, struck } from "../marked-text.ts";
import type { Paper, PaperTable } from "../paper.ts";
import { lowered, raised } from "../scripts.ts";
import { placeCells, type SpannedCell, spanOf } from "../spans.ts";
import { symbolCharacter } from "../symbol-font.ts";
import { childrenNamed, findAll, nameOf } from "./elements.ts";
import { notesAfter } from "./notes.ts";

/** Reads the tables in the XML of a Word document. */
export function readWord(xml: string): Paper {
  const document = new DOMParser().parseFromString(xml, "text/xml") as unknown as Document;
  const innermost = [...document.getElementsByTagName("w:tbl")].filter((table) => findAll(table, "tbl").length === 0);
  const tables = innermost.map((table): PaperTable => {
    const caption = captionOf(table);
    const cells = placeCells(rowsOf(table));
    return { label: caption && labelOf(caption), caption, cells, footnotes: notesAfter(table, textOf), doubts: [] };
  });
  const style = [...document.getElementsByTagName("w:pStyle")].find((one) => one.getAttribute("w:val") === "Title");
  const title = style?.parentElement?.parentElement;
  return { format: "Word", title: title ? textOf(title) : undefined, tables: withContinuedJoined(tables), unread: [] };
}

/** A property of a row, a cell or a run. It is "" where it is set with no value. */
function property(element: Element, name: string, key = "w:val"): string | undefined {
  const [found] = childrenNamed(childrenNamed(element, "trpr", "tcpr", "rpr")[0], name);
  return found && (found.getAttribute(key) ?? "");
}

function rowsOf(table: Element): SpannedCell[][] {
  const above: SpannedCell[] = [];
  const rows = findAll(table, "tr").filter((row) => property(row, "del") === undefined);
  return rows.map((row) => {
    let column = Number(property(row, "gridbefore")) || 0;
    const cells: SpannedCell[] = column > 0 ? [{ rows: 1, columns: column, text: "" }] : [];
    for (const element of findAll(row, "tc")) {
      const columns = spanOf(property(element, "gridspan"));
      const merge = property(element, "vmerge");
      const continued = merge !== undefined && merge !== "restart" ? above[column] : undefined;
      const cell = continued ?? { rows: 0, columns, text: markedText(element) };
      cell.rows++;
      if (!continued) cells.push(cell);
      above[column] = cell;
      column += columns;
    }
    return cells;
  });
}

/** Empty paragraphs and page breaks may stand between a caption and its table. */
function captionOf(table: Element): string | undefined {
  for (
    let before = table.previousElementSibling;
    before && nameOf(before) !== "tbl";
    before = before.previousElementSibling
  ) {
    const text = textOf(before);
    if (text !== "") return labelOf(text) || (text.length < 30 && saysContinued(text)) ? text : undefined;
  }
  return undefined;
}

const MARKS: Record<string, string> = { br: LINE_BREAK, cr: LINE_BREAK, tab: LINE_BREAK, nobreakhyphen: "-" };

function textOf(element: Element): string {
  return shownText(markedText(element));
}

function markedText(element: Element): string {
  const name = nameOf(element);
  if (name === "t") return element.textContent ?? "";
  if (/^(del|movefrom|ppr|fallback)$/.test(name)) return "";
  if (name === "sym") {
    const isSymbol = /symbol/i.test(element.getAttribute("w:font") ?? "Symbol");
    return (isSymbol && symbolCharacter(Number.parseInt(element.getAttribute("w:char") ?? "", 16))) || "\ufffd";
  }
  if (name === "f") {
    const [above = "", below = ""] = childrenNamed(element, "num", "den").map(textOf);
    return fraction(above, below);
  }
  const text = MARKS[name] ?? [...element.children].map(markedText).join("");
  if (name === "r") return runText(element, text);
  if (name === "rad") return `√(${text})`;
  if (name === "p") return text + LINE_BREAK;
  return name === "sup" ? raised(text) : name === "sub" ? lowered(text) : text;
}

function runText(run: Element, typed: string): string {
  const isSymbol = property(run, "rfonts", "w:ascii") === "Symbol";
  const text = isSymbol
    ? typed.replace(/[!-~\uf020-\uf0ff]/g, (one) => symbolCharacter(one.charCodeAt(0)) ?? one)
    : typed;
  const isSet = (name: string): boolean => /^(|1|true|on)$/.test(property(run, name) ?? "off");
  if (isSet("vanish")) return "";
  const level = property(run, "vertalign");
  const shifted = level === "superscript" ? raised(text) : level === "subscript" ? lowered(text) : text;
  return isSet("strike") || isSet("dstrike") ? struck(shifted) : shifted;
}
