// Runs in the browser. The page gets the source of these functions, so they may use nothing else from any module.
import type { ListedQuestion, QuestionIndex } from "./question-data.ts";
import type { DetailCell, QuestionDetail } from "./question-detail.ts";

/** Strings become text nodes, so nothing from a run is ever read as markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

async function loadDetail(place: number, { chunkSize }: QuestionIndex): Promise<QuestionDetail> {
  const packed = atob(byId(`chunk-${Math.floor(place / chunkSize)}`).textContent ?? "");
  const stream = new Blob([Uint8Array.from(packed, (char) => char.charCodeAt(0))]).stream();
  return (await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).json())[place % chunkSize];
}

function detailCell(cell: DetailCell | null): HTMLElement {
  if (!cell) return element("td", "absent", "–");
  const verdict = cell.isRight === undefined ? "" : cell.isRight ? "right" : "wrong";
  return element("td", verdict, cell.isCode ? element("pre", "", cell.text) : cell.text);
}

function detailView({ source, rows, calls }: QuestionDetail, runs: string[]): HTMLElement {
  const head = element("tr", "", ...["Stage", "Gold", ...runs].map((name) => element("th", "", name)));
  const body = rows.map(({ name, cells }) => element("tr", "", element("th", "", name), ...cells.map(detailCell)));
  const replies = calls.flatMap((ofRun, run) => {
    const items = ofRun.map(({ heading, prompt, reply }) => {
      const asked = element("details", "prompt", element("summary", "", heading), element("pre", "", prompt));
      return element("div", "call", asked, element("pre", "reply", reply || "(empty)"));
    });
    return items.length > 0 ? [element("div", "", element("h4", "", `Replies in ${runs[run]}`), ...items)] : [];
  });
  const plans = element("div", "scroll", element("table", "plans", head, ...body));
  plans.tabIndex = 0;
  return element("div", "detail", plans, element("div", "replies", ...replies), element("p", "note", source));
}

function verdictView(verdict: string | null, run: string): HTMLElement {
  const kind = verdict === "Right" ? "right" : verdict === null || verdict === "Unscored" ? "absent" : "wrong";
  const view = element("span", `verdict ${kind}`, verdict ?? "No result");
  view.title = kind === "wrong" ? `${run}: wrong, first failed stage: ${verdict}` : run;
  return view;
}

function questionView(question: ListedQuestion, place: number, index: QuestionIndex): HTMLElement {
  const facts = element("small", "", [question.type, question.level, question.table].join(" · "));
  const verdicts = question.verdicts.map((verdict, run) => verdictView(verdict, index.runs[run] ?? ""));
  const summary = element(
    "summary",
    "",
    element("span", "text", question.text, facts),
    element("span", "verdicts", ...verdicts),
  );
  const view = element("details", "question", summary);
  const fill = async (): Promise<void> => {
    const failure = (): HTMLElement => element("p", "note", "The details cannot be unpacked. Try a newer browser.");
    view.append(await loadDetail(place, index).then((detail) => detailView(detail, index.runs), failure));
  };
  view.addEventListener("toggle", fill, { once: true });
  return view;
}

function hasOutcome({ verdicts }: ListedQuestion, outcome: string, run: string): boolean {
  const isWrong = (verdict: string | null): boolean => ![null, "Right", "Unscored"].includes(verdict);
  if (outcome === "differ") return verdicts.includes("Right") && verdicts.some(isWrong);
  const chosen = run === "" ? verdicts : [verdicts[Number(run)] ?? null];
  if (outcome === "gained") return isWrong(verdicts[0] ?? null) && chosen.includes("Right");
  if (outcome === "lost") return verdicts[0] === "Right" && chosen.some(isWrong);
  return chosen.some((verdict) => (outcome === "wrong" ? isWrong(verdict) : outcome ? verdict === outcome : verdict));
}

function startViewer(): void {
  const pageSize = 25;
  const index: QuestionIndex = JSON.parse(byId("question-index").textContent ?? "");
  const folded = (text: string): string => text.normalize("NFKC").toLowerCase();
  const all = index.questions.map((question, place) => ({
    question,
    place,
    words: folded(`${question.text} ${question.table}`),
  }));
  const chosen = (id: string): string => byId<HTMLInputElement>(id)?.value ?? "";
  let [found, start] = [all, 0];

  const show = (from: number): void => {
    start = from;
    const shown = found.slice(start, start + pageSize);
    byId("list").replaceChildren(...shown.map(({ question, place }) => questionView(question, place, index)));
    const [first, last, total] = [start + 1, start + shown.length, found.length].map((n) => n.toLocaleString("en-US"));
    byId("count").textContent = shown.length > 0 ? `${first}–${last} of ${total}` : "No question matches.";
    byId<HTMLButtonElement>("previous").disabled = start === 0;
    byId<HTMLButtonElement>("next").disabled = start + pageSize >= found.length;
  };
  const filter = (): void => {
    const terms = folded(chosen("search")).split(/\s+/);
    const [type, level, outcome, run] = [chosen("type"), chosen("level"), chosen("outcome"), chosen("run")];
    found = all.filter(
      ({ question, words }) =>
        (!type || question.type === type) &&
        (!level || question.level === level) &&
        terms.every((term) => words.includes(term)) &&
        hasOutcome(question, outcome, run),
    );
    show(0);
  };
  byId("filters").addEventListener("input", filter);
  byId("previous").addEventListener("click", () => show(start - pageSize));
  byId("next").addEventListener("click", () => show(start + pageSize));
  filter();
}

const FUNCTIONS = [
  element,
  byId,
  loadDetail,
  detailCell,
  detailView,
  verdictView,
  questionView,
  hasOutcome,
  startViewer,
];

export const VIEWER_SCRIPT = `${FUNCTIONS.join("\n")}\nstartViewer();`;
