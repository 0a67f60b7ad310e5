// Seeded random queries over the tables of random.ts, with every step, function and aggregate of the algebra.
import { AGGREGATE_TABLE } from "../../src/plan/aggregates.ts";
import { FUNCTIONS } from "../../src/plan/functions.ts";
import { aggregate, call, column, type Query, scan, summaryOf, value } from "../../src/plan/tree.ts";
import { seededRandom } from "../../src/support/random.ts";
import { VALUES } from "./random.ts";

const ORDER = ["=", "!=", ">", ">=", "<", "<="];
const COLUMNS = { n: "number", x: "number", z: "number", lim: "number", tag: "text", day: "date" };
const ARITHMETIC = Object.keys(FUNCTIONS).filter((name) => FUNCTIONS[name].gives === "number" && name !== "convert");

/** `depth` is how far steps and inner values nest, and `formulaDepth` the formulas in a step. */
export function randomQueries(
  tables: string[],
  seed: number,
  { depth = 4, formulaDepth = 2, hasPositions = true } = {},
): () => Query {
  const random = seededRandom(seed);
  const { pick } = random;
  const chance = (share) => random.fraction() < share;
  const some = (most, make) => Array.from({ length: 1 + random.int(most) }, make);
  let names = 0;
  const fresh = () => `c${++names}`;
  const columnsOf = (rows, type) => Object.keys(rows.columns).filter((name) => rows.columns[name] === type);

  function expression(rows, type, left) {
    const own = columnsOf(rows, type);
    if (type === "truth") return condition(rows, left);
    if (own.length > 0 && (left <= 0 || chance(0.55))) return column(pick(own));
    if (type !== "number") {
      if (type === "date" && own.length > 0) return call(pick(["month", "day"]), column(pick(own)));
      return type === "text" && left > 0 ? call("if", condition(rows, 0), value("low"), value("high")) : undefined;
    }
    if (left <= 0) return value(pick([1, 2, 0.5]));
    if (chance(0.12)) return scalar("number", left - 1);
    if (chance(0.1)) return call("if", condition(rows, 0), expression(rows, type, left - 1), value(2));
    if (hasPositions && !rows.isGrouped && chance(0.1)) return { kind: "position" };
    const name = pick([...ARITHMETIC, "+", "-", "*", "/"]);
    const first = expression(rows, FUNCTIONS[name].takes[0], left - 1);
    if (!first) return value(1);
    if (name === "bin_edges") return call(name, first, value(0), value(1), value(2.5));
    const fixed = { round: [0, 1], bin: [0.5, 2], power: [2, -1, 0.5] }[name];
    if (name === "exp") return call(name, call("/", first, value(4096)));
    if (FUNCTIONS[name].takes.length === 1) return call(name, first);
    return call(
      name,
      first,
      fixed || chance(0.3) ? value(pick(fixed ?? [2, -1, 0, 0.25])) : expression(rows, type, left - 1),
    );
  }

  function condition(rows, left) {
    if (left > 0 && chance(0.3)) {
      const name = pick(["and", "or", "not"]);
      return call(name, ...(name === "not" ? [0] : [0, 1]).map(() => condition(rows, left - 1)));
    }
    if (left > 0 && chance(0.04)) return { kind: "exists", relation: relation(left - 1).relation };
    const name = pick(Object.keys(rows.columns));
    const [cell, type] = [column(name), rows.columns[name]];
    if (type === "truth") return cell;
    if (chance(0.12)) return call(pick(["missing", "present"]), cell);
    const other = left > 0 && chance(0.2) ? scalar(type, left - 1) : undefined;
    if (type === "text")
      return call(pick(["=", "!=", "!=", "contains"]), cell, other ?? value(pick([...VALUES.tag, "low"])));
    if (type === "date") return call(pick(ORDER), cell, other ?? value(pick([...VALUES.day, "2024", "2024-01"])));
    if (chance(0.05)) return call(pick(["=", "!="]), cell, value(pick(["<1", ">=2", "trace"])));
    const right = other ?? (chance(0.3) ? expression(rows, type, left - 1) : value(pick([-2, 0, 0.1, 1, 2, 2.5, 3])));
    return call(pick(ORDER), chance(0.3) ? expression(rows, type, left) : cell, right);
  }

  /** An aggregate, and its type. */
  function result(rows, left, wanted?) {
    for (;;) {
      const name = pick(Object.keys(AGGREGATE_TABLE));
      const { takes, gives } = AGGREGATE_TABLE[name];
      const kinds = { any: ["number", "number", "text", "date"], ordered: ["number", "number", "date"] };
      const types = takes.map((kind) => pick(kinds[kind] ?? [kind]));
      const of = types.map((type) =>
        type === "percent" ? value(pick([0, 25, 90, 100])) : expression(rows, type, left),
      );
      const type = gives ?? types[0];
      if (of.includes(undefined) || (wanted && wanted !== type)) continue;
      const node = name === "count" && chance(0.5) ? aggregate(name) : aggregate(name, ...of);
      const restricted = chance(0.15) ? { ...node, where: condition(rows, 0) } : node;
      if (type !== "number" || !chance(0.15)) return [restricted, type];
      return [call(pick(["-", "/"]), restricted, result(rows, 0, type)[0]), type];
    }
  }

  function scalar(type, left) {
    const rows = relation(left);
    const own = columnsOf(rows, type);
    if (own.length === 0 && type !== "number" && type !== "truth") return undefined;
    if (own.length === 0 || (type !== "text" && chance(0.8)))
      return summaryOf(rows.relation, "v", result(rows, Math.min(formulaDepth, left - 1), type)[0]);
    const input = chance(0.8)
      ? { kind: "top", input: rows.relation, keys: orderings(rows, 2), count: 1 }
      : rows.relation;
    return { kind: "scalar", relation: { kind: "project", input, columns: [{ name: "v", value: column(pick(own)) }] } };
  }

  function orderings(rows, count, types = ["number", "number", "date"]) {
    const by = () => expression(rows, pick(types), 1) ?? value(1);
    return Array.from({ length: count }, () => ({ by: by(), order: pick(["highest", "lowest"]) }));
  }

  function made(rows, most, left) {
    return some(most, () => {
      const type = pick(["number", "number", "text", "date", "truth"]);
      const found = expression(rows, type, left);
      return found
        ? [{ name: fresh(), value: found }, type]
        : [{ name: fresh(), value: expression(rows, "number", 0) }, "number"];
    });
  }

  function relation(left) {
    if (left <= 0 || chance(0.15)) return { relation: scan(pick(tables)), columns: COLUMNS, width: 1 };
    const rows = relation(left - 1);
    const step = (fields, changes = {}) => ({ ...rows, relation: { input: rows.relation, ...fields }, ...changes });
    const typesOf = (items) => Object.fromEntries(items.map(([{ name }, type]) => [name, type]));
    const named = (items) => items.map(([item]) => item);
    const kind = pick([
      "filter",
      "filter",
      "filter",
      "project",
      "aggregate",
      "aggregate",
      "sort",
      "top",
      "top",
      "pareto",
      "join",
      "join",
    ]);
    const inner = Math.min(formulaDepth, left - 1);
    if (kind === "filter") return step({ kind, where: condition(rows, inner) });
    if (kind === "sort") return step({ kind, keys: orderings(rows, 1 + random.int(2), ["number", "date", "text"]) });
    if (kind === "pareto") return step({ kind, keys: orderings(rows, 2 + random.int(2)) });
    if (kind === "top") {
      const per = chance(0.3) ? named(made(rows, 2, 0)).map((item) => item.value) : undefined;
      return step({
        kind,
        keys: orderings(rows, pick([1, 1, 2])),
        count: pick([1, 1, 2, 5]),
        from: pick([1, 1, 1, 2, 3]),
        per,
      });
    }
    if (kind === "project") {
      const items = made(rows, 3, inner);
      if (chance(0.5))
        return step(
          { kind, columns: named(items), keepsOthers: true },
          { columns: { ...rows.columns, ...typesOf(items) } },
        );
      const distinct = chance(0.5);
      return step(
        { kind, columns: named(items), distinct },
        { columns: typesOf(items), ...(distinct && { isGrouped: true, width: 1 }) },
      );
    }
    if (kind === "aggregate") {
      const keys = chance(0.85) ? made(rows, 2, 1) : [];
      const results = some(3, () => result(rows, inner)).map(([value, type]) => [{ name: fresh(), value }, type]);
      const columns = typesOf([...keys, ...results]);
      return step({ kind, keys: named(keys), results: named(results) }, { columns, isGrouped: true, width: 1 });
    }
    const other = relation(left - 2);
    const on = some(2, () => pick(["number", "text", "text", "date"])).flatMap((type) => {
      const [own, theirs] = [columnsOf(rows, type), columnsOf(other, type)];
      return own.length > 0 && theirs.length > 0 ? [{ column: pick(own), equals: pick(theirs) }] : [];
    });
    if (on.length === 0) return rows;
    const [as, width] = [fresh(), rows.width + other.width];
    if (width > 3 || chance(0.35)) return step({ kind, other: other.relation, on, type: pick(["semi", "anti"]) });
    const theirs = Object.entries(other.columns).map(([name, type]) => [`${as}.${name}`, type]);
    return step(
      { kind, other: other.relation, on, type: "inner", as },
      { columns: { ...rows.columns, ...Object.fromEntries(theirs) }, width },
    );
  }

  return () => {
    if (chance(0.6)) return { kind: "rows", relation: relation(depth).relation };
    const number = () => scalar("number", depth - 1);
    if (chance(0.5))
      return {
        kind: "number",
        value: chance(0.7) ? number() : call(pick(["-", "/", "percent_change"]), number(), number()),
      };
    const claim = pick([
      () => scalar("truth", depth - 1),
      () => ({ kind: "exists", relation: relation(depth - 1).relation }),
      () => call(pick(ORDER), number(), chance(0.5) ? number() : value(2)),
    ])();
    return { kind: "truth", value: chance(0.2) ? call("not", claim) : claim };
  };
}
