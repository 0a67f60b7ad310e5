// A question that asks for a figure, to a plan for its rows and the way to draw them.
import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { checkedRows } from "../../engine/open-rows.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import { conversion } from "../../notation/units.ts";
import { describePlan } from "../../plan/describe.ts";
import { columnsIn } from "../../plan/folds.ts";
import type { Plan } from "../../plan/plan.ts";
import {
  aggregate,
  call,
  column,
  type Expression,
  filtered,
  type Named,
  type Relation,
  scan,
  value,
} from "../../plan/tree.ts";
import { stepsPlanOf } from "../../plan/written/steps-codec.ts";
import { CatatqaError } from "../../support/errors.ts";
import { listed, shellWord } from "../../support/words.ts";
import { declined, type Reply } from "../reply.ts";
import { headOf, type Phrase, readPhrase } from "./phrases.ts";
import type { FigureRequest } from "./request.ts";

export interface Answering {
  table?: string;
  reading?: number;
  read(question: string, table?: string): Promise<Reply>;
  run(plan: Plan): Promise<Reply>;
}

const STATISTIC_NAMES: Record<string, string> = {
  avg: "Mean",
  median: "Median",
  max: "Highest",
  min: "Lowest",
  sum: "Total",
};

const BETTER_END = /^(?:the )?(?:(low(?:est)?|minimum|least)|high(?:est)?|maximum) /i;

const betterEnd = (phrase = ""): "highest" | "lowest" => (BETTER_END.exec(phrase)?.[1] ? "lowest" : "highest");

export async function askFigure(catalog: Catalog, request: FigureRequest, answering: Answering): Promise<Reply> {
  const tables = await tablesFor(catalog, request, answering);
  const readings: Awaited<ReturnType<typeof readRequest>>[] = [];
  const reasons: string[] = [];
  for (const table of tables) {
    try {
      readings.push(await readRequest(catalog, table, request, answering));
    } catch (error) {
      if (!(error instanceof CatatqaError && ["unclear", "invalid_plan", "no_data"].includes(error.code))) throw error;
      reasons.push(error.message);
    }
  }
  const names = tables.map(({ name }) => name);
  const picked = readings[(answering.reading ?? 1) - 1];
  if (readings.length === 0)
    return declined("unanswerable", reasons[0] ?? "No table has these columns.", { tables: names });
  if (!picked) throw new CatatqaError("usage", `There is no reading ${answering.reading} of this figure.`);
  if (answering.reading === undefined && (picked.doubt || readings.length > 1)) {
    const alternatives = readings.map(({ plan, spec }) => ({
      plan,
      figure: spec,
      reading: describePlan(plan),
      option: readings.length > 1 ? `--table ${shellWord(plan.table)}` : "--reading 1",
    }));
    const rest = { tables: names, plan: picked.plan, reading: describePlan(picked.plan), alternatives };
    return readings.length > 1
      ? declined("ambiguous", "Several tables have these columns.", rest)
      : declined("unanswerable", picked.doubt ?? "", rest);
  }
  const reply = await answering.run(picked.plan);
  const alternatives = reply.alternatives.map((one) => ({ ...one, figure: picked.spec }));
  return {
    ...reply,
    figure: picked.spec,
    alternatives,
    warnings: [...new Set([...picked.warnings, ...reply.warnings])],
  };
}

/** The tables that have the most of the named columns, or else the one that the reader ranks first. */
async function tablesFor(
  catalog: Catalog,
  { y, x, series }: FigureRequest,
  { table, read }: Answering,
): Promise<Table[]> {
  if (table !== undefined) return [catalog.table(table)];
  const all = catalog.tables.filter(({ data }) => data);
  if (all.length < 2) return all;
  const phrases = [y, x, series].filter((phrase) => phrase !== undefined);
  const has = (one: Table, phrase: string): boolean => {
    try {
      return [phrase, phrase.replace(/^(the )?\S+ /i, "")].some((words) => headOf(words, one));
    } catch {
      return true;
    }
  };
  const having = all.filter((one) => phrases.every((phrase) => has(one, phrase)));
  const named = (having.length > 0 ? having : all).filter(({ name }) =>
    phrases.some((phrase) => tablePhrase(name).test(phrase)),
  );
  if (named.length > 0 || having.length > 0) return (named.length > 0 ? named : having).slice(0, 5);
  const [best] = (await read(`List ${listed(phrases)}`)).tables;
  return all.filter(({ name }) => name === best);
}

function tablePhrase(name: string): RegExp {
  return new RegExp(
    `,? (?:in|from) (?:the )?(?:table )?"?${name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")}"?(?: table| data)?(?=$|[ ,])`,
    "i",
  );
}

