// Questions to be answered yes or no. The generator keeps a true and a false one of each family in turn.
import { beyond, degreesOf, endOf, quantile, valuesOf } from "../bounds.ts";
import { type Composer, isAverageable, need } from "../composer.ts";
import { type Draft, type Filter, named, narrowingBy, type Step } from "../draft.ts";
import { namedRow, someFilters, twoGroups } from "../filters.ts";
import { kinOf } from "../kindred.ts";
import { someAverage } from "./figures.ts";

export function groupsClaim(composer: Composer): Draft {
  const outcome = composer.outcome(isAverageable);
  const groups = twoGroups(composer);
  const [first, second] = composer.rivals(groups);
  const [average, word] = someAverage(composer);
  const end = endOf(composer, outcome);
  const [a, b] = groups.map(({ formula }) => `${average}(${named(outcome.name)} where ${formula})`);
  const [figure, higher] = [`${word} ${composer.say(outcome)}`, degreesOf(outcome, end)[1]];
  composer.takes("claim");
  return {
    text:
      groups[0].isName || !groups[0].isOfMaterial || composer.chance(0.5)
        ? `is the ${figure} ${higher} ${composer.compared(groups)}?`
        : `do ${first} have a ${higher} ${figure} than ${second}?`,
    filters: [],
    plan: () => ({ value: `${a} ${end === "highest" ? ">" : "<"} ${b}` }),
  };
}

/** A formula or a symbol with one element changed for its like. */
export function analogueOf(composer: Composer, formula: string): string {
  const symbols: string[] = formula.match(/[A-Z][a-z]?/g) ?? [];
  const old = composer.pick(symbols);
  const other = composer.pick(kinOf(old).filter((one) => !symbols.includes(one)));
  return formula.replace(/[A-Z][a-z]?/g, (symbol) => (symbol === old ? other : symbol));
}

/** Compares an element or a compound with its analogue. */
export function rowsClaim(composer: Composer): Draft {
  const naming = need(composer.subject.naming);
  need(naming.column.annotation.holds === "formula" || naming.column.annotation.holds === "element_symbol");
  const outcome = composer.outcome(isAverageable);
  const name = `${composer.valueOf(naming)}`;
  const names = [name, analogueOf(composer, name)];
  const cells = names.map((one) => need(outcome.cells[naming.rowsWith.get(one)?.[0] ?? -1]));
  need(cells[0] !== cells[1]);
  const [first, second] = [namedRow(composer, names[0]), namedRow(composer, names[1])];
  const end = endOf(composer, outcome);
  const higher = degreesOf(outcome, end)[1];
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
    plan: () => ({
      let: { first: cellOf(first), second: cellOf(second) },
      value: `$first ${end === "highest" ? ">" : "<"} $second`,
    }),
    accepts: (_, matched) => matched === 2,
  };
}

/** Whether any of a kind meets a target near its best value, or all meet one near its worst. */
export function boundClaim(composer: Composer): Draft {
  const outcome = composer.outcome(({ goal, isScaled }) => !!goal && !isScaled);
  const filters = someFilters(composer, composer.anyOf(1, 1, 2), 5);
  const { isThing } = composer.subject;
  const isEvery = isThing && outcome.column.profile?.missing === 0 && !outcome.hasPlaceholder && composer.chance(0.3);
  const [end, values] = [endOf(composer, outcome), valuesOf(composer, outcome)];
  const edge = quantile(values, Number((end === "highest") !== isEvery));
  const margin = (quantile(values, 0.9) - quantile(values, 0.1)) / 5;
  const { min, max } = outcome.column.profile ?? {};
  const bound = beyond(composer, outcome, end, [
    Math.max(Number(min), edge - margin),
    Math.min(Number(max), edge + margin),
  ]);
  need(!filters.some(({ isName }) => isName));
  composer.takes("claim");
  const [one, many] = [composer.studied(filters, 0), composer.studied(filters)];
  return {
    text: isEvery
      ? `do all ${many} have ${bound.having}?`
      : outcome.quantity?.isPerformance
        ? `has any ${one} ${composer.anyOf("reached", "achieved")} ${bound.having}?`
        : composer.anyOf(`does any ${one} have ${bound.having}?`, `are there any ${many} that have ${bound.having}?`),
    filters: [],
    plan: () =>
      isEvery
        ? { steps: narrowingBy(filters), value: `every(${bound.formula})` }
        : { let: { beyond: { steps: narrowingBy([...filters, bound]) } }, value: "exists($beyond)" },
  };
}
