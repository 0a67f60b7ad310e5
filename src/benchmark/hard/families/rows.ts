// Questions whose answer is a cell, or a few rows.
import { degreesOf, endOf, target } from "../bounds.ts";
import { type Composer, need } from "../composer.ts";
import { type Draft, type Filter, hasNoTies, hasRows, named, narrowingBy, slot } from "../draft.ts";
import { equalFilter, hasLevels, namedRow, someFilters } from "../filters.ts";
import { needRecord } from "../foresight.ts";
import type { Variable } from "../variables.ts";
import { kindsOf, recordHeldIn, recordOf, secondAim } from "./figures.ts";

/** The column that names rows, and a request for it where the question leaves open how to name one. */
export function namingOf(composer: Composer, whose = "its"): [variable: Variable, remark: string | undefined] {
  const naming = composer.choose([need(composer.subject.naming)]);
  const what = /\b(number|no)\b/i.test(naming.label) ? "number" : "ID";
  return [naming, naming.role === "id" ? `Give ${whose} ${what}${whose === "its" ? "" : "s"}.` : undefined];
}

export function askCell(composer: Composer, wanted: string, row: string): string {
  return composer.anyOf(`what is the ${wanted} of ${row}?`, `what ${wanted} is reported for ${row}?`);
}

export function lookup(composer: Composer): Draft {
  const outcome = composer.outcome();
  const { naming, studied, settings, categories } = composer.subject;
  // A row is asked for by what was studied. Its conditions only tell it from others of the same.
  // Nobody has a number or a code in mind.
  need(!naming || (naming.role !== "id" && (naming.column.annotation.holds ?? !/\d$/.test(`${naming.cells[0]}`))));
  const row = naming && namedRow(composer);
  const filters: Filter[] = [row ?? equalFilter(composer, composer.choose([need(studied)]))];
  for (composer.keep(need(filters[0]).holds); composer.rows.length > 1; ) {
    need(!row && filters.length < 3);
    const filter = equalFilter(composer, composer.choose([...categories, ...settings.filter(hasLevels)]));
    composer.keep(filter.holds);
    filters.push(filter);
  }
  composer.takes("lookup");
  const [value, unit] = composer.inSomeUnit(outcome);

  return {
    text: askCell(composer, composer.say(outcome) + unit, composer.studied(filters)),
    filters,
    plan: (steps) => ({ steps, value }),
    changedBy: (row) => outcome.cells[row] !== outcome.cells[composer.rows[0] ?? row],
    accepts: (_, matched) => matched === 1,
  };
}

/** Whether the answer is one of the things that the filters describe, so that one noun does for both. */
function asksOfMaterials(composer: Composer, asked: Variable, filters: readonly Filter[]): boolean {
  const { isThing, naming, material } = composer.subject;
  const isSameNoun = asked === naming || composer.say(asked) === material[0];
  return (
    (isThing || (isSameNoun && filters.some((one) => one.isOfMaterial))) && need(!filters.some((one) => one.isName))
  );
}

/** The plan for one column of the record holder. */
function ofTheBest(outcome: Variable, order: "highest" | "lowest", asked: Variable): Pick<Draft, "plan" | "accepts"> {
  return {
    plan: (steps) => ({
      steps: [...steps, { top: 1, by: [{ column: outcome.name, order }] }, { select: [asked.name] }],
    }),
    accepts: hasRows(1),
  };
}

export function best(composer: Composer): Draft {
  const outcome = composer.outcome(() => true);
  const { naming, studied, material } = composer.subject;
  const [asked, remark] = naming ? namingOf(composer) : [composer.choose([need(studied)])];
  const filters = someFilters(composer, composer.anyOf(0, 1, 1, 2));
  const order = endOf(composer, outcome);
  needRecord(composer, outcome, order, filters);
  const record = recordHeldIn(composer, outcome, order);
  composer.takes("rank");
  return {
    text: asksOfMaterials(composer, asked, filters)
      ? `which ${composer.studied(filters, 0)} has ${record}?`
      : composer.among(
          filters,
          `which ${naming ? material[0] : composer.say(asked)} ${composer.anyOf("has", "shows")} ${record}?`,
        ),
    remark,
    filters,
    ...ofTheBest(outcome, order, asked),
  };
}

/** How a record was reached, or what else was measured there. */
export function behindTheRecord(composer: Composer): Draft {
  const outcome = composer.outcome(({ goal, isScaled }) => (goal === "highest" || goal === "lowest") && !isScaled);
  const { categories, settings, isThing } = composer.subject;
  const factors = [...categories, ...settings.filter(({ label }) => /temperature|pH|loading|dose|ratio/.test(label))];
  const isSet = factors.length > 0 && !!outcome.quantity?.isPerformance && composer.chance(0.65);
  const asked = isSet ? composer.choose(factors) : composer.outcome();
  need([outcome, asked].some(({ quantity, goal }) => quantity?.isPerformance || goal === "window"));
  // The record is among all rows, whether or not they have the asked column.
  composer.rows = composer.subject.rows;
  const filters = someFilters(composer, composer.anyOf(0, 1, 1));
  const order = endOf(composer, outcome);
  needRecord(composer, outcome, order, filters);
  const [record, noun] = [recordHeldIn(composer, outcome, order), composer.say(asked)];
  const whose = filters.length > 0 ? ` for ${composer.studied(filters)}` : "";
  composer.takes("rank");
  return {
    text: !isSet
      ? isThing
        ? `what is the ${noun} of the ${composer.studied(filters, 0)}${filters.length > 0 ? " that has" : " with"} ${record}?`
        : composer.among(filters, `what ${noun} came with ${record}?`, "for")
      : asked.role === "measure"
        ? `at what ${noun} was ${record} reached${whose}?`
        : `which ${noun} gave ${record}${whose}?`,
    filters,
    ...ofTheBest(outcome, order, asked),
  };
}

