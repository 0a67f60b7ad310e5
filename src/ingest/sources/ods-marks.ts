import { SaxesParser } from "saxes";
import { LIMITS, pastLimit } from "../limits.ts";
import { SheetMarks, type TextRun } from "./sheet-marks.ts";

type Style = Omit<TextRun, "text">;

/** The marks of each sheet of an ods workbook. It also counts the cells, since one element may stand for millions. */
export function odsMarks(xml: string): SheetMarks[] {
  const [sheets, styles, parser] = [[] as SheetMarks[], new Map<string, Style>(), new SaxesParser()];
  let [name, columnStyles, runs, open] = ["", [] as (string | undefined)[], [] as TextRun[], [] as Style[]];
  let [row, rows, column, columns, cells, notes] = [0, 1, 0, 1, 0, 0];
  parser.on("opentag", ({ name: tag, attributes }) => {
    const repeats = (kind: string): number => Number(attributes[`table:number-${kind}-repeated`] ?? 1);
    if (tag === "style:style") name = attributes["style:name"] ?? "";
    else if (tag === "style:text-properties") {
      const isStruck = (attributes["style:text-line-through-style"] ?? "none") !== "none";
      styles.set(name, { isStruck, isRaised: /^(super|[1-9])/.test(attributes["style:text-position"] ?? "") });
    } else if (tag === "table:table") {
      sheets.push(new SheetMarks());
      [row, columnStyles] = [0, []];
    } else if (tag === "table:table-column") {
      const length = Math.min(repeats("columns"), LIMITS.columns);
      columnStyles.push(...Array(length).fill(attributes["table:default-cell-style-name"]));
    } else if (tag === "table:table-row") {
      [rows, column] = [repeats("rows"), 0];
      const hidden = attributes["table:visibility"] === "collapse" ? Math.min(rows, 1000) : 0;
      for (let at = 0; at < hidden; at++) sheets.at(-1)?.hiddenRows.add(row + at);
    } else if (tag.endsWith("table-cell")) {
      [columns, runs] = [repeats("columns"), []];
      open = [{ isStruck: styles.get(attributes["table:style-name"] ?? columnStyles[column] ?? "")?.isStruck }];
      if (attributes["office:value-type"]) cells += rows * columns;
      if (cells > LIMITS.wholeFileCells)
        throw pastLimit("The workbook", LIMITS.wholeFileCells, "cells", "Save it as CSV");
    } else if (tag === "text:span") open.push(styles.get(attributes["text:style-name"] ?? "") ?? open.at(-1) ?? {});
    else if (tag === "office:annotation") notes++;
    else if (notes === 0 && (tag === "text:s" || (tag === "text:p" && runs.length > 0))) runs.push({ text: " " });
  });
  parser.on("text", (text) => {
    if (notes === 0 && open.length > 0 && !/^\s*\n\s*$/.test(text)) runs.push({ ...open.at(-1), text });
  });
  parser.on("closetag", ({ name: tag }) => {
    if (tag === "table:table-row") row += rows;
    else if (tag === "text:span") open.pop();
    else if (tag === "office:annotation") notes--;
    else if (tag.endsWith("table-cell")) {
      const isStruck = open[0]?.isStruck;
      const isRich = runs.some((run) => run.isRaised || Boolean(run.isStruck) !== Boolean(isStruck));
      const count = runs.length > 0 && (isStruck || isRich) ? rows * columns : 0;
      for (let at = 0; at < count; at++)
        sheets
          .at(-1)
          ?.set(row + (at % rows), column + Math.floor(at / rows), { isStruck, runs: isRich ? runs : undefined });
      [column, open] = [column + columns, []];
    }
  });
  parser.write(xml).close();
  return sheets;
}
