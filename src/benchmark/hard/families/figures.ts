// Questions whose answer is one figure over some rows of a table.
import { conversion } from "../../../notation/units.ts";
import { unitWords } from "../../columns/labels.ts";
import { isAdditive } from "../../columns/purposes.ts";
import { degreesOf, type End, endOf, target } from "../bounds.ts";
import { type Composer, isAverageable, need } from "../composer.ts";
import { type Draft, named, narrowingBy } from "../draft.ts";
import { someFilters, twoGroups } from "../filters.ts";
import { higherFirst, needRecord } from "../foresight.ts";
import { areRelated, areVersions, type Variable } from "../variables.ts";

const SUPERLATIVE = /^(best|maximum|highest|largest) /;

/** "the median yield". */
export function statisticOf(word: string, noun: string): string {
  return `the ${word} ${noun}`;
}

/** "the highest yield", which a "best yield" need not repeat. */
export function recordOf(composer: Composer, outcome: Variable, end: End): string {
  const noun = composer.say(outcome);
  need(end === "highest" || !SUPERLATIVE.test(noun));
  return statisticOf(degreesOf(outcome, end)[0], noun.replace(SUPERLATIVE, ""));
}

/** The same, where the value is not asked for. The lowest −log k is then simply the highest k. */
export function recordHeldIn(composer: Composer, outcome: Variable, end: End): string {
  const [, plain] = /^−log\((.*)\)$/.exec(composer.say(outcome)) ?? [];
  return plain ? statisticOf(end === "lowest" ? "highest" : "lowest", plain) : recordOf(composer, outcome, end);
}

/** "supports". A name with no plain plural suits no question that needs one. */
export function kindsOf(noun: string): string {
  need(/\b\p{Ll}{2,}[^\dsxyh\s]$/u.test(noun) && !/ (of|in|on|or) |ed$/.test(noun));
  return `${noun}s`;
}

/** A mean or a median: its function and its word. */
export function someAverage(composer: Composer): [name: string, word: string] {
  composer.takes("aggregate");
  return composer.anyOf<[string, string]>(["mean", "mean"], ["mean", "average"], ["median", "median"]);
}

/** Another measurement that someone would screen for along with the first. */
export function secondAim(composer: Composer, first: Variable): Variable {
  const second = composer.outcome(({ goal, isScaled, label }) => !!goal && !isScaled && !label.startsWith("largest"));
  // A yield already has the conversion in it.
  need(!/conversion.*yield|yield.*conversion/.test(first.label + second.label));
  need(first.goal && [first, second].some(({ quantity, goal }) => quantity?.isPerformance || goal === "window"));
  return second;
}

export function statistic(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const filters = someFilters(composer, composer.anyOf(1, 1, 2));
  need(new Set(composer.rows.map((row) => outcome.cells[row])).size > 2);
  const [name, word] =
    isAdditive(composer.subject.table, outcome.column) && composer.chance(0.5)
      ? ["sum", "total"]
      : someAverage(composer);
  const [value, unit] = composer.inSomeUnit(outcome, `${name}(${named(outcome.name)})`);
  return {
    text: composer.askFor(statisticOf(word, composer.say(outcome)) + unit, filters),
    filters,
    plan: (steps) => ({ steps, value }),
    accepts: (answer) => answer !== 0,
  };
}

/** The best value of a kind of material, at times while it meets another requirement. */
export function extreme(composer: Composer): Draft {
  const outcome = composer.outcome();
  const isConstrained = composer.chance(0.35);
  const given = someFilters(composer, isConstrained ? composer.anyOf(0, 1) : composer.anyOf(1, 1, 2));
  const required = isConstrained ? [target(composer, secondAim(composer, outcome))] : [];
  need(!isConstrained || outcome.goal !== "window");
  const end = endOf(composer, outcome);
  needRecord(composer, outcome, end, [...given, ...required]);
  composer.takes("aggregate");
  const [value, unit] = composer.inSomeUnit(outcome, `${end === "highest" ? "max" : "min"}(${named(outcome.name)})`);
  const figure = recordOf(composer, outcome, end) + unit;
  return {
    text: required[0]
      ? composer.among(given, `what is ${figure} achieved together with ${required[0].having}?`)
      : composer.askFor(figure, given),
    filters: [...given, ...required],
    plan: (steps) => ({ steps, value }),
    changedBy: (row, answer) => {
      const cell = outcome.cells[row];
      return !unit && typeof cell === "number" && (end === "highest" ? cell > Number(answer) : cell < Number(answer));
    },
    accepts: (answer) => answer !== 0 && !(outcome.unit === "%" && Number(answer) >= 100),
  };
}

export function scatter(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const filters = someFilters(composer, 1, 8);
  need(filters[0]?.isOfMaterial);
  composer.takes("spread");
  const [name, figure] = composer.anyOf(
    ["sd", "the sample standard deviation"],
    ["sd", "the sample standard deviation"],
    ["range", "the range (highest minus lowest)"],
  );
  return {
    text: `how much does the ${composer.say(outcome)} vary among ${filters[0]?.isName ? composer.scope(filters) : composer.studied(filters)}?`,
    remark: `Give ${figure}.`,
    filters,
    plan: (steps) => ({ steps, value: `${name}(${named(outcome.name)})` }),
    accepts: (answer) => answer !== 0,
  };
}

