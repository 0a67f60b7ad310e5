// What a model is told of plans in steps, over MCP and in prompts.
import { AGGREGATE_TABLE } from "../aggregates.ts";
import { FUNCTIONS, usageOf } from "../functions.ts";
import type { StepsPlan } from "./steps.ts";

const EXAMPLE_PLAN: StepsPlan = {
  table: "runs",
  let: { typical: { value: "median(`Yield (%)`)" } },
  steps: [
    { filter: "`T (K)` >= 300 °C and Support in ('CeO2', 'TiO2')" },
    { summarize: { mean: "avg(`Yield (%)`)", sd: "stddev(`Yield (%)`)", runs: "count()" }, by: ["Metal"] },
    { filter: "runs >= 10 and mean > $typical" },
    { top: 3, by: [{ column: "mean", order: "highest" }] },
  ],
};

const functions = Object.entries(FUNCTIONS).flatMap(([name, row]) =>
  row.binds || row.gives === "truth" ? [] : usageOf(name, row),
);
const aggregates = Object.entries(AGGREGATE_TABLE).map(([name, row]) => usageOf(name, row));

export const STEPS_GUIDE = `A plan in steps names a table, and each step works on the rows of the last. For "the 3 metals with the best mean yield, from 10 or more runs at 300 °C and up on CeO2 or TiO2, if that beats the median of all runs":
${JSON.stringify(EXAMPLE_PLAN)}
The answer is the last rows. For one number, text or yes/no, end with "value" instead:
{"table":"runs","steps":[{"filter":"Metal = 'Pt'"}],"value":"avg(Yield where Support = 'CeO2') - avg(Yield where Support = 'TiO2')"}
Steps, each its own object:
{"filter": CONDITION}; after "summarize" it keeps groups
{"derive": {NAME: FORMULA}} adds columns
{"select": [COLUMN or {NAME: FORMULA}], "distinct"?: true}; without it all columns are given
{"summarize": {NAME: FORMULA of aggregates}, "by"?: [COLUMN or {NAME: FORMULA}]}
{"sort": [ORDER]}, where ORDER is {"column": COLUMN, "order": "highest" or "lowest"}, or has "formula" in place of "column"
{"top": N, "by": [ORDER], "from"?: 2 for the second best, "per"?: [COLUMN] for the best of each group}; ties are kept. It ranks rows, so summarize first to rank things that have several rows
{"pareto": [two or three ORDERs]}
{"join": TABLE or "$name", "on": [{"column": OWN, "equals": THEIRS}], "keep"?: "matched" or "unmatched"}; without "keep" rows are paired, and theirs are named \`table.column\`
"let" names inner plans, each with its own "steps" and "value" on the whole table (or on another "table"). Use them as $name, or as exists($name).
In formulas, columns go in \`backticks\`, text and dates in 'single quotes', and a unit after its number: 5 kg, 2000 [S/cm]. Units are converted and checked for you, so never convert by hand.
Operators: + - * / ^, = != < <= > >=, and, or, not, x in (a, b), x between a and b, x is missing, x is present, x contains 'text', x contains_element 'Co', x same_formula 'TiO2'.
Functions: ${functions.join(", ")}, position() for the row's place in its file, from 1.
Aggregates: ${aggregates.join(", ")}. Any can end with "where CONDITION", as in count(where x > 5). They skip missing cells. Where limits such as <0.1 leave a result open, "limits": "skip" beside "table" gives it from the exact values.`;
