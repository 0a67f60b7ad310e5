import type { Catalog } from "../catalog/catalog.ts";
import { hasStaleColumns } from "../catalog/derived.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import type { Model } from "../models/model.ts";
import { describePlan } from "../plan/describe.ts";
import { type Plan, skippingLimits } from "../plan/plan.ts";
import { LONGEST_QUESTION, readQuestion } from "../reader/read.ts";
import { noData } from "../reader/weigh.ts";
import { hint } from "../support/command-hints.ts";
import { counted } from "../support/words.ts";
import { absentLabelWarnings } from "./absent-labels.ts";
import { heedingSources, type SourceNotes } from "./changed-sources.ts";
import { decide } from "./decide.ts";
import { detailed } from "./details.ts";
import { heedingDoubts } from "./doubts.ts";
import { figureRequest } from "./figures/request.ts";
import { declined, type Reply } from "./reply.ts";
import { replyTo } from "./result-reply.ts";

export interface AskOptions extends RunOptions {
  /** Answers from this table alone. */
  table?: string;
  /** Runs one of the `alternatives` that the question gets without this, counted from 1. */
  reading?: number;
  /** The plan of the reply that this question may follow up, as "and at 300 °C?" does. */
  after?: Plan | null;
  /** @internal That reply was declined. */
  isAfterDeclined?: boolean;
  /** @internal */
  sourceNotes?: SourceNotes;
  /** The reply will be drawn, so "yield vs time" is read as "plot yield vs time". */
  wantsFigure?: boolean;
  /** Has a model propose the plan. The engine still gives the answer. */
  model?: Model;
}

/** Answers a question from the catalog with its evidence, or says why it cannot. */
export async function ask(catalog: Catalog, question: string, options: AskOptions = {}): Promise<Reply> {
  await withCurrentColumns(catalog);
  const problem = problemWith(catalog, question);
  if (problem) return declined("unanswerable", problem);
  const request = figureRequest(question, options.wantsFigure);
  if (request && !namesColumn(catalog, request.onlySign)) {
    const { askFigure } = await import("./figures/ask-figure.ts");
    const drawn = await askFigure(catalog, request, {
      ...options,
      read: async (words, table) => {
        const quick = { table, signal: options.signal, limit: 1, evidenceRows: 0 };
        return options.model
          ? askWithModel(catalog, words, options.model, quick)
          : decide(catalog, await readQuestion(catalog, words, quick), quick);
      },
      run: (plan) => askPlan(catalog, plan, options),
    });
    // "The mean of A vs B" is an ordinary question, whose answer has a figure too. So is "Chart position of B?"
    if (drawn.plan || (figureRequest(question) && !/^(?:chart|draw)s?$/i.test(request.onlySign ?? ""))) return drawn;
  }
  if (options.model) return askWithModel(catalog, question, options.model, options);
  const reading = await readQuestion(catalog, question, options);
  const { tables, unsearched } = reading;
  const decided = await decide(catalog, reading, { ...options, question });
  const reply = await completed(catalog, decided, options);
  if (reply.status === "unanswerable" && seemsNotEnglish(question)) {
    reply.reason = "Questions are read in English. Ask it in English; column names and values can stay as they are.";
  }
  const gaps = unsearched.map(
    (name) => `${name} could not be searched for the question's values, so it may fit better.`,
  );
  return { ...reply, tables: [...new Set([...reply.tables, ...tables])], warnings: [...reply.warnings, ...gaps] };
}

/** The options that let a question follow up a reply. */
export function following({ plan, evidence }: Reply): AskOptions {
  return { after: plan, isAfterDeclined: evidence === null };
}

/** Runs a saved or edited plan, and replies as `ask` does. */
export async function askPlan(
  catalog: Catalog,
  plan: Plan,
  options: RunOptions & Pick<AskOptions, "reading"> = {},
): Promise<Reply> {
  await withCurrentColumns(catalog);
  const result = await runPlan(catalog, plan, options);
  const isPicked = options.reading === 1 && result.passedOver !== undefined;
  result.warnings.push(...(await absentLabelWarnings(catalog, plan, options)));
  return completed(catalog, replyTo(isPicked ? skippingLimits(plan) : plan, result), options);
}

/** A unit or a mark for missing values may have been given since a derived column was worked out. */
async function withCurrentColumns(catalog: Catalog): Promise<void> {
  catalog.refresh();
  for (const table of catalog.tables.filter(hasStaleColumns)) {
    const { rederive } = await import("../ingest/derived/derive.ts");
    await rederive(catalog, table, table.derived ?? []).catch((error) => {
      // Another question may have done the same meanwhile.
      if (hasStaleColumns(catalog.table(table.name))) throw error;
    });
  }
}

async function completed(catalog: Catalog, reply: Reply, options: AskOptions): Promise<Reply> {
  const sure = await heedingDoubts(catalog, reply, options);
  return heedingSources(catalog, await detailed(catalog, sure, options), options.sourceNotes);
}

/** "Plot 7's yield?" asks for no figure where a column is called Plot. */
function namesColumn({ tables }: Catalog, word: string | undefined): boolean {
  const has = ({ name }: { name: string }): boolean =>
    name
      .toLowerCase()
      .split(/[^a-z]+/)
      .some((own) => own.replace(/s$/, "") === word?.toLowerCase());
  return word !== undefined && tables.some(({ columns }) => columns.some(has));
}

async function askWithModel(catalog: Catalog, question: string, model: Model, options: AskOptions): Promise<Reply> {
  const { proposePlan } = await import("../solvers/propose-plan.ts");
  const { tables, ...proposal } = await proposePlan(catalog, question, model, options);
  if (proposal.status !== "planned") return declined("unanswerable", proposal.reason, { tables });
  const { plan } = proposal;
  if (!catalog.table(plan.table).data)
    return declined("unanswerable", noData(plan), { tables, plan, reading: describePlan(plan) });
  const reply = await askPlan(catalog, plan, options);
  return {
    ...reply,
    tables,
    warnings: [...reply.warnings, "A model proposed this reading. Check that it says what you asked."],
  };
}

function problemWith(catalog: Catalog, question: string): string | undefined {
  if (question.length > LONGEST_QUESTION) {
    return `The question has ${counted(question.length, "character")}, and the limit is ${counted(LONGEST_QUESTION, "character")}. Ask one short question.`;
  }
  if (!/[\p{L}\p{N}]/u.test(question))
    return 'The question is empty. Ask one such as "Which catalyst has the highest yield?"';
  return catalog.tables.length === 0
    ? `The catalog at ${catalog.folder} has no tables. Add some ${hint("catatqa add FILE")}.`
    : undefined;
}

function seemsNotEnglish(question: string): boolean {
  const hasEnglish = /\b(the|of|what|which|how|is|are|for|with|does|and|mean|average|list)\b/i.test(question);
  const hasOther =
    /[^\p{Script=Latin}\p{Script=Greek}\P{L}]|[¿¡]|\b(der|die|das|ist|wie|welche\w*|quel\w*|est|les?|del?|cuál|qual\w*|que|el|il|het)\b/iu;
  return !hasEnglish && hasOther.test(question);
}
