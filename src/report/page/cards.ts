import { markOf } from "../../figure/palette.ts";
import { escaped } from "../../support/markup.ts";
import { counted, grouped } from "../../support/words.ts";
import { inlineSvg, svgFile } from "../figures/drawing.ts";
import type { ReportFigure } from "../figures/figures.ts";
import type { ReportRun } from "../runs.ts";
import { TABLE_FORMATS } from "../tables/formats.ts";
import { cellText, columnGroups, fullCaption, isFigure, type ReportTable, type TableCell } from "../tables/table.ts";

export function runMark(place: number | undefined): string {
  if (place === undefined) return "";
  const { colour, shape } = markOf(place);
  return `<svg class="mark" viewBox="-6 -6 12 12" aria-hidden="true"><path d="${shape}" fill="${colour}"/></svg>`;
}

export function runCard({ name, place, summary }: ReportRun): string {
  const { solver, model, scored, questions, complete, scores } = summary;
  const score = scores.overall.answer_acc;
  const { main, interval = "" } = cellText(score);
  const progress = complete
    ? counted(questions, "question")
    : `<b>Incomplete</b> ${grouped(scored)} of ${counted(questions, "question")}`;
  return `<article class="card run">
<h3 aria-level="2">${runMark(place)}${escaped(name)}</h3>
<p class="note">${escaped([solver, model].filter(Boolean).join(" · "))}</p>
<p class="headline">${main} <small>${interval}</small></p>
<p class="note">${score ? `right, of ${counted(score.n, "scored answer")}` : "no answer is scored"}</p>
<p class="progress">${progress}</p>${complete ? "" : `<progress max="${questions}" value="${scored}"></progress>`}
</article>`;
}

export function tableCard(table: ReportTable): string {
  const { labels, columns, rows } = table;
  const spans = columnGroups(columns).map(({ group, span }) =>
    group
      ? `<th colspan="${span}" scope="colgroup"><span>${escaped(group)}</span></th>`
      : `<td colspan="${span}"></td>`,
  );
  const groups = columns.some(({ group }) => group)
    ? `<tr class="groups"><td colspan="${labels.length}"></td>${spans.join("")}</tr>`
    : "";
  const headings = [
    ...labels.map((name) => `<th scope="col" class="label">${escaped(name)}</th>`),
    ...columns.map(({ name }) => `<th scope="col">${escaped(name)}</th>`),
  ];
  const body = rows.map((row, at) => {
    const continues = labels.length > 1 && row.labels[0] === rows[at - 1]?.labels[0];
    const names = row.labels.map((text, place) => {
      const content = `${place === labels.length - 1 ? runMark(row.run) : ""}${escaped(text)}`;
      return `<th scope="row" class="label">${place === 0 && continues ? `<span class="unseen">${content}</span>` : content}</th>`;
    });
    const classes = [continues ? "" : "first", row.isPaper ? "paper" : ""].join(" ").trim();
    return `<tr class="${classes}">${names.join("")}${row.cells.map(tableCell).join("")}</tr>`;
  });
  const downloads = Object.entries(TABLE_FORMATS).map(([extension, { name, write }]) =>
    download(name, `${table.id}.${extension}`, write(table)),
  );
  const content = `<div class="scroll" tabindex="0"><table><thead>${groups}<tr>${headings.join("")}</tr></thead>
<tbody>${body.join("\n")}</tbody></table></div>`;
  return card(`table-${table.id}`, table.title, downloads, content, fullCaption(table));
}

export function figureCard({ id, title, caption, drawing }: ReportFigure): string {
  return card(
    `figure-${id}`,
    title,
    [download("SVG", `${id}.svg`, svgFile(drawing, title))],
    inlineSvg(drawing, title),
    caption,
  );
}

function tableCell(cell: TableCell): string {
  const { main, interval, lenient, isClear } = cellText(cell);
  const small = [interval, lenient].map((text) => (text ? `<small>${text}</small>` : "")).join("");
  if (!isFigure(cell)) return `<td${cell === undefined ? ' class="absent"' : ""}>${escaped(main)}</td>`;
  if (cell.n === undefined) return `<td>${main}</td>`;
  const title = `${counted(cell.n, "question")} from ${counted(cell.clusters ?? 0, "template")}`;
  const direction = isClear ? ` class="${cell.value > 0 ? "gain" : "loss"}"` : "";
  return `<td title="${title}"${direction}>${main}${small}</td>`;
}

function card(id: string, title: string, downloads: string[], content: string, caption: string): string {
  return `<figure class="card" id="${id}"><header><h3>${escaped(title)}</h3>${downloads.join("")}</header>
${content}<figcaption>${escaped(caption)}</figcaption></figure>`;
}

function download(name: string, file: string, content: string): string {
  const data = `data:application/octet-stream;base64,${Buffer.from(content).toString("base64")}`;
  return `<a class="download" download="${file}" title="Save ${file}" href="${data}">${name}</a>`;
}
