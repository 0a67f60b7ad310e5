// Questions whose answer is one figure over some rows of a table.
import { conversion } from "../../../notation/units.ts";
import { labelOf } from "../../columns/labels.ts";
import { isAdditive } from "../../columns/purposes.ts";
import { type Composer, need } from "../composer.ts";
import { type Draft, type Filter, named, narrowingBy, slot } from "../draft.ts";
import { boundFilter, elementFilter, equalFilter, listFilter, namedRow, someFilters, someList } from "../filters.ts";
import type { Variable } from "../subject.ts";

const LIKE_A_STATISTIC = /^(mean|average|median|total|min|max|highest|lowest|largest|smallest|shortest|longest|best)/i;

/** "the median yield", or "the median of the highest uptake". */
export function statisticOf(word: string, noun: string): string {
  return LIKE_A_STATISTIC.test(noun) ? `the ${word} value of the ${noun}` : `the ${word} ${noun}`;
}

/** "supports", or "choices of cation 1" where the name has no plain plural. */
export function kindsOf(noun: string): string {
  const [, head, rest] = /^(.*?\b\p{Ll}{2,}[^\dsxyh\s])((?: (?:of|in|on) .*)?)$/u.exec(noun) ?? [];
  return head && !/ or |ed$/.test(head) ? `${head}s${rest}` : `choices of ${noun}`;
}

/** A mean or a median: its function and its word. */
export function someAverage(composer: Composer): [name: string, word: string] {
  composer.takes("aggregate");
  return composer.anyOf<[string, string]>(["mean", "mean"], ["mean", "average"], ["median", "median"]);
}

/** "is the yield above 5%". */
function asQuestion({ clause }: Filter): string {
  return `is ${clause.replace(/ is (?!.* is )/, " ")}`;
}

export function statistic(composer: Composer): Draft {
  const outcome = composer.outcome();
  const filters = someFilters(composer, composer.anyOf(1, 1, 2, 2));
  need(new Set(composer.rows.map((row) => outcome.cells[row])).size > 2);
  const [column, noun] = [named(outcome.name), composer.say(outcome)];
  const [average, word] = someAverage(composer);
  const percent = composer.anyOf(10, 25, 75, 90, 95);
  const [formula, figure] = composer.anyOf<[string, string]>(
    [`${average}(${column})`, statisticOf(word, noun)],
    [`${average}(${column})`, statisticOf(word, noun)],
    [`max(${column})`, statisticOf(composer.anyOf("highest", "maximum"), noun)],
    [`min(${column})`, statisticOf(composer.anyOf("lowest", "minimum"), noun)],
    [`sd(${column})`, `the sample standard deviation of the ${noun}`],
    composer.rows.length < 20
      ? [`range(${column})`, `the range (maximum minus minimum) of the ${noun}`]
      : [
          `percentile(${column}, ${percent})`,
          `the ${slot(percent)}th percentile (linearly interpolated) of the ${noun}`,
        ],
    ...(isAdditive(composer.subject.table, outcome.column)
      ? [[`sum(${column})`, `the total ${noun}`] as [string, string]]
      : []),
  );
  if (/^(sd|range|percentile)/.test(formula)) composer.takes("spread");
  const [value, unit] = composer.inSomeUnit(outcome, formula);
  return {
    text: composer.askFor(figure + unit, filters),
    filters,
    plan: (steps) => ({ steps, value }),
    accepts: (answer) => answer !== 0,
  };
}

export function count(composer: Composer): Draft {
  const given = someFilters(composer, composer.anyOf(1, 1, 2));
  const reached = boundFilter(composer, composer.outcome());
  composer.takes("count");
  const scope = composer.scope(given);
  return {
    text:
      reached.having && composer.chance(0.6)
        ? `how many ${scope} ${composer.anyOf("have", "show")} ${reached.having}?`
        : composer.among(given, `in how many cases ${asQuestion(reached)}?`),
    filters: [...given, reached],
    plan: (steps) => ({ steps, value: "count()" }),
    accepts: (answer) => Number(answer) > 1,
  };
}

