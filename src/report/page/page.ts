import { readFileSync } from "node:fs";
import { LEVELS, TYPE_NAMES } from "../../benchmark/record.ts";
import { escaped } from "../../support/markup.ts";
import { VERSION } from "../../support/version.ts";
import { counted, listed } from "../../support/words.ts";
import type { Report } from "../contents.ts";
import type { ReportFigure } from "../figures/figures.ts";
import type { ReportRun } from "../runs.ts";
import { inWords, LOSS_NAMES } from "../words.ts";
import { figureCard, runCard, runMark, tableCard } from "./cards.ts";
import { questionData } from "./question-data.ts";
import { VIEWER_SCRIPT } from "./viewer.ts";

/** Nothing may load. Inline scripts may run, since the workbench adds one of its own. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'";

const STYLE_SHEETS = ["colours", "report/page", "report/tables", "report/questions"];

/** The whole report as one HTML file. */
export function renderPage(report: Report, withQuestions: boolean): string {
  const { title, runs, warnings, scores, counts, figures } = report;
  const hasList = withQuestions && runs.some(({ questions }) => questions.length > 0);
  const sections = [
    ["Scores", scores.map(tableCard).join("\n") || '<p class="card empty">No question has been scored yet.</p>'],
    ["Figures", figures.length > 0 && figureGroups(figures)],
    ["Questions", hasList && questionList(runs)],
    ["Details", counts.map(tableCard).join("\n")],
  ].filter((section): section is [string, string] => Boolean(section[1]));
  const notices = warnings.map((warning) => `<li>${escaped(warning)}</li>`).join("");
  const gold =
    runs[0]?.summary.gold.choice === "published" ? "the records' own answers" : "answers recomputed from the tables";
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${escaped(title)}</title>
<style>${STYLE_SHEETS.map(styleSheet).join("")}</style>
</head><body>
<nav><b>catatqa</b>${sections.map(([name]) => `<a href="#${name.toLowerCase()}">${name}</a>`).join("")}</nav>
<main>
<h1>${escaped(title)}</h1>
<p class="lead">${counted(runs.length, "run")}, scored against ${gold}.</p>
<div class="runs">${runs.map(runCard).join("\n")}</div>
${notices && `<ul class="warnings" aria-label="Warnings">${notices}</ul>`}
${sections.map(([name, body]) => `<section id="${name.toLowerCase()}"><h2>${name}</h2>\n${body}</section>`).join("\n")}
<footer>Written by catatqa ${VERSION} from the logs of ${escaped(listed(runs.map(({ name }) => name)))}.</footer>
</main>
${hasList ? `${questionData(runs)}\n<script>${VIEWER_SCRIPT}</script>` : ""}
</body></html>
`;
}

function figureGroups(figures: readonly ReportFigure[]): string {
  const groupOf = ({ series }: ReportFigure): string =>
    series && figures.filter((other) => other.series === series).length > 1 ? series : "";
  return [...new Set(figures.map(groupOf))]
    .map((group) => {
      const cards = figures.filter((figure) => groupOf(figure) === group).map(figureCard);
      return `<div class="${group ? "series" : "figures"}">${cards.join("\n")}</div>`;
    })
    .join("\n");
}

function styleSheet(name: string): string {
  return readFileSync(new URL(`../../../assets/${name}.css`, import.meta.url), "utf8");
}

type Choice = [value: string, text: string];

function questionList(runs: readonly ReportRun[]): string {
  const same = (names: string[]): Choice[] => names.map((name) => [name, name]);
  const comparisons: Choice[] = [
    ["differ", "Runs disagree"],
    ["gained", `Gains over ${runs[0]?.name}`],
    ["lost", `Losses against ${runs[0]?.name}`],
  ];
  const outcomes: Choice[] = [
    ["Right", "Right"],
    ["wrong", "Wrong"],
    ...(runs.length > 1 ? comparisons : []),
    ...Object.values(LOSS_NAMES).map((name): Choice => [name, `Lost: ${name.toLowerCase()}`]),
    ["Unscored", "Unscored"],
  ];
  const names = runs.map(
    ({ name, place }) => `<span title="${escaped(name)}">${runMark(place)}${escaped(name)}</span>`,
  );
  return `<div class="card questions">
<div id="filters" role="search">
<input id="search" type="search" placeholder="Search questions and table names" aria-label="Search questions">
${select("type", same(Object.values(TYPE_NAMES)))}${select("level", same(LEVELS.map(inWords)))}${select("outcome", outcomes)}
${
  runs.length > 1
    ? select(
        "run",
        runs.map(({ name, place }) => [String(place), name]),
      )
    : ""
}
</div>
<div class="list-head"><button id="previous" type="button" aria-label="Previous page">‹</button>
<button id="next" type="button" aria-label="Next page">›</button><span id="count" role="status"></span>
<span class="verdicts">${names.join("")}</span></div>
<div id="list"><noscript>The list needs JavaScript.</noscript></div></div>`;
}

function select(id: string, choices: Choice[]): string {
  const options = choices.map(([value, text]) => `<option value="${escaped(value)}">${escaped(text)}</option>`);
  return `<select id="${id}" aria-label="${inWords(id)}"><option value="">Any ${id}</option>${options.join("")}</select>`;
}