function verbFor({ quantity, goal }: Variable): string {
  return quantity?.isPerformance && goal === "highest" ? "reach" : "have";
}

export function count(composer: Composer): Draft {
  const outcome = composer.outcome(({ isScaled, label }) => !isScaled && !/\blog/.test(label));
  const given = someFilters(composer, composer.anyOf(0, 1, 1, 1), 8);
  const reached = [target(composer, outcome)];
  // With no kind of material to narrow it, it is a screening on two properties.
  if (given.length === 0) reached.push(target(composer, secondAim(composer, outcome)));
  composer.takes("count");
  return {
    text: `how many ${composer.scope(given)} ${given.length > 0 ? verbFor(outcome) : "combine"} ${reached.map(({ having }) => having).join(" with ")}?`,
    filters: [...given, ...reached],
    plan: (steps) => ({ steps, value: "count()" }),
    changedBy: () => true,
    accepts: (answer) => Number(answer) > 1,
  };
}

export function countOfKinds(composer: Composer): Draft {
  const outcome = composer.outcome(({ quantity, isScaled }) => !!quantity?.isPerformance && !isScaled);
  const kind = composer.choose(
    composer.subject.categories.filter(
      ({ quotable, rowsWith }) => quotable.length === rowsWith.size && rowsWith.size > 5,
    ),
  );
  const reached = target(composer, outcome, 0.02, 0.25);
  composer.takes("count", "distinct");
  return {
    text: `how many different ${kindsOf(composer.say(kind))} have given ${reached.having}?`,
    filters: [reached],
    plan: (steps) => ({ steps, value: `count_distinct(${named(kind.name)})` }),
    accepts: (answer) => Number(answer) > 1,
  };
}

export function share(composer: Composer): Draft {
  const outcome = composer.outcome((one) => isAverageable(one) && !!one.goal);
  const filters = someFilters(composer, composer.anyOf(0, 1, 1, 1), 10);
  need(composer.subject.isThing || outcome.quantity?.isPerformance || filters.length > 0);
  const reached = target(composer, outcome);
  composer.takes("share");
  return {
    text: `what percentage of the ${composer.scope(filters)} ${verbFor(outcome)} ${reached.having}?`,
    remark: outcome.column.profile?.missing === 0 ? undefined : "Leave out those with no reported value.",
    filters,
    plan: (steps) => ({ steps, value: `share(${reached.formula})` }),
    accepts: (answer) => Number(answer) > 0 && Number(answer) < 100,
  };
}

export function contrast(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const [average, word] = someAverage(composer);
  const groups = higherFirst(composer, outcome, average, twoGroups(composer));
  const [first, second] = composer.rivals(groups);
  composer.takes("arithmetic");
  const [a, b] = groups.map(({ formula }) => `${average}(${named(outcome.name)} where ${formula})`);
  const figure = statisticOf(word, composer.say(outcome));
  const higher = degreesOf(outcome, "highest")[1];
  const hasTrueZero =
    Number(outcome.column.profile?.min) >= 0 &&
    !conversion(outcome.unit ?? "", "K")?.offset &&
    !/%|log/.test(outcome.unit + outcome.label);
  const inPoints = outcome.unit === "%" ? "how many percentage points" : "how much";
  const [value, text, least] = composer.anyOf<[string, string, number]>(
    [`${a} - ${b}`, `${inPoints} ${higher} is ${figure} ${composer.compared(groups)}?`, 0],
    ...(groups[0].isOfMaterial
      ? [
          [`${a} - ${b}`, `by ${inPoints} does ${figure} of ${first} exceed that of ${second}?`, 0] as [
            string,
            string,
            number,
          ],
        ]
      : []),
    ...(hasTrueZero && outcome.quantity?.isPerformance
      ? [
          [`${a} / ${b}`, `by what factor is ${figure} ${higher} ${composer.compared(groups)}?`, 1.2] as [
            string,
            string,
            number,
          ],
        ]
      : []),
  );
  return { text, filters: [], plan: () => ({ value }), accepts: (answer) => Number(answer) > least + 1e-6 };
}