export function countOfKinds(composer: Composer): Draft {
  const kind = composer.choose(composer.subject.categories);
  need(kind.quotable.length === kind.rowsWith.size);
  const filters = [boundFilter(composer, composer.outcome())];
  composer.takes("count", "distinct");
  return {
    text: composer.among(
      filters,
      `how many different ${kindsOf(composer.say(kind))} ${composer.anyOf("appear", "occur")}?`,
    ),
    filters,
    plan: (steps) => ({ steps, value: `count_distinct(${named(kind.name)})` }),
    accepts: (answer) => Number(answer) > 1,
  };
}

export function share(composer: Composer): Draft {
  const outcome = composer.outcome();
  const filters = someFilters(composer, composer.anyOf(0, 1, 1), 8);
  const reached = boundFilter(composer, outcome);
  composer.takes("share");
  const reported = outcome.column.profile?.missing === 0 ? "" : " Leave out those with no value for it.";
  const text = reached.having
    ? `what percentage of ${filters.length > 0 ? "" : "all "}${composer.scope(filters)} have ${reached.having}?`
    : composer.among(
        filters,
        `in what percentage of ${filters.length > 0 ? "cases" : composer.many} ${asQuestion(reached)}?`,
      );
  return {
    text: text + reported,
    filters,
    plan: (steps) => ({ steps, value: `share(${reached.formula})` }),
    accepts: (answer) => Number(answer) > 0 && Number(answer) < 100,
  };
}

/** Two groups of rows that differ in one thing that was set, each with a few rows. */
export function twoGroups(composer: Composer): { formula: string; words: string }[] {
  const { categories, settings, formulas, lists } = composer.subject;
  const list = lists.length > 0 && composer.chance(0.6) ? someList(composer) : undefined;
  const levels = [
    ...categories,
    ...settings.filter(({ rowsWith, column }) => rowsWith.size <= 12 && column.type === "number" && !rowsWith.has(0)),
  ];
  const variable =
    list || (formulas && (levels.length === 0 || composer.chance(0.3))) ? undefined : composer.choose(levels);
  const pair = [0, 1].map(() =>
    variable ? equalFilter(composer, variable) : list ? listFilter(composer, list) : elementFilter(composer, false),
  );
  need(pair[0]?.formula !== pair[1]?.formula && pair.every(({ holds }) => composer.rows.filter(holds).length >= 2));
  return pair.map((filter, at) => ({
    formula: filter.formula,
    words: composer.scope([filter], at === 0 ? composer.many : "those"),
  }));
}

export function contrast(composer: Composer): Draft {
  const outcome = composer.outcome();
  const filters = someFilters(composer, composer.anyOf(0, 0, 1), 8);
  const [first, second] = twoGroups(composer);
  const [average, word] = someAverage(composer);
  composer.takes("arithmetic");
  const [a, b] = [first, second].map((group) => `${average}(${named(outcome.name)} where ${group?.formula})`);
  const figure = statisticOf(word, composer.say(outcome));
  const hasTrueZero =
    Number(outcome.column.profile?.min) >= 0 && !conversion(outcome.unit ?? "", "K")?.offset && outcome.unit !== "%";
  const inPoints = outcome.unit === "%" ? "how many percentage points" : "how much";
  const [value, question, least] = composer.anyOf<[string, string, number]>(
    [`${a} - ${b}`, `${inPoints} higher is ${figure} for ${first?.words} than for ${second?.words}?`, 0],
    [`${a} - ${b}`, `by ${inPoints} does ${figure} of ${first?.words} exceed that of ${second?.words}?`, 0],
    ...(hasTrueZero
      ? ([
          [`${a} / ${b}`, `what is the ratio of ${figure} for ${first?.words} to that for ${second?.words}?`, 1],
          [
            `percent_change(${b}, ${a})`,
            `by what percentage does ${figure} of ${first?.words} exceed that of ${second?.words}?`,
            0,
          ],
        ] as [string, string, number][])
      : []),
  );
  return {
    text: composer.among(filters, question),
    filters,
    plan: (steps) => ({ steps, value }),
    accepts: (answer) => Number(answer) > least + 1e-6,
  };
}

/** Two measurements of one kind, such as a property by two methods. */
function likePair(composer: Composer): [Variable, Variable] {
  const { table, outcomes } = composer.subject;
  const first = composer.outcome();
  const headOf = ({ name }: Variable): string | undefined =>
    labelOf(table, name)
      .noun.split(/ (?:of|to|in|from|at|per|over) /)[0]
      ?.split(" ")
      .at(-1);
  const isAlike = (other: Variable): boolean =>
    other.unit !== undefined &&
    other.unit === first.unit &&
    headOf(other) === headOf(first) &&
    headOf(other) !== "energy";
  return [first, composer.choose(outcomes.filter(isAlike))];
}

