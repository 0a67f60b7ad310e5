// Whether an answer is the expected one, by the rules of the checks that the reader is fitted on.
const SPARE_COLUMNS = 2;
const MISSING = new Set(["", "nan", "NaN", "n.a.", "na", "-"]);

function cellOf(value) {
  const text = value === null ? "" : String(value).normalize("NFC").split(/\s+/).join(" ").trim();
  if (MISSING.has(text)) return null;
  return /^0\d/.test(text) || Number.isNaN(Number(text)) ? text.replace(/[ T]00:00:00$/, "") : Number(text);
}

const same = (a, b) =>
  typeof a === "number" && typeof b === "number"
    ? Math.abs(a - b) <= 1e-6 * Math.max(Math.abs(a), Math.abs(b), 1e-9)
    : a === b;
const distinct = (rows) => [
  ...new Map(rows.filter((row) => row.some((cell) => cell !== null)).map((row) => [JSON.stringify(row), row])).values(),
];

function* picks(width, count, taken = []) {
  if (taken.length === count) yield taken;
  else for (let at = 0; at < width; at++) if (!taken.includes(at)) yield* picks(width, count, [...taken, at]);
}

function holdsRows(expected, answer, isOrdered) {
  const wanted = distinct(expected.map((row) => row.map(cellOf)));
  const rows = Array.isArray(answer) ? answer.map(Object.values) : typeof answer === "number" ? [[answer]] : [];
  const [width, asked] = [rows[0]?.length ?? 0, wanted[0]?.length ?? 0];
  if (width < asked || width > asked + SPARE_COLUMNS || width > 7 || rows.length < wanted.length) return false;
  const equal = (a, b) => a.every((cell, at) => same(cell, b[at]));
  for (const pick of picks(width, asked)) {
    const rowAt = (row) => pick.map((at) => cellOf(row[at]));
    const first = rowAt(rows[0]);
    if (first.some((cell) => cell !== null) && !wanted.some((row) => equal(row, first))) continue;
    const got = distinct(rows.map(rowAt));
    const isSame = isOrdered
      ? got.length === wanted.length && got.every((row, at) => equal(row, wanted[at]))
      : got.every((row) => wanted.some((one) => equal(one, row))) &&
        wanted.every((one) => got.some((row) => equal(one, row)));
    if (isSame) return true;
  }
  return false;
}

/** An item of a WikiTableQuestions answer, without case, accents, notes or units. */
function itemOf(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const text = String(value)
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[‐-—−]/g, "-")
    .replace(/(?<=.)(\[[^\]]*\]|[•♦†‡*#+]| \([^)]*\))+$/, "")
    .replace(/^["“”]|["“”]$|\.$/g, "");
  const [, number] = /^[$£€]?(-?\d[\d,]*\.?\d*)(?:%| [a-z]+)?$/.exec(text) ?? [];
  if (number) return Number(number.replaceAll(",", ""));
  const isDate = /^([a-z]+ \d\d?,|\d\d? [a-z]+) \d{4}$/.test(text) && !Number.isNaN(Date.parse(text));
  return isDate ? new Date(`${text} UTC`).toISOString().slice(0, 10) : ({ true: "yes", false: "no" }[text] ?? text);
}

function holdsItems(items, answer) {
  const wanted = [...new Set(items.map(itemOf))];
  const columns = Array.isArray(answer)
    ? Object.keys(answer[0] ?? {}).map((name) => answer.map((row) => row[name]))
    : [[answer]];
  return (
    columns.length <= 1 + SPARE_COLUMNS &&
    columns.some((cells) => {
      const got = [...new Set(cells)].filter((cell) => cell !== null);
      const found = got.length > 3 * wanted.length ? [] : [...new Set(got.map(itemOf))];
      return found.length === wanted.length && wanted.every((item) => found.some((one) => same(item, one)));
    })
  );
}

/** Several numbers are no answer where one statistic was asked for. */
function hedges({ kind, expect }, answer) {
  const numbersIn = (row) => Object.values(row).filter((cell) => typeof cellOf(cell) === "number").length;
  const isOne = /^(numerical_calculation|aggregate)$/.test(kind) && "number" in expect;
  return isOne && Array.isArray(answer) && answer.some((row) => numbersIn(row) > 1);
}

export function isExpected(check, answer) {
  const { expect } = check;
  if (answer === null || answer === undefined || expect.refuse || hedges(check, answer)) return false;
  if (expect.items) return holdsItems(expect.items, answer);
  if ("boolean" in expect) return answer === expect.boolean;
  return holdsRows(expect.rows ?? [[expect.number]], answer, expect.ordered);
}

/** No rows, or only empty ones, is no answer. */
export function isAnswer(answer) {
  if (answer === null || answer === undefined) return false;
  return !Array.isArray(answer) || answer.some((row) => Object.values(row).some((cell) => cell !== null));
}
