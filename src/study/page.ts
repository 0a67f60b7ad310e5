// A study's answers as one page that needs no other file, and runs no script.
import { readFileSync } from "node:fs";
import { quotedRows, withOwnDetails } from "../ask/quoted.ts";
import type { Reply } from "../ask/reply.ts";
import { figureSvg } from "../figure/render.ts";
import { escaped } from "../support/markup.ts";
import { counted } from "../support/words.ts";
import { rowsInWords } from "./last-answer.ts";
import type { Reported } from "./run.ts";

const MOST_ROWS = 30;
const STATUS_WORDS = { same: "Same", changed: "Changed", new: "New", failed: "Failed" };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const tag = (name: string, text: unknown, attributes = ""): string =>
  `<${name}${attributes}>${escaped(String(text ?? ""))}</${name}>`;
const badge = ({ status }: Reported): string => tag("span", STATUS_WORDS[status], ` class="badge ${status}"`);

export function studyPage(title: string, answers: readonly Reported[]): string {
  const style = readFileSync(new URL("../../assets/study.css", import.meta.url), "utf8");
  const changed = answers.filter(({ status }) => status === "changed").length;
  const lines = answers.map((answer, at) => {
    const { name, now, before, status } = answer;
    const earlier = status === "same" ? "" : before?.answer;
    return `<tr><td>${tag("a", name, ` href="#q${at + 1}"`)}</td><td>${badge(answer)}</td>${tag("td", now?.answer)}${tag("td", earlier)}</tr>`;
  });
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">${tag("title", title)}<style>${style}</style></head>
<body><main>${tag("h1", title)}
${tag("p", `Run on ${new Date().toISOString().slice(0, 10)}. Of ${counted(answers.length, "answer")}, ${changed || "none"} changed since the last time.`)}
<table><thead><tr><th>Question</th><th>Status</th><th>Answer</th><th>Before</th></tr></thead><tbody>${lines.join("")}</tbody></table>
${answers.map(section).join("\n")}
</main></body></html>
`;
}

function section(answer: Reported, at: number): string {
  const { name, question, reply, figure, facts, problem, now, before, status } = answer;
  const earlier = status === "changed" ? before : undefined;
  const isTable = Array.isArray(reply?.answer);
  const gone = earlier?.rows && now?.rows ? earlier.rows.filter((row) => !now.rows?.includes(row)) : [];
  const parts = [
    `<h2>${escaped(name)} ${badge(answer)}</h2>`,
    question && question !== name && tag("p", question, ' class="question"'),
    reply && isTable
      ? rowsTable(reply, earlier?.rows, now?.answer)
      : tag("p", problem ?? now?.answer, ' class="answer"'),
    earlier &&
      tag(
        "p",
        `On ${earlier.on} it was: ${earlier.answer}${gone.length > 0 ? ". These have changed or gone:" : ""}`,
        ' class="before"',
      ),
    gone.length > 0 && `<ul class="before">${gone.map((row) => tag("li", row)).join("")}</ul>`,
    figure &&
      `<figure class="${figure.width ?? "single"}">${figureSvg(figure, { inPage: true })}${tag("figcaption", figure.notes.join(" "))}</figure>`,
    `<dl>${facts.map(([label, text]) => tag("dt", label) + tag("dd", text)).join("")}</dl>`,
  ];
  return `<section id="q${at + 1}">${parts.filter(Boolean).join("\n")}</section>`;
}

/** Rows that the earlier answer did not have are marked. */
function rowsTable(reply: Reply, earlier: readonly string[] | undefined, size?: string): string {
  const all = Array.isArray(reply.answer) ? reply.answer : [];
  const [{ header, cellsOf }, words] = [quotedRows(reply), rowsInWords(reply)];
  const rows = withOwnDetails(all.slice(0, MOST_ROWS), reply.details).map((row, at) => {
    const cells = cellsOf(row).map((cell) => tag("td", cell));
    return `<tr${earlier && !earlier.includes(words[at] ?? "") ? ' class="changed"' : ""}>${cells.join("")}</tr>`;
  });
  const table = `<div class="rows"><table><thead><tr>${header.map((name) => tag("th", name)).join("")}</tr></thead><tbody>${rows.join("")}</tbody></table></div>`;
  if (all.length <= MOST_ROWS) return table;
  return `<details>${tag("summary", `The first ${MOST_ROWS} of ${size}`)}${table}</details>`;
}
