// Questions whose answer is a cell, or a few rows or groups.
import { type Composer, need } from "../composer.ts";
import { type Draft, type Filter, hasNoTies, hasRows, literal, named, slot } from "../draft.ts";
import { boundFilter, equalFilter, namedRow, roundValue, someFilters } from "../filters.ts";
import type { Variable } from "../subject.ts";
import { kindsOf, someAverage, statisticOf } from "./figures.ts";

const NUMBER_WORDS = ["", "", "two", "three", "four", "five"];
const BEST_WHEN_LOW = /energy|enthalpy|hull|cost|price|loss|overpotential|error|deactivation|coke|density/i;

export function someEnd(composer: Composer, outcome: Variable): "highest" | "lowest" {
  return composer.chance(BEST_WHEN_LOW.test(composer.say(outcome)) ? 0.4 : 0.85) ? "highest" : "lowest";
}

/** The column that names rows, and what an answer is to give of it. */
function namingOf(composer: Composer): [variable: Variable, what: string] {
  const naming = composer.choose([need(composer.subject.naming)]);
  return [
    naming,
    { formula: "formula", element_symbol: "symbol" }[naming.column.annotation.holds as string] ??
      (/\b(id|identifier|key)\b/i.test(composer.say(naming)) ? "ID" : composer.say(naming)),
  ];
}

export function askCell(composer: Composer, wanted: string, row: string): string {
  return composer.anyOf(
    `what is the ${wanted} of ${row}?`,
    `which value is reported for the ${wanted} of ${row}?`,
    `look up the ${wanted} for ${row}.`,
    `for ${row}, what is the ${wanted}?`,
  );
}

export function lookup(composer: Composer): Draft {
  const outcome = composer.outcome();
  const { naming, categories, settings } = composer.subject;
  const row = naming && namedRow(composer);
  const filters: Filter[] = row ? [row] : [];
  while (!row && composer.rows.length > 1) {
    need(filters.length < 3);
    const filter = equalFilter(
      composer,
      composer.choose(filters.length === 0 && categories.length > 0 ? categories : [...categories, ...settings]),
    );
    composer.keep(filter.holds);
    filters.push(filter);
  }
  // Settings alone do not say what was studied.
  need(row || (filters.length > 1 && categories.length > 0) || categories.length + settings.length < 3);
  composer.takes("lookup");
  const [value, unit] = composer.inSomeUnit(outcome);
  return {
    text: askCell(composer, composer.say(outcome) + unit, row?.words ?? `the ${composer.scope(filters, composer.one)}`),
    filters,
    plan: (steps) => ({ steps, value }),
    accepts: (_, matched) => matched === 1,
  };
}

export function best(composer: Composer): Draft {
  const outcome = composer.outcome();
  const { naming, categories, settings } = composer.subject;
  const [asked, what] = naming ? namingOf(composer) : [composer.choose([...categories, ...settings])];
  const filters = someFilters(composer, composer.anyOf(0, 1, 1, 2));
  const [order, from] = [someEnd(composer, outcome), composer.anyOf(1, 1, 1, 2)];
  const record = statisticOf(`${from > 1 ? "second " : ""}${order}`, composer.say(outcome));
  composer.takes("rank");
  const question = what
    ? `which ${composer.which(filters)} ${composer.anyOf("has", "shows")} ${record}?${asked.role === "id" || !composer.subject.isThing ? ` Give its ${what}.` : ""}`
    : composer.anyOf(
        `what was the ${composer.say(asked)} in the ${composer.one} with ${record}?`,
        `which ${composer.say(asked)} was used in the ${composer.one} with ${record}?`,
      );
  return {
    text: composer.among(filters, question),
    filters,
    plan: (steps) => ({
      steps: [
        ...steps,
        { top: 1, ...(from > 1 && { from }), by: [{ column: outcome.name, order }] },
        { select: [asked.name] },
      ],
    }),
    accepts: hasRows(1),
  };
}