export function bestFew(composer: Composer): Draft {
  const outcome = composer.outcome(() => true);
  const [naming, remark] = namingOf(composer, "their");
  need(composer.subject.isThing);
  const [top, few] = composer.anyOf([3, "three"], [5, "five"]);
  const filters = someFilters(composer, composer.anyOf(0, 1, 1), 2 * top);
  const order = endOf(composer, outcome);
  composer.takes("rank");
  needRecord(composer, outcome, order, filters, top);
  const inOrder = `${outcome.isScaled ? "" : " and values"}, ${degreesOf(outcome, order)[0]} first.`;
  return {
    text: `which ${slot(few)} ${composer.studied(filters)} have ${recordOf(composer, outcome, order)}?`,
    remark: remark ? remark.slice(0, -1) + inOrder : `List them${inOrder.replace("and", "with their")}`,
    filters,
    plan: (steps) => ({
      steps: [
        ...steps,
        { top, by: [{ column: outcome.name, order }] },
        { select: [naming.name, ...(outcome.isScaled ? [] : [outcome.name])] },
      ],
    }),
    accepts: (answer) => hasRows(top)(answer) && hasNoTies(answer),
  };
}

/** The few materials that meet a demanding target, or two. */
export function screening(composer: Composer): Draft {
  const outcome = composer.outcome((one) => !one.isScaled && !!one.goal);
  const { naming, studied, material } = composer.subject;
  const [asked, remark] = naming ? namingOf(composer, "their") : [composer.choose([need(studied)])];
  const given = someFilters(composer, composer.anyOf(0, 1, 1), 8);
  const first = composer.chance(0.5) ? [target(composer, secondAim(composer, outcome))] : [];
  for (const { holds } of first) composer.keep(holds, 6);
  const size = composer.rows.length;
  const reached = [...first, target(composer, outcome, 2 / size, Math.min(0.5, 10 / size))];
  const meets = `${first.length > 0 ? "combine" : "have"} ${reached.map(({ having }) => having).join(" with ")}?`;
  composer.takes("distinct");
  return {
    text: asksOfMaterials(composer, asked, given)
      ? `which ${composer.studied(given)} ${meets}`
      : composer.among(given, `which ${naming ? material[1] : kindsOf(composer.say(asked))} ${meets}`),
    remark,
    filters: [...given, ...reached],
    plan: (steps) => ({ steps: [...steps, { select: [asked.name], distinct: true }] }),
    changedBy: (row, answer) =>
      asked.clarity[row] === 2 && !JSON.stringify(answer).includes(JSON.stringify(asked.cells[row])),
    accepts: hasRows(2, 10),
  };
}

/** Which do better than a material that everyone knows and that is near the top. */
export function betterThanBenchmark(composer: Composer): Draft {
  const outcome = composer.outcome(({ goal }) => goal === "highest");
  const [naming] = namingOf(composer);
  need(composer.subject.isThing && naming.role === "category");
  const name = naming.cells[composer.pick(outcome.ascending.slice(-8, -2))];
  const row = namedRow(composer, need(naming.isQuotable.has(name ?? null) && `${name}`.length <= 6 && name));
  const column = named(outcome.name);
  composer.takes("two_step");
  return {
    text: `which ${composer.many} have a ${degreesOf(outcome, "highest")[1]} ${composer.say(outcome)} than ${row.words}?`,
    filters: [],
    plan: () => ({
      let: { benchmark: { steps: narrowingBy([row]), value: column } },
      steps: [{ filter: `${column} > $benchmark` }, { select: [naming.name] }],
    }),
    accepts: (answer) => hasRows(2, 8)(answer) && hasNoTies(answer),
  };
}

export function tradeOff(composer: Composer): Draft {
  const isAimed = ({ goal, isScaled }: Variable): boolean => (goal === "highest" || goal === "lowest") && !isScaled;
  const pair = [composer.outcome(isAimed), composer.outcome(isAimed)];
  // A yield is made of the other two, so nothing is traded for it.
  need(pair.some(({ quantity }) => quantity?.isPerformance) && pair.every(({ label }) => !/yield(?! str)/.test(label)));
  const [naming, remark] = namingOf(composer, "their");
  need(composer.subject.isThing);
  const filters = someFilters(composer, composer.anyOf(0, 1), 6);
  const pareto = pair.map((one) => ({ column: one.name, order: endOf(composer, one) }));
  const aims = pair.map((one) => `${one.goal === "lowest" ? "low" : "high"} ${composer.say(one)}`);
  composer.takes("pareto");
  return {
    text: `which ${composer.studied(filters)} lie on the Pareto front of ${aims.join(" and ")}?`,
    remark,
    filters,
    plan: (steps) => ({ steps: [...steps, { pareto }, { select: [naming.name] }] }),
    accepts: (answer) => hasRows(2, 8)(answer) && hasNoTies(answer),
  };
}