async function readRequest(
  catalog: Catalog,
  table: Table,
  request: FigureRequest,
  { read }: Answering,
): Promise<{ plan: Plan; spec: FigureSpec; warnings: string[]; doubt?: string }> {
  const phrases: Phrase[] = [];
  const phraseOf = async (text: string, isMeasure = false): Promise<Phrase> => {
    const words = (request.isPareto ? text.replace(BETTER_END, "") : text).replace(tablePhrase(table.name), "");
    const phrase = await readPhrase(words, table, (question) => read(question, table.name), isMeasure);
    phrases.push(phrase);
    return phrase;
  };
  const measured = await phraseOf(request.y, true);
  let [x] = request.x === undefined ? [] : (await phraseOf(request.x)).columns;
  const [named] = request.series === undefined ? [] : (await phraseOf(request.series)).columns;
  const series =
    named ??
    (x &&
      comparedIn(
        phrases.flatMap(({ conditions }) => conditions),
        x,
      ));
  let ys = measured.columns;
  if (request.isArrhenius) {
    x = inverseTemperature(table, x);
    ys = ys.map((y) => (y.value.kind === "column" ? { name: `ln(${y.name})`, value: call("ln", y.value) } : y));
  }
  const rows = filtered(
    scan(table.name),
    phrases.flatMap(({ conditions }) => conditions),
  );
  const keys = [series, x].filter((key) => key !== undefined);
  const all = [...keys, ...ys];
  if (new Set(all.map(({ name }) => name)).size < all.length)
    throw new CatatqaError("unclear", "The figure names one column twice. Name each once.");
  const types = checkedRows(catalog, {
    kind: "project",
    input: rows,
    columns: all.length > 0 ? all : [{ name: "one", value: value(1) }],
  }).columns;
  const label = ys.find(({ name }) => types.get(name)?.type !== "number");
  let { statistic } = measured;
  // A figure of a label alone is one of how often each occurs.
  if (label && !x && ys.length === 1 && !statistic) [x, ys, statistic] = [label, [], "count"];
  else if (label)
    throw new CatatqaError(
      "unclear",
      `"${label.name}" holds no numbers, so it cannot be drawn as a height. Put it after "against".`,
    );

  const isAlongLabels = x !== undefined && types.get(x.name)?.type === "text";
  const wantsPoints = request.fit || request.isPareto || request.isArrhenius;
  const kind = request.kind ?? (wantsPoints ? "scatter" : isAlongLabels || (statistic && !x) ? "bars" : undefined);
  const drawn = statistic === "count" && kind === "histogram" ? "bars" : kind;
  if (drawn === "heatmap" && !(x && series))
    throw new CatatqaError("unclear", 'A heat map needs two keys, as in "heat map of yield by metal and support".');
  if (!x && (drawn === "line" || drawn === "scatter"))
    throw new CatatqaError("unclear", 'Say what goes on the x axis, as in "yield against time".');
  // Where each row has a label of its own, its bar keeps the row's ±.
  const hasOwnBars = table.columns.some(({ name, profile }) => name === x?.name && profile?.distinct === table.rows);
  if (drawn === "heatmap" || (drawn === "bars" && !hasOwnBars)) statistic ??= "avg";
  const groups = [series, x].filter((key) => key !== undefined);
  const results = ys.map(
    (y): Named => ({
      name: `${STATISTIC_NAMES[statistic ?? ""]} ${y.name}`,
      value: aggregate(statistic ?? "", y.value),
    }),
  );
  const count = {
    name: statistic === "count" ? "Rows" : "n",
    value: ys[0] ? aggregate("count_numbers", ys[0].value) : aggregate("count"),
  };
  const relation: Relation = statistic
    ? { kind: "aggregate", input: rows, keys: groups, results: [...results, ...(ys.length < 2 ? [count] : [])] }
    : {
        kind: "project",
        input:
          groups.length > 0
            ? { kind: "sort", input: rows, keys: groups.map((key) => ({ by: key.value, order: "lowest" })) }
            : rows,
        columns: all,
      };

  const logged = request.logOf === undefined ? undefined : headOf(request.logOf, table)?.named.name;
  if (request.logOf !== undefined && ![x, ...ys].some((one) => one && one.name === logged))
    throw new CatatqaError("unclear", `"${request.logOf}" is on neither axis, so it cannot have a log scale.`);
  const isAlongY = drawn === "histogram" || (!x && !drawn);
  const logY = request.logY || (logged !== undefined && logged !== x?.name);
  const spec: FigureSpec = {
    kind: drawn ?? (request.hasErrorBars && x ? "line" : undefined),
    x: x?.name,
    y: statistic === "count" ? [count.name] : (statistic ? results : ys).map(({ name }) => name),
    series: series?.name,
    // What a histogram measures lies along its x axis.
    logX: request.logX || (logged !== undefined && logged === x?.name) || (isAlongY && logY) || undefined,
    logY: (logY && (!isAlongY || request.logX)) || undefined,
    fit: request.fit || request.isArrhenius || undefined,
    pareto: request.isPareto ? { x: betterEnd(request.x), y: betterEnd(request.y) } : undefined,
    errorBars: request.hasErrorBars,
  };
  return {
    plan: stepsPlanOf({ kind: "rows", relation }),
    spec: JSON.parse(JSON.stringify(spec)),
    warnings: phrases.flatMap(({ warnings }) => warnings),
    doubt: phrases.find(({ doubt }) => doubt)?.doubt,
  };
}

/** "For Pt and Ni" asks for a curve each, and not for one through both. */
function comparedIn(conditions: readonly Expression[], x: Named): Named | undefined {
  const names = conditions.flatMap((test) => {
    const choices = test.kind === "call" && test.name === "or" ? test.of : [];
    const isChoice = choices.length > 1 && choices.every((one) => one.kind === "call" && one.name === "=");
    return isChoice && columnsIn(test).length === 1 ? columnsIn(test) : [];
  });
  const name = names.find((one) => !columnsIn(x.value).includes(one));
  return name === undefined ? undefined : { name, value: column(name) };
}

function inverseTemperature(table: Table, given: Named | undefined): Named {
  if (given?.value.kind === "call" && given.value.name !== "convert") return given;
  const found = table.columns.filter(
    ({ name, formula, annotation: { unit } }) =>
      unit && conversion(unit, "K") && (given ? name === given.name : !formula),
  );
  const [only, ...others] = found;
  if (!only || others.length > 0)
    throw new CatatqaError("unclear", 'Name a temperature that has a unit, as in "Arrhenius plot of rate against T".');
  return { name: "1000/T", value: call("/", value(1000), column(only.name)) };
}
