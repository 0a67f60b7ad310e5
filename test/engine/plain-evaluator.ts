// The meaning of a plan, row by row and with no SQL, for the tables of random.ts. It shares no code with the engine.

const COMPARE = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
};

const isLimit = (cell) => typeof cell === "string" && /^[<>]/.test(cell);
const boundOf = (limit) => Number(limit.replace(/^[<>]=?/, ""));
const rounded = (number) => (number === null ? null : Number(number.toFixed(9)));
const distinct = (rows) => [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A row's cell. Zero is missing in column z. */
const cellOf = (row, name) => (name.endsWith("z") && row[name] === 0 ? null : row[name]);

/** Values that stand for all that a cell could be, when it is held against `other`. */
function possible(cell, other) {
  if (cell === null) return [];
  if (!isLimit(cell)) return [cell];
  const [sign, bound] = [/^[<>]=?/.exec(cell)[0], boundOf(cell)];
  return [-1e9, bound - 1e-6, bound, bound + 1e-6, other, 1e9].filter((value) => COMPARE[sign](value, bound));
}

/** True or false where the cells settle a condition on one column, and undefined where they do not. */
function verdict(row, { column, op, value, other }) {
  const cell = cellOf(row, column);
  if (op === "missing" || op === "present") return (cell === null) === (op === "missing");
  if (other) {
    const cells = [cell, cellOf(row, other)];
    return cells.every((one) => typeof one === "number") ? COMPARE[op](...cells) : undefined;
  }
  if (row[column] === 0 && value === 0 && cell === null) return { "=": true, "!=": false }[op];
  const shown = column.endsWith("day") && cell !== null ? cell.slice(0, value.length) : cell;
  const outcomes = new Set(possible(shown, value).map((one) => COMPARE[op](one, value)));
  return outcomes.size === 1 ? [...outcomes][0] : undefined;
}

function meets(row, condition) {
  if (condition.not) return !meets(row, condition.not);
  if (condition.any) return condition.any.some((part) => meets(row, part));
  if (condition.all) return condition.all.every((part) => meets(row, part));
  return verdict(row, condition) === true;
}

function rowsOf(tables, { table, join }) {
  const read = (name, prefix) =>
    tables[name].rows.map((cells) =>
      Object.fromEntries(Object.keys(tables[name].columns).map((column, at) => [prefix + column, cells[at]])),
    );
  if (!join) return read(table, "");
  return read(table, "").flatMap((row) =>
    read(join.table, `${join.table}.`)
      .filter(
        (other) => cellOf(row, join.column) !== null && row[join.column] === other[`${join.table}.${join.equals}`],
      )
      .map((other) => ({ ...row, ...other })),
  );
}

function best(items, cellIn, { order, top }) {
  const keyOf = (item) => {
    const cell = cellIn(item);
    return !isLimit(cell) ? cell : cell.startsWith(order === "highest" ? ">" : "<") ? boundOf(cell) : null;
  };
  const beats = COMPARE[order === "highest" ? ">" : "<"];
  const ranked = items.filter((item) => keyOf(item) !== null);
  return ranked.filter((item) => ranked.filter((other) => beats(keyOf(other), keyOf(item))).length < top);
}

function aggregated(aggregate, cells) {
  const numbers = cells.filter((cell) => typeof cell === "number").sort((a, b) => a - b);
  const n = numbers.length;
  if (aggregate === "count") return cells.filter((cell) => cell !== null).length;
  if (aggregate === "count_distinct") return new Set(numbers).size;
  if (n < (aggregate === "stddev" ? 2 : 1)) return null;
  const avg = sum(numbers) / n;
  const median = (numbers[Math.floor((n - 1) / 2)] + numbers[Math.floor(n / 2)]) / 2;
  const stddev = Math.sqrt(sum(numbers.map((number) => (number - avg) ** 2)) / (n - 1));
  return { avg, median, stddev, sum: sum(numbers), min: numbers[0], max: numbers[n - 1] }[aggregate];
}

function calculation(rows, { aggregate, column, groupBy, rank }) {
  const cellsIn = (some) => some.map((row) => cellOf(row, column));
  if (!groupBy) {
    const order = { min: "lowest", max: "highest" }[aggregate];
    const limits = order ? best(cellsIn(rows), (cell) => cell, { order, top: 1 }).filter(isLimit) : [];
    return limits.length > 0 ? distinct(limits.map((limit) => [limit])) : aggregated(aggregate, cellsIn(rows));
  }
  const keyOf = (row) => groupBy.map((name) => cellOf(row, name));
  const groups = distinct(rows.map(keyOf))
    .filter((key) => !key.includes(null))
    .map((key) => {
      const cells = cellsIn(rows.filter((row) => JSON.stringify(keyOf(row)) === JSON.stringify(key)));
      const n = ["avg", "median", "stddev"].includes(aggregate)
        ? [cells.filter((cell) => typeof cell === "number").length]
        : [];
      return [...key, aggregated(aggregate, cells), ...n];
    });
  return rank ? best(groups, (group) => rounded(group[groupBy.length]), rank) : groups;
}

function comparison(sides, { column, op, aggregate }) {
  // The engine takes a limit to reach its bound, which can only leave more comparisons open.
  const reach = (cell) => (isLimit(cell) ? [boundOf(cell), cell.startsWith("<") ? -1e9 : 1e9] : (cell ?? []));
  const [left, right] = sides.map((rows) => {
    const cells = rows.map((row) => cellOf(row, column));
    return (aggregate ? [rounded(aggregated(aggregate, cells))] : cells).flatMap(reach);
  });
  const signs = new Set(left.flatMap((a) => right.map((b) => Math.sign(a - b))));
  // Sides that overlap might also be equal.
  if (signs.has(1) && signs.has(-1)) signs.add(0);
  const outcomes = new Set([...signs].map((sign) => COMPARE[op](sign, 0)));
  return outcomes.size === 1 ? [...outcomes][0] : null;
}

export function evaluate(tables, plan) {
  const all = rowsOf(tables, plan);
  const rows = all.filter((row) => meets(row, { all: plan.conditions }));
  const matched = rows.length;
  const { claim, rank } = plan;
  if (plan.tool === "calculate_data") return { matched, answer: calculation(rows, plan) };
  if (plan.select) {
    const kept = rank ? best(rows, (row) => cellOf(row, rank.column), rank) : rows;
    const cells = kept.map((row) => plan.select.map((name) => cellOf(row, name)));
    return {
      matched,
      answer: plan.distinct ? distinct(cells).filter((row) => row.some((cell) => cell !== null)) : cells,
    };
  }
  if (claim?.kind === "compare") {
    const others = all.filter((row) => meets(row, { all: claim.against }));
    return { matched: new Set([...rows, ...others]).size, answer: comparison([rows, others], claim) };
  }
  if (claim?.kind === "every") {
    const fails = rows.some((row) => claim.conditions.some((condition) => verdict(row, condition) === false));
    const isOpen = (row) =>
      claim.conditions.some((one) => !meets(row, one) && (isLimit(row[one.column]) || isLimit(row[one.other])));
    const holds = rows.some((row) => meets(row, { all: claim.conditions })) && !rows.some(isOpen);
    return { matched, answer: fails ? false : holds || null };
  }
  return { matched, answer: claim ? matched === 0 : matched > 0 };
}