export function bestFew(composer: Composer): Draft {
  const outcome = composer.outcome();
  const [naming, what] = namingOf(composer);
  const top = composer.anyOf(3, 3, 4, 5);
  const filters = someFilters(composer, composer.anyOf(0, 1, 1, 2), top + 2);
  const order = someEnd(composer, outcome);
  composer.takes("rank");
  const few = `${slot(NUMBER_WORDS[top] ?? top)}${filters.length > 0 ? "" : ` ${composer.many}`}`;
  const record = statisticOf(order, composer.say(outcome));
  return {
    text: composer.among(
      filters,
      `${composer.anyOf(`which ${few} have ${record}?`, `rank the ${few} with ${record}.`)} Give each ${what} with its value, ${order} first.`,
    ),
    filters,
    plan: (steps) => ({
      steps: [...steps, { top, by: [{ column: outcome.name, order }] }, { select: [naming.name, outcome.name] }],
    }),
    accepts: (answer) => hasRows(top)(answer) && hasNoTies(answer),
  };
}

export function screening(composer: Composer): Draft {
  const { naming, categories } = composer.subject;
  const [asked, what] = naming ? namingOf(composer) : [composer.choose(categories)];
  const given = someFilters(composer, composer.anyOf(1, 1, 2), 3);
  const filters = [...given, boundFilter(composer, composer.outcome())];
  composer.takes("distinct");
  return {
    text: what
      ? `${composer.anyOf("list", "find", "name")} ${composer.anyOf("all", "the")} ${composer.scope(filters)}${asked.role === "id" || !composer.subject.isThing ? `, by ${what}` : ""}.`
      : composer.among(filters, `which ${kindsOf(composer.say(asked))} occur? List each once.`),
    filters,
    plan: (steps) => ({ steps: [...steps, { select: [asked.name], distinct: true }] }),
    accepts: hasRows(2, 10),
  };
}

/** A column to group by, none of whose values could be taken for another or for a missing one. */
function groupingOf(composer: Composer, most: number): Variable {
  const { categories, settings } = composer.subject;
  const levels = settings.filter(
    ({ rowsWith, unit }) => rowsWith.size <= 8 && !rowsWith.has(0) && (unit || categories.length === 0),
  );
  return composer.choose(
    [...categories, ...levels].filter(
      ({ quotable, rowsWith }) => quotable.length === rowsWith.size && quotable.length <= most,
    ),
  );
}

export function bestGroup(composer: Composer): Draft {
  const outcome = composer.outcome();
  const group = groupingOf(composer, 100);
  const filters = someFilters(composer, composer.anyOf(0, 1), 6);
  const [average, word] = someAverage(composer);
  const [order, fewest] = [someEnd(composer, outcome), composer.rows.length > 100 ? composer.anyOf(0, 5, 10) : 0];
  need(new Set(composer.rows.map((row) => group.cells[row])).size > 2);
  composer.takes("group", "rank", ...(fewest ? (["group_filter"] as const) : []));
  const column = named(outcome.name);
  const enough = fewest ? ` Consider only those with at least ${slot(fewest)} reported values.` : "";
  return {
    text: composer.among(
      filters,
      `which ${composer.say(group)} ${composer.anyOf("gives", "is associated with")} the ${order} ${statisticOf(word, composer.say(outcome)).slice(4)}?${enough}`,
    ),
    filters,
    plan: (steps) => ({
      steps: [
        ...steps,
        { summarize: { average: `${average}(${column})`, reported: `count(${column})` }, by: [group.name] },
        ...(fewest ? [{ filter: `reported >= ${fewest}` }] : []),
        { top: 1, by: [{ column: "average", order }] },
        { select: [group.name] },
      ],
    }),
    accepts: hasRows(1),
  };
}

