import type { Catalog } from "../../catalog/catalog.ts";
import { typeset, typesetTitle } from "../../figure/labels.ts";
import type { Cell } from "../../plan/answer.ts";
import { latex } from "../../support/markup.ts";
import { quotedNumber, quotedRows } from "../quoted.ts";
import type { Reply } from "../reply.ts";
import { everyRow } from "./answer-table.ts";
import type { Fact } from "./provenance.ts";

const line = (cells: readonly string[]): string => `${cells.join(" & ")} \\\\\n`;

/** A table for a manuscript, so with sensible digits and with subscripts. The facts are comments, which do not print. */
export async function* latexTable(catalog: Catalog, reply: Reply, facts: readonly Fact[]): AsyncGenerator<string> {
  const { answer } = reply;
  const text = (cell: Cell): string => latex(typeset(String(cell ?? "")).replace(/^-(?=\d)/, "−"));
  const { header, cellsOf } = Array.isArray(answer) ? quotedRows(reply) : { header: ["Answer"], cellsOf: () => [] };
  const [first] = Array.isArray(answer) ? answer : [];
  const sides = header.map((_, at) => (first && /^[-<>\d]/.test(String(cellsOf(first)[at])) ? "r" : "l")).join("");
  for (const [label, words] of facts)
    yield `% ${label}: ${words.replace(/[\s\p{Cc}]+/gu, " ").replaceAll("^^", "^ ^")}\n`;
  yield `% Needs \\usepackage{booktabs}\n\\begin{tabular}{${sides}}\n\\toprule\n${line(header.map((name) => latex(typesetTitle(name))))}\\midrule\n`;
  if (typeof answer === "boolean") yield line([answer ? "Yes" : "No"]);
  else if (typeof answer === "number") {
    const { value, beside } = quotedNumber(answer, reply);
    yield line([text(beside ? `${value} (${beside})` : value)]);
  } else
    for await (const rows of everyRow(catalog, reply)) yield rows.map((row) => line(cellsOf(row).map(text))).join("");
  yield "\\bottomrule\n\\end{tabular}\n";
}
