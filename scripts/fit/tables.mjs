// A catalog's tables in memory, so that a million readings can be answered with the plain evaluator.
import { findValues, labelsIn } from "../../dist/engine/find-values.js";
import { runPlan } from "../../dist/engine/run-plan.js";
import { tablesOf } from "../../dist/plan/folds.js";
import { evaluateQuery } from "../../dist/plan/plain/evaluate.js";

const MOST_ROWS = 2000;

export class Tables {
  #rows = new Map();
  #shelves = new Map();
  #sources = new Map();

  constructor(catalog) {
    this.catalog = catalog;
    this.byName = new Map(catalog.tables.map((table) => [table.name, table]));
  }

  /** Gives a table a second name that says nothing of it. */
  renamed(name) {
    const other = `t${[...this.byName.keys()].indexOf(name)}`;
    if (!this.byName.has(other)) this.byName.set(other, { ...this.byName.get(name), name: other, annotation: {} });
    this.#sources.set(other, name);
    return other;
  }

  /** What the reader may search: every table, or one, perhaps with a column taken away. */
  shelf(name, without) {
    const key = `${name} ${without}`;
    if (this.#shelves.has(key)) return this.#shelves.get(key);
    const whole = name === undefined ? this.catalog.tables : [this.byName.get(name)];
    const stored = (table) => this.byName.get(this.#sources.get(table.name) ?? table.name);
    const shown = (hits) => hits.flatMap((hit) => (hit.column === without ? [] : { ...hit, table: name ?? hit.table }));
    const shelf = {
      tables: without
        ? whole.map((table) => ({ ...table, columns: table.columns.filter(({ name }) => name !== without) }))
        : whole,
      find: async (probes) => (await findValues(this.catalog, probes, name ? whole.map(stored) : whole)).map(shown),
      labelsIn: async (table) => shown(await labelsIn(this.catalog, stored(table))),
    };
    this.#shelves.set(key, shelf);
    return shelf;
  }

  /** Undefined where the query cannot be run. */
  async answer(query, cache) {
    for (const name of tablesOf(query)) {
      const table = this.byName.get(name);
      if (!table.data) return undefined;
      if (this.#rows.has(name)) continue;
      const select = table.columns.map((column) => column.name);
      const plan = { table: this.#sources.get(name) ?? name, tool: "data_filtering", select };
      const { answer } = await runPlan(this.catalog, plan, { limit: table.rows, evidenceRows: 0 });
      this.#rows.set(name, { ...table, rows: (answer ?? []).map((row) => select.map((column) => row[column])) });
    }
    try {
      return evaluateQuery(query, { table: (name) => this.#rows.get(name) }, { cache, limit: MOST_ROWS }).answer;
    } catch (error) {
      if (error.name !== "CatatqaError") throw error;
      return undefined;
    }
  }
}
