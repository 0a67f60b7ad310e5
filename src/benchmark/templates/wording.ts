import type { Catalog } from "../../catalog/catalog.ts";
import { columnOf } from "../../catalog/table.ts";
import { comparisonsOf } from "../audit/recorded.ts";
import { wordingDefects } from "../audit/wording/check.ts";
import { recordJsonOf } from "../layout.ts";
import { recordFrom } from "../record-file.ts";
import type { Objections } from "./check.ts";
import { planOf } from "./plan-of.ts";
import { filled, slotsOf } from "./slots.ts";
import { wordsInContext } from "./table-context.ts";
import type { TemplateBody } from "./template.ts";

const BEYOND_THE_FACTS =
  /\b(correlat\w+ (with|between)|caus(e|es|ed)|because|why|explains?|leads? to|influences?|affects?)\b/i;

/** Reads a template's words back, as `audit` would. It must have no other problem. */
export async function wordingObjections(catalog: Catalog, template: TemplateBody): Promise<Objections> {
  const slots = slotsOf(template.text);
  const texts = wordsInContext(catalog, template);
  // The table's own values and no random ones, so that every check of a template gives the same verdict.
  const values = slots.map(({ column, op }) => {
    const { examples: [commonest = ""] = [], min, max } = columnOf(catalog.table(template.table), column).profile ?? {};
    return (op.startsWith(">") ? min : op.startsWith("<") ? max : commonest) ?? commonest;
  });
  const plan = planOf(template, slots, values);
  const json = recordJsonOf({ question: filled(texts, values), plan, answer: null, template: texts.join("{}") });
  const record = recordFrom(json, plan, "The template", 1);
  const defects = await wordingDefects(catalog, record, plan, { texts, slots: comparisonsOf(record), unplaced: [] });
  const [speculation] = (template.join && BEYOND_THE_FACTS.exec(texts.join(" "))) || [];
  return {
    problems: defects.flatMap(({ isArguable, detail }) =>
      isArguable ? [] : `${detail} Change the words or the query.`,
    ),
    doubts: [
      ...defects.flatMap(({ isArguable, detail }) => (isArguable ? detail : [])),
      ...(speculation ? [`"${speculation}" asks for more than a recorded fact.`] : []),
    ],
  };
}
