import fc from "fast-check";
import type { TestTable, TestTables } from "./tables.ts";

// Few values, so that rows often tie, repeat and sit exactly on a bound.
export const VALUES = {
  n: [-2, 0, 1, 2, 3, 7],
  x: [-1.5, 0, 0.25, 0.1, 2, 2.5, 1000.125],
  z: [0, 1, 2.5, 4],
  lim: [0.5, 1, 2, 3, "<1", "<=1", ">2", ">=2", "<3", "n.d."],
  tag: ["Co", "CO", "Pt", "NO", "a'b"],
  day: ["2023-12-31", "2024-01-01", "2024-01-31", "2024-02-01"],
};
const TYPES = { id: "varchar", n: "integer", x: "double", z: "double", lim: "varchar", tag: "varchar", day: "date" };
const NUMBERS = ["n", "x", "z", "lim"];
const ORDER = ["=", "!=", ">", ">=", "<", "<="];

const oneOf = (items) => fc.constantFrom(...items);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });

const table: fc.Arbitrary<TestTable> = fc
  .array(fc.tuple(...Object.values(VALUES).map((values) => oneOf([...values, null]))), { maxLength: 25, size: "max" })
  .map((rows) => ({
    columns: TYPES,
    // One full row settles each column's type.
    rows: [Object.values(VALUES).map(([first]) => first), ...rows].map((row, at) => [`r${at}`, ...row]),
    annotations: { z: { missing: ["0"] } },
  }));

export function randomTables(count: number, seed: number): TestTables {
  return Object.fromEntries(
    fc.sample(table, { numRuns: count, seed, unbiased: true }).map((one, at) => [`random${at}`, one]),
  );
}

export function randomPlans(tables: TestTables) {
  const name = oneOf(Object.keys(tables));
  const join = fc.record({ table: name, key: oneOf(["tag", "n", "z", "day"]) });
  return fc.tuple(name, fc.oneof(fc.constant(undefined), fc.constant(undefined), join)).chain(([table, join]) => {
    const common = { table, join: join && { table: join.table, column: join.key, equals: join.key } };
    return plansOver(join ? ["", `${join.table}.`] : [""]).map((plan) => ({ ...common, ...plan }));
  });
}

function plansOver(prefixes: string[]) {
  const column = (names) => fc.tuple(oneOf(prefixes), oneOf(names)).map((parts) => parts.join(""));
  const columns = (most) => fc.uniqueArray(column(Object.keys(VALUES)), { minLength: 1, maxLength: most });
  const op = oneOf(ORDER);
  const leaf = fc.oneof(
    { weight: 4, arbitrary: fc.record({ column: column(NUMBERS), op, value: oneOf([-2, 0, 0.1, 1, 2, 2.5, 3]) }) },
    fc.record({ column: column(["tag"]), op: oneOf(["=", "!="]), value: oneOf([...VALUES.tag, "Au"]) }),
    fc.record({ column: column(["day"]), op, value: oneOf([...VALUES.day, "2024", "2024-01"]) }),
    fc.record({ column: column(Object.keys(VALUES)), op: oneOf(["missing", "present"]) }),
    fc.record({ column: column(NUMBERS), op, other: column(NUMBERS) }),
  );
  const nested = (part) => {
    const parts = fc.array(part, { minLength: 1, maxLength: 3 });
    return fc.oneof(
      { weight: 5, arbitrary: leaf },
      fc.record({ not: part }),
      fc.record({ any: parts }),
      fc.record({ all: parts }),
    );
  };
  const conditions = fc.array(nested(nested(leaf)), { maxLength: 2 });
  const rank = { order: oneOf(["highest", "lowest"]), top: oneOf([1, 2, 5]) };
  const plan = (tool, fields) =>
    fc.record({ tool: fc.constant(tool), conditions, ...fields }, { noNullPrototype: true });
  const aggregate = oneOf(["avg", "median", "sum", "min", "max", "count", "count_distinct", "stddev"]);
  const claim = fc.oneof(
    fc.constantFrom(undefined, { kind: "none" }),
    fc.record({ kind: fc.constant("every"), conditions: fc.array(leaf, { minLength: 1, maxLength: 2 }) }),
    fc.record({
      kind: fc.constant("compare"),
      column: column(NUMBERS),
      op,
      against: conditions,
      aggregate: maybe(oneOf(["avg", "median", "sum", "min", "max"])),
    }),
  );
  return fc.oneof(
    plan("data_filtering", {
      select: columns(3),
      distinct: fc.boolean(),
      rank: maybe(fc.record({ column: column([...NUMBERS, "day"]), ...rank })),
    }),
    plan("calculate_data", { aggregate, column: column(NUMBERS) }),
    plan("calculate_data", { aggregate, column: column(NUMBERS), groupBy: columns(2), rank: maybe(fc.record(rank)) }),
    plan("making_judge", { claim }),
  );
}
