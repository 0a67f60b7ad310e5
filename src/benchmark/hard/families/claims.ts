// Questions to be answered yes or no. The generator keeps a true and a false one of each family in turn.
import { type Composer, need } from "../composer.ts";
import { type Draft, type Filter, literal, named, narrowingBy, type Step } from "../draft.ts";
import { namedRow, roundValue, someFilters } from "../filters.ts";
import { someAverage, statisticOf, twoGroups } from "./figures.ts";

export function groupsClaim(composer: Composer): Draft {
  const outcome = composer.outcome();
  const [first, second] = twoGroups(composer);
  const [average, word] = someAverage(composer);
  const [op, higher] = composer.anyOf<[string, string]>([">", "higher"], ["<", "lower"]);
  const [a, b] = [first, second].map((group) => `${average}(${named(outcome.name)} where ${group?.formula})`);
  const figure = statisticOf(word, composer.say(outcome));
  composer.takes("claim");
  return {
    text: composer.anyOf(
      `is ${figure} ${higher} for ${first?.words} than for ${second?.words}?`,
      `do ${first?.words} have a ${higher} ${figure.slice(4)} than ${second?.words}?`,
    ),
    filters: [],
    plan: () => ({ value: `${a} ${op} ${b}` }),
  };
}

export function rowsClaim(composer: Composer): Draft {
  const outcome = composer.outcome();
  const [first, second] = [namedRow(composer), namedRow(composer)];
  const cells = [first, second].map(({ holds }) => outcome.cells[composer.rows.find(holds) ?? -1]);
  need(cells[0] !== cells[1]);
  const [op, higher] = composer.anyOf<[string, string]>([">", "higher"], ["<", "lower"]);
  const cellOf = (row: Filter): { steps: Step[]; value: string } => ({
    steps: narrowingBy([row]),
    value: named(outcome.name),
  });
  composer.takes("claim", "lookup");
  return {
    text: composer.anyOf(
      `does ${first.words} have a ${higher} ${composer.say(outcome)} than ${second.words}?`,
      `is the ${composer.say(outcome)} of ${first.words} ${higher} than that of ${second.words}?`,
    ),
    filters: [],
    plan: () => ({ let: { first: cellOf(first), second: cellOf(second) }, value: `$first ${op} $second` }),
    accepts: (_, matched) => matched === 2,
  };
}

/** Whether some or all rows pass their highest value once it is rounded, up or down. */
export function boundClaim(composer: Composer): Draft {
  const outcome = composer.outcome();

  const filters = someFilters(composer, composer.anyOf(1, 2));
  const isEvery = composer.chance(0.5);
  const [bound] = roundValue(composer, outcome, 1);
  need(!(outcome.unit === "%" && Number(bound) >= 100));
  const [noun, shown, scope] = [
    composer.say(outcome),
    composer.quote(outcome, bound),
    composer.scope(filters, composer.one),
  ];
  const column = named(outcome.name);
  composer.takes("claim");
  const reported = outcome.column.profile?.missing === 0 ? "" : ", wherever it is reported";
  return {
    text: isEvery
      ? `does the ${noun} stay below ${shown} for every ${scope}${reported}?`
      : `does the ${noun} exceed ${shown} for any ${scope}?`,
    filters: [],
    plan: () =>
      isEvery
        ? { steps: narrowingBy(filters), value: `every(${column} < ${literal(bound)})` }
        : {
            let: { beyond: { steps: [...narrowingBy(filters), { filter: `${column} > ${literal(bound)}` }] } },
            value: "exists($beyond)",
          },
  };
}
