// Added to a report that the workbench shows. The workbench cannot see into the report's origin, so this tells it what
// the reader is looking at, and puts that back into the next drawing of a live report.
const controls = () => [...document.querySelectorAll("#filters :is(input, select)")];
const questions = () => [...document.querySelectorAll("details.question")];
const titleOf = (question) => question.querySelector(".text").textContent;
const firstShown = () => Number.parseInt(document.getElementById("count")?.textContent.replaceAll(",", ""), 10);

function tellView() {
  const view = {
    scrolled: scrollY,
    filters: Object.fromEntries(controls().map(({ id, value }) => [id, value])),
    first: firstShown(),
    open: questions().flatMap((question) => (question.open ? titleOf(question) : [])),
    focused: document.hasFocus() ? document.activeElement.id : "",
  };
  parent.postMessage({ view }, "*");
}

function showView({ scrolled, filters, first, open, focused }) {
  for (const control of controls()) control.value = filters[control.id] ?? "";
  document.getElementById("filters")?.dispatchEvent(new Event("input"));
  const next = document.getElementById("next");
  while (firstShown() < first && !next.disabled) next.click();
  for (const question of questions()) question.open = open.includes(titleOf(question));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  scrollTo({ top: scrolled, behavior: "instant" });
}

for (const type of ["scroll", "input", "click", "focusin"]) addEventListener(type, tellView);
addEventListener("toggle", tellView, { capture: true });
addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.view) showView(data.view);
  document.documentElement.style.colorScheme = data.theme;
});