export function gapBetweenColumns(composer: Composer): Draft {
  const [first, second] = likePair(composer);
  const filters = someFilters(composer, composer.anyOf(0, 1, 1));
  const [a, b] = [named(first.name), named(second.name)];
  composer.takes("arithmetic");
  const isCount = composer.chance(0.35);
  composer.takes(isCount ? "count" : "aggregate");
  const [of, than] = [composer.say(first), composer.say(second)];
  const question = isCount
    ? `for how many ${filters.length > 0 ? "of them" : composer.many} is the ${of} greater than the ${than}?`
    : `by how much does the ${of} exceed the ${than} on average${first.column.profile?.missing || second.column.profile?.missing ? ", where both are reported" : ""}?`;
  return {
    text: composer.among(filters, question),
    filters,
    plan: (steps) => ({
      steps: [...steps, { derive: { excess: `${a} - ${b}` } }],
      value: isCount ? "count(where excess > 0)" : "mean(excess)",
    }),
    accepts: (answer) =>
      Number(answer) > 1e-6 &&
      !(isCount && composer.rows.every((row) => Number(first.cells[row]) >= Number(second.cells[row]))),
  };
}

export function againstReference(composer: Composer): Draft {
  const outcome = composer.outcome();
  const [column, noun] = [named(outcome.name), composer.say(outcome)];
  const row = namedRow(composer);
  const filters = someFilters(composer, composer.anyOf(0, 1));
  const [op, higher] = composer.anyOf<[string, string]>([">", "higher"], [">", "higher"], ["<", "lower"]);
  composer.takes("two_step", "count");
  const reference = { steps: narrowingBy([row]), value: column };
  return {
    text: `how many ${composer.scope(filters)} have a ${higher} ${noun} than ${row.words}?`,
    filters,
    plan: (steps) => ({
      let: { reference },
      steps: [...steps, { filter: `${column} ${op} $reference` }],
      value: "count()",
    }),
    accepts: (answer) => Number(answer) > 1,
  };
}

/** A correlation too near 0 has no three digits to agree on, and one too near 1 is between two names of one thing. */
export const isTellingCorrelation = (answer: unknown): boolean =>
  Math.abs(Number(answer)) > 0.05 && Math.abs(Number(answer)) < 0.999;

export function trend(composer: Composer): Draft {
  const { settings, outcomes } = composer.subject;
  const outcome = composer.outcome();
  const varied = settings.filter(({ rowsWith, role }) => rowsWith.size > 4 && role === "measure");
  const cause = varied.length > 1 || outcomes.length === 1 ? composer.choose(varied) : composer.outcome();
  const filters = someFilters(composer, composer.anyOf(0, 1, 1), 6);
  need(new Set(composer.rows.map((row) => cause.cells[row])).size > 3);
  const [y, x] = [composer.say(outcome), composer.say(cause)];
  const name = composer.anyOf(
    "pearson",
    "pearson",
    "spearman",
    ...(cause.purpose === "set" ? ["slope", "r_squared"] : []),
  );
  composer.takes(name === "pearson" || name === "spearman" ? "correlation" : "fit");
  const units = outcome.unit && cause.unit ? `, in ${outcome.unit} per ${cause.unit}` : "";
  const coefficient = name === "pearson" ? "Pearson correlation coefficient" : "Spearman rank correlation";
  const questions: Record<string, string> = {
    slope: `what is the slope of a least-squares line of the ${y} against the ${x}${units}?`,
    r_squared: `what R² does a straight-line fit of the ${y} against the ${x} give?`,
  };
  const correlation = composer.anyOf(
    `how strongly does the ${y} correlate with the ${x}? Give the ${coefficient}.`,
    `what is the ${coefficient} between the ${x} and the ${y}?`,
  );
  return {
    text: composer.among(filters, questions[name] ?? correlation),
    filters,
    plan: (steps) => ({ steps, value: `${name}(${named(outcome.name)}, ${named(cause.name)})` }),
    accepts: (answer) => (name === "slope" ? Math.abs(Number(answer)) > 1e-9 : isTellingCorrelation(answer)),
  };
}
