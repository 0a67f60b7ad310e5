import type { Catalog } from "../../catalog/catalog.ts";
import { WordingChecker } from "../audit/wording/check.ts";
import { recordJsonOf } from "../layout.ts";
import { recordFrom } from "../record-file.ts";
import { planOf } from "./plan-of.ts";
import { filled, slotsOf } from "./slots.ts";
import { wordsInContext } from "./table-context.ts";
import type { TemplateBody } from "./template.ts";

const BEYOND_THE_FACTS =
  /\b(correlat\w+ (with|between)|caus(e|es|ed)|because|why|explains?|leads? to|influences?|affects?)\b/i;

/** Signs that the words say something other than the template does. They hold a draft back until a person approves. */
export async function doubtsOf(catalog: Catalog, template: TemplateBody): Promise<string[]> {
  const slots = slotsOf(template.text);
  const words = wordsInContext(catalog, template);
  const values = slots.map((_, at) => 7001 + at);
  const parts = {
    question: filled(words, values),
    plan: planOf(template, slots, values),
    answer: null,
    template: words.join("{}"),
  };
  // The values are stand-ins, so the audit's check runs on the words alone and reads nothing back.
  const defects = await new WordingChecker(catalog, async () => undefined).check(
    recordFrom(recordJsonOf(parts), parts.plan, "The template", 1),
  );
  const [speculation] = (template.join && BEYOND_THE_FACTS.exec(words.join(" "))) || [];
  return [
    ...defects.map(({ detail }) => detail),
    ...(speculation ? [`"${speculation}" asks for more than a recorded fact.`] : []),
  ];
}
