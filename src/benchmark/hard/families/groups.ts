// Questions that sort the rows into groups by something that was set.
import { degreesOf, endOf, quantile, valuesOf } from "../bounds.ts";
import { type Composer, isAverageable, need } from "../composer.ts";
import { type Draft, hasNoTies, hasRows, literal, named, slot } from "../draft.ts";
import { someFilters } from "../filters.ts";
import type { Variable } from "../variables.ts";
import { recordHeldIn, recordOf, someAverage, statisticOf } from "./figures.ts";
import { namingOf } from "./rows.ts";

/** A column to group by, none of whose values could be taken for another or for a missing one. */
function groupingOf(composer: Composer, most: number): Variable {
  const { categories, settings } = composer.subject;
  const levels = settings.filter(
    ({ rowsWith, label }) =>
      rowsWith.size <= 8 && !rowsWith.has(0) && /temperature|^(total )?pressure|loading|\btime/.test(label),
  );
  return composer.choose(
    [...categories, ...levels].filter(
      ({ quotable, rowsWith }) => quotable.length === rowsWith.size && quotable.length <= most,
    ),
  );
}

export function bestGroup(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const group = groupingOf(composer, 100);
  const filters = someFilters(composer, composer.anyOf(0, 1), 10);
  const [average, word] = someAverage(composer);
  const [order, fewest] = [
    endOf(composer, outcome),
    composer.rows.length > 100 && group.rowsWith.size > 8 ? composer.anyOf(0, 5) : 0,
  ];
  need(new Set(composer.rows.map((row) => group.cells[row])).size > 2);
  composer.takes("group", "rank", ...(fewest ? (["group_filter"] as const) : []));
  const column = named(outcome.name);
  const [noun, most] = [composer.say(outcome), degreesOf(outcome, order)[0]];
  const figure = average === "mean" && composer.chance(0.5) ? `${most} ${noun} on average` : `${most} ${word} ${noun}`;
  const isCause = group !== composer.subject.studied && outcome.quantity !== undefined;
  const verb = isCause ? composer.anyOf("gives", "leads to") : "shows";
  return {
    text: composer.among(filters, `which ${composer.say(group)} ${verb} the ${figure}?`),
    remark: fewest ? `Ignore any with fewer than ${slot(fewest)} values.` : undefined,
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
  const outcome = composer.outcome(isAverageable);
  const group = groupingOf(composer, 10);
  const filters = someFilters(composer, composer.anyOf(0, 1), 8);
  const isRecord = outcome.goal === "highest" && composer.chance(0.4);
  const [name, word] = isRecord ? ["max", "highest"] : someAverage(composer);
  composer.takes("group", "aggregate");
  const figure = isRecord ? recordOf(composer, outcome, "highest") : statisticOf(word, composer.say(outcome));
  const each = `${figure} ${group.role === "measure" && /temperature|pressure/.test(group.label) ? "at" : "for"} each ${composer.say(group)}`;
  return {
    text: composer.among(filters, composer.anyOf(`what is ${each}?`, `what is ${each}?`, `list ${each}.`), "among"),
    filters,
    plan: (steps) => ({
      steps: [...steps, { summarize: { [word]: `${name}(${named(outcome.name)})` }, by: [group.name] }],
    }),
    accepts: hasRows(2, 8),
  };
}

export function bestOfEach(composer: Composer): Draft {
  const outcome = composer.outcome(() => true);
  const { isThing, studied } = composer.subject;
  const [naming, remark] = isThing ? namingOf(composer, "their") : [composer.choose([need(studied)])];
  const group = groupingOf(composer, 9);
  const order = endOf(composer, outcome);
  composer.takes("group", "rank");
  return {
    text: `for each ${composer.say(group)}, which ${isThing ? composer.one : composer.say(naming)} has ${recordHeldIn(composer, outcome, order)}?`,
    remark,
    filters: [],
    plan: () => ({
      steps: [
        { filter: `${named(group.name)} is present` },
        { top: 1, by: [{ column: outcome.name, order }], per: [group.name] },
        { select: [group.name, naming.name] },
      ],
    }),
    accepts: (answer) => hasRows(2, 9)(answer) && hasNoTies(answer),
  };
}

/** The best range of temperature for a kind of material. */
export function bestWindow(composer: Composer): Draft {
  const outcome = composer.outcome((one) => isAverageable(one) && one.goal === "highest");
  const setting = composer.choose(
    composer.subject.settings.filter(
      ({ rowsWith, unit, label }) => rowsWith.size > 20 && unit && /temperature/.test(label),
    ),
  );
  const filters = someFilters(composer, 1, 40);
  const values = valuesOf(composer, setting);
  const step = need([100, 50].find((one) => one <= (quantile(values, 0.9) - quantile(values, 0.1)) / 2));
  const start = Math.floor(quantile(values, 0.3) / step) * step;
  const [average, word] = someAverage(composer);
  composer.takes("bins", "group", "rank");
  const example = `${slot(start)} to just under ${composer.quote(setting, start + step)}`;
  return {
    text: composer.among(
      filters,
      `which ${composer.quote(setting, step)} window of ${composer.say(setting)} (such as ${example}) gives the highest ${word} ${composer.say(outcome)}?`,
    ),
    remark: "Give its lower end.",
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