/** One quantity by two methods, or at two times. */
export function gapBetweenVersions(composer: Composer): Draft {
  const first = composer.outcome(isAverageable);
  const second = composer.choose(composer.subject.outcomes.filter((other) => areVersions(first, other)));
  const filters = someFilters(composer, composer.anyOf(0, 1, 1));
  const isCount = composer.chance(0.3);
  composer.takes("arithmetic", isCount ? "count" : "aggregate");
  const [of, than] = [composer.say(first), composer.say(second)];
  // The second time, the run alone says which is meant.
  const other = /^(.*) (in \w+ \d+)$/.exec(than)?.[2]?.replace(/^/, "that ") ?? `the ${than}`;
  const isPatchy = first.column.profile?.missing || second.column.profile?.missing;
  return {
    text: isCount
      ? `for how many ${composer.scope(filters)} is the ${of} higher than ${other}?`
      : composer.among(filters, `by how much does the ${of} exceed ${other} on average?`),
    remark: isPatchy && !isCount ? "Skip those that lack either value." : undefined,
    filters,
    plan: (steps) => ({
      steps: [...steps, { derive: { excess: `${named(first.name)} - ${named(second.name)}` } }],
      value: isCount ? "count(where excess > 0)" : "mean(excess)",
    }),
    accepts: (answer) =>
      Number(answer) > 1e-6 &&
      !(isCount && composer.rows.every((row) => Number(first.cells[row]) >= Number(second.cells[row]))),
  };
}

/** How often one kind of material beats the record of its rival. */
export function beatsRival(composer: Composer): Draft {
  const outcome = composer.outcome(({ goal, quantity }) => goal === "highest" && !!quantity?.isPerformance);
  const groups = higherFirst(composer, outcome, "max", twoGroups(composer));
  need(groups.every(({ isOfMaterial }) => isOfMaterial));
  const column = named(outcome.name);
  composer.takes("two_step", "count");
  return {
    text: `how many ${composer.scope([groups[0]])} beat ${recordOf(composer, outcome, "highest")} reported for ${composer.studied([groups[1]])}?`,
    filters: [],
    plan: () => ({
      let: { record: { steps: narrowingBy([groups[1]]), value: `max(${column})` } },
      steps: [...narrowingBy([groups[0]]), { filter: `${column} > $record` }],
      value: "count()",
    }),
    accepts: (answer) => Number(answer) > 1,
  };
}

/** A correlation too near 0 has no three digits to agree on, and one too near 1 is between two names of one thing. */
export const isTellingCorrelation = (answer: unknown): boolean =>
  Math.abs(Number(answer)) > 0.05 && Math.abs(Number(answer)) < 0.999;

export function someCorrelation(composer: Composer): [name: string, whose: string] {
  composer.takes("correlation");
  return composer.anyOf<[string, string]>(["pearson", "Pearson"], ["pearson", "Pearson"], ["spearman", "Spearman"]);
}

/** How a result depends on a setting, or goes with another result. */
export function trend(composer: Composer): Draft {
  const { settings, outcomes, isThing } = composer.subject;
  const outcome = composer.outcome(({ hasPlaceholder }) => !hasPlaceholder);
  const varied = settings.filter(
    ({ rowsWith, label, unit }) =>
      rowsWith.size > 4 && (unit || /ratio|pH/.test(label)) && !/\b(cycle|total)\b/.test(label),
  );
  const others = outcomes.filter(
    (one) => !one.hasPlaceholder && (areRelated(outcome, one, "screening") || areVersions(outcome, one)),
  );
  const cause = composer.choose(varied.length > 0 && (others.length === 0 || composer.chance(0.7)) ? varied : others);
  // What a material is depends on how it was heated, and little on the rest.
  need(cause.purpose !== "set" || outcome.quantity?.isPerformance !== false || /temperature|time/.test(cause.label));
  const filters = someFilters(composer, isThing ? composer.anyOf(0, 0, 1) : composer.anyOf(0, 1, 1, 1), 8);
  need(new Set(composer.rows.map((row) => cause.cells[row])).size > 3);
  const [y, x] = [composer.say(outcome), composer.say(cause)];
  const planOf =
    (name: string): Draft["plan"] =>
    (steps) => ({ steps, value: `${name}(${named(outcome.name)}, ${named(cause.name)})` });
  if (areVersions(outcome, cause)) {
    composer.takes("fit");
    return {
      text: composer.among(filters, `how well does the ${x} predict the ${y}?`),
      remark: "Give the R² of a linear fit.",
      filters,
      plan: planOf("r_squared"),
      accepts: isTellingCorrelation,
    };
  }
  if (cause.purpose === "set" && filters.length > 0 && cause.unit && outcome.unit && composer.chance(0.3)) {
    composer.takes("fit");
    return {
      text: composer.among(filters, `how steeply does the ${y} change with the ${x}?`),
      remark: `Give the slope of a linear fit, in ${unitWords(outcome.unit)} per ${unitWords(cause.unit)}.`,
      filters,
      plan: planOf("slope"),
      accepts: (answer) => Math.abs(Number(answer)) > 1e-9,
    };
  }
  const [name, whose] = someCorrelation(composer);
  const [text, remark] = composer.chance(0.6)
    ? [`how strongly does the ${y} correlate with the ${x}?`, `Give the ${whose} coefficient.`]
    : [`what is the ${whose} correlation between the ${y} and the ${x}?`];
  const asked = filters.length > 0 ? composer.among(filters, text) : `across the ${composer.many}, ${text}`;
  return { text: asked, remark, filters, plan: planOf(name), accepts: isTellingCorrelation };
}
