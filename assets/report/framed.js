// Added to a report that the workbench shows. The workbench cannot see into the report's origin, so this tells it what
// the reader is looking at, and puts that back into the next drawing of a live report.
const controls = () => [...document.querySelectorAll("#filters :is(input, select)")];
const questions = () => [...document.querySelectorAll("details.question")];
const titleOf = (question) => question.querySelector(".text").textContent;
const firstShown = () => Number.parseInt(document.getElementById("count")?.textContent.replaceAll(",", ""), 10);
const stopsIn = (part) => [...part.querySelectorAll("a[href], button, input, select, summary, [tabindex]")];

/** A later drawing has more questions, so a control is known by its question and its place there, or by its id. */
function focusedNow() {
  const active = document.activeElement;
  const question = active.closest("details.question");
  return { id: active.id, title: question && titleOf(question), at: stopsIn(question ?? document).indexOf(active) };
}

function refocus({ id, title, at }) {
  const part = title ? questions().find((question) => titleOf(question) === title) : document;
  (document.getElementById(id) ?? (part && stopsIn(part)[at]))?.focus({ preventScroll: true });
}

let lastFocused;

function tellView() {
  const view = {
    scrolled: scrollY,
    filters: Object.fromEntries(controls().map(({ id, value }) => [id, value])),
    first: firstShown(),
    open: questions().flatMap((question) => (question.open ? titleOf(question) : [])),
    focused: document.activeElement === document.body ? lastFocused : focusedNow(),
  };
  parent.postMessage({ view }, "*");
}

function showView({ scrolled = 0, filters, first = 1, open = [], focused }, hasFocus) {
  lastFocused = focused;
  for (const control of controls()) control.value = filters[control.id] ?? "";
  document.getElementById("filters")?.dispatchEvent(new Event("input"));
  const next = document.getElementById("next");
  while (firstShown() < first && !next.disabled) next.click();
  for (const question of questions()) question.open = open.includes(titleOf(question));
  // An opened question draws its content in a later task.
  if (focused && hasFocus) setTimeout(refocus, 0, focused);
  scrollTo({ top: scrolled, behavior: "instant" });
}

for (const type of ["scroll", "input", "click", "focusin"]) addEventListener(type, tellView);
addEventListener("toggle", tellView, { capture: true });
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.view) showView(data.view, data.hasFocus);
  document.documentElement.style.colorScheme = data.theme;
});