export function byGroup(composer: Composer): Draft {
  const outcome = composer.outcome();
  const group = groupingOf(composer, 10);
  const filters = someFilters(composer, composer.anyOf(0, 1), 5);
  const [name, word] = composer.chance(0.7) ? someAverage(composer) : ["max", "highest"];
  composer.takes("group", "aggregate");
  const figure = statisticOf(word, composer.say(outcome));
  return {
    text: composer.among(
      filters,
      composer.anyOf(
        `give ${figure} for each ${composer.say(group)}.`,
        `how does ${figure} vary with the ${composer.say(group)}? Give each with its value.`,
      ),
    ),
    filters,
    plan: (steps) => ({
      steps: [...steps, { summarize: { [word]: `${name}(${named(outcome.name)})` }, by: [group.name] }],
    }),
    accepts: hasRows(2, 6),
  };
}

export function bestOfEach(composer: Composer): Draft {
  const outcome = composer.outcome();
  const [naming, what] = namingOf(composer);
  const group = groupingOf(composer, 7);
  const order = someEnd(composer, outcome);
  composer.takes("group", "rank");
  return {
    text: `for each ${composer.say(group)}, which ${composer.one} has ${statisticOf(order, composer.say(outcome))}? Give the ${composer.say(group)} and the ${what}.`,
    filters: [],
    plan: () => ({
      steps: [
        { filter: `${named(group.name)} is present` },
        { top: 1, by: [{ column: outcome.name, order }], per: [group.name] },
        { select: [group.name, naming.name] },
      ],
    }),
    accepts: (answer) => hasRows(2, 7)(answer) && hasNoTies(answer),
  };
}

export function bestWindow(composer: Composer): Draft {
  const outcome = composer.outcome();
  const setting = composer.choose(composer.subject.settings.filter(({ rowsWith, unit }) => rowsWith.size > 10 && unit));
  const filters = someFilters(composer, composer.anyOf(0, 1), 20);
  const width = Number(roundValue(composer, setting, 0.9)[0]) - Number(roundValue(composer, setting, 0.1)[0]);
  // Whole steps have exact edges.
  const step = need([500, 100, 50, 10, 5, 1].find((one) => one <= width / 3));
  const [average, word] = someAverage(composer);
  composer.takes("bins", "group", "rank");
  const bins = `bin the ${composer.say(setting)} in steps of ${composer.quote(setting, step)} from zero, each bin including its lower edge.`;
  return {
    text: composer.among(
      filters,
      `${bins} At what value does the bin with the highest ${statisticOf(word, composer.say(outcome)).slice(4)} start?`,
    ),
    filters,
    plan: (steps) => ({
      steps: [
        ...steps,
        {
          summarize: { average: `${average}(${named(outcome.name)})` },
          by: [{ start: `bin(${named(setting.name)}, ${literal(step)})` }],
        },
        { top: 1, by: [{ column: "average", order: "highest" }] },
        { select: ["start"] },
      ],
    }),
    accepts: hasRows(1),
  };
}

export function tradeOff(composer: Composer): Draft {
  const pair = [composer.outcome(), composer.outcome()];
  const [naming, what] = namingOf(composer);
  const filters = someFilters(composer, composer.anyOf(0, 1), 6);
  const pareto = pair.map((one) => ({
    column: one.name,
    order: BEST_WHEN_LOW.test(composer.say(one)) ? ("lowest" as const) : ("highest" as const),
  }));
  const aims = pair.map((one, at) => `${pareto[at]?.order === "lowest" ? "low" : "high"} ${composer.say(one)}`);
  composer.takes("pareto");
  return {
    text: composer.among(
      filters,
      `which ${filters.length > 0 ? "ones" : composer.many} lie on the Pareto front for ${aims.join(" and ")}? Give the ${what} of each.`,
    ),
    filters,
    plan: (steps) => ({ steps: [...steps, { pareto }, { select: [naming.name] }] }),
    accepts: (answer) => hasRows(2, 8)(answer) && hasNoTies(answer),
  };
}
