import { latex } from "../../support/markup.ts";
import { csvLine, markdownHeader, markdownLine } from "../../support/table-formats.ts";
import {
  cellText,
  columnGroups,
  columnName,
  fullCaption,
  isFigure,
  type ReportTable,
  type TableCell,
} from "./table.ts";

/** Each export by its file extension. */
export const TABLE_FORMATS = {
  md: { name: "Markdown", write: toMarkdown },
  csv: { name: "CSV", write: toCsv },
  tex: { name: "LaTeX", write: toLatex },
};

function toMarkdown(table: ReportTable): string {
  const inline = (text: string): string => markdownLine([text]).slice(2, -3);
  const cellOf = (cell: TableCell): string => {
    const { main, interval, lenient, isClear } = cellText(cell);
    return [isClear ? `**${main}**` : inline(main), interval, lenient].filter(Boolean).join(" ");
  };
  const rows = table.rows.map(
    ({ labels, cells }) => `| ${[...labels.map(inline), ...cells.map(cellOf)].join(" | ")} |\n`,
  );
  const header = markdownHeader([...table.labels, ...table.columns.map(columnName)]);
  return `## ${inline(table.title)}\n\n${header}${rows.join("")}\n${inline(fullCaption(table))}\n`;
}

const FIGURE_FIELDS = ["value", "low", "high", "n", "clusters", "unusable", "withoutUnusable"] as const;
const FIGURE_HEADINGS = ["metric", "value", "low", "high", "questions", "templates", "unusable", "without_unusable"];

/** A line for each score, unrounded, as plotting tools want it. */
function figureLines({ columns, rows }: ReportTable, labelsOf: (labels: string[]) => string[]): string[] {
  return rows.flatMap(({ labels, cells }) =>
    columns.flatMap((column, at) => {
      const cell = cells[at];
      if (!isFigure(cell)) return [];
      return [csvLine([...labelsOf(labels), columnName(column), ...FIGURE_FIELDS.map((field) => cell[field])])];
    }),
  );
}

function toCsv(table: ReportTable): string {
  const figures = figureLines(table, (labels) => labels);
  if (figures.length > 0) return csvLine([...table.labels, ...FIGURE_HEADINGS]) + figures.join("");
  const rows = table.rows.map(({ labels, cells }) => [
    ...labels,
    ...cells.map((cell) => (isFigure(cell) ? cell.value : cell)),
  ]);
  return [[...table.labels, ...table.columns.map(columnName)], ...rows].map(csvLine).join("");
}

/** The scores of several tables in one CSV file. */
export function scoresAsCsv(tables: readonly ReportTable[]): string {
  const lines = tables.flatMap((table) =>
    figureLines(table, (labels) => [table.id, labels.at(-2) ?? "All types", labels.at(-1) ?? ""]),
  );
  return csvLine(["table", "group", "run", ...FIGURE_HEADINGS]) + lines.join("");
}

function toLatex(table: ReportTable): string {
  const { labels, columns, rows } = table;
  const line = (cells: string[]): string => `${cells.join(" & ")} \\\\`;
  const cellOf = (cell: TableCell): string => {
    const { main, interval, lenient, isClear } = cellText(cell);
    const first = isClear ? `\\textbf{${latex(main)}}` : latex(main);
    const small = [interval, lenient].flatMap((text) => (text ? [`{\\scriptsize ${latex(text)}}`] : []));
    return small.length > 0
      ? `\\begin{tabular}[t]{@{}c@{}}${[first, ...small].join("\\\\[-2pt]")}\\end{tabular}`
      : first;
  };
  const spans = columnGroups(columns).map(({ group, span }) => `\\multicolumn{${span}}{c}{${latex(group)}}`);
  const body = rows.flatMap((row, at) => {
    const continues = labels.length > 1 && row.labels[0] === rows[at - 1]?.labels[0];
    const names = row.labels.map((label, place) => (place === 0 && continues ? "" : latex(label)));
    const rule = at === 0 || (labels.length > 1 && !continues) ? ["\\midrule"] : [];
    return [...rule, line([...names, ...row.cells.map(cellOf)])];
  });
  return [
    "% Needs \\usepackage{booktabs,graphicx}",
    "\\begin{table*}\n\\centering",
    `\\caption{${latex(`${table.title}. ${fullCaption(table)}`)}}\n\\label{tab:${table.id}}`,
    "\\resizebox{\\ifdim\\width>\\linewidth\\linewidth\\else\\width\\fi}{!}{%",
    `\\begin{tabular}{${"l".repeat(labels.length)}${"c".repeat(columns.length)}}\n\\toprule`,
    ...(columns.some(({ group }) => group) ? [line([...labels.map(() => ""), ...spans])] : []),
    line([...labels, ...columns.map(({ name }) => name)].map(latex)),
    ...body,
    "\\bottomrule\n\\end{tabular}}\n\\end{table*}\n",
  ].join("\n");
}
