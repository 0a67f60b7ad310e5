// A synthetic catalog and eight questions on it, small enough to work every score out by hand.
import { join } from "node:path";
import { recordJsonOf } from "../src/benchmark/layout.ts";
import { catalogOf, folderOf } from "./support.ts";

const described = (name, domain, description, columns) => ({
  "tabular name": name,
  "tabular description": description,
  "field description": columns.map((column, at) => `${at + 1}.[${column}] - []`).join("\n"),
  domain,
});

export const smallCatalog = (more = {}) =>
  catalogOf({
    "runs.csv": "Metal,Support,T (K),Yield\nPt,Ceria,500,10\nPd,Ceria,600,20\nNi,Silica,700,30\nCo,Silica,800,40\n",
    "metals.csv": "Metal,Density\nPt,21.45\nPd,12.02\nNi,8.91\nCo,8.86\n",
    "parameters.json": JSON.stringify({
      tabular_parameters: [
        described("runs", "catalysis", "Synthetic catalyst runs.", ["Metal", "Support", "T (K)", "Yield"]),
        described("metals", "elements", "Densities of metals.", ["Metal", "Density"]),
        described("gaps", "optics", "Band gaps of oxides.", ["Oxide", "Gap"]),
      ],
    }),
    ...more,
  });

export const is = (column, value, op = "=") => ({ column, op, value });

const lookup = (metal) => ({
  table: "runs",
  tool: "search_value",
  conditions: [is("Metal", metal)],
  select: ["Yield"],
});
const judgment = (metal) => ({
  table: "runs",
  tool: "making_judge",
  conditions: [is("Metal", metal), is("Support", "Ceria")],
});
const above = (kelvin) => ({ table: "runs", conditions: [is("T (K)", kelvin, ">")] });
const filter = (kelvin) => ({ ...above(kelvin), tool: "data_filtering", select: ["Metal"] });
const mean = (kelvin) => ({ ...above(kelvin), tool: "calculate_data", aggregate: "avg", column: "Yield" });

export const CASES = [
  ["What is the yield of Pt?", lookup("Pt"), [{ Yield: 10 }]],
  ["What is the yield of Pd?", lookup("Pd"), [{ Yield: 20 }]],
  ["Is there a run with Pt on Ceria?", judgment("Pt"), true],
  ["Is there a run with Ni on Ceria?", judgment("Ni"), false],
  ["Which metals ran at T above 650 K?", filter(650), [{ Metal: "Ni" }, { Metal: "Co" }]],
  ["Which metals ran at T above 750 K?", filter(750), [{ Metal: "Co" }]],
  ["What is the mean yield at T above 550 K?", mean(550), 30],
  ["What is the mean yield at T above 650 K?", mean(650), 35],
].map(([question, plan, answer]) => ({ question, plan, answer, template: plan.tool }));

/** A question file of these cases, each with any further keys of its record in `more`. */
export function questionFile(cases = CASES) {
  const lines = cases.map((one) => JSON.stringify({ ...recordJsonOf(one), ...one.more }));
  return join(folderOf({ "questions.jsonl": `${lines.join("\n")}\n` }), "questions.jsonl");
}

export const newRun = () => join(folderOf(), "run");

export const modelAt = (server, more = {}) => ({
  model: "openai-compatible/scripted",
  modelOptions: { baseUrl: server.url, backoffMilliseconds: 1, ...more },
});

/** The case that a request is about, and for the direct solver its stage. */
export function askedIn({ prompt }, cases = CASES) {
  const stage = ["tables", "columns", "conditions", "tool"].find((key) => prompt.includes(`JSON only: {"${key}"`));
  return { stage, at: cases.findIndex(({ question }) => prompt.includes(question)) };
}

/** What a faultless model replies to the direct solver, or to the closed-book one. */
export function rightReply(request, cases = CASES) {
  const { stage, at } = askedIn(request, cases);
  const { plan, answer } = cases[at];
  const asked = plan.select ?? (plan.column ? [plan.column] : []);
  const replies = {
    tables: { tables: [plan.table] },
    columns: { columns: [...plan.conditions.map(({ column }) => column), ...asked] },
    conditions: { conditions: plan.conditions },
    tool: { tool: plan.tool, columns: asked, aggregate: plan.aggregate, unit: plan.unit },
  };
  return JSON.stringify(replies[stage] ?? { answer });
}
