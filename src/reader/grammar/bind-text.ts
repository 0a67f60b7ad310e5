import type { ValueHit } from "../../catalog/value-index.ts";
import { parseFormula } from "../../notation/formula.ts";
import type { Expression } from "../../plan/tree.ts";
import { call, value as literal } from "../../plan/tree.ts";
import type { Field } from "../lexicon/fields.ts";
import { shapeOf, textSampleOf } from "../lexicon/text-sample.ts";
import type { ValueMention } from "../mentions/value.ts";
import { band } from "../ranker/features.ts";
import type { Binding } from "./bind.ts";
import { joined } from "./expressions.ts";

/** Text can be a whole cell, an element of its formula, or a part of it. */
export const TEXT_MODES = ["whole", "element", "part"] as const;
export type TextMode = (typeof TEXT_MODES)[number];

export function bindText(
  value: ValueMention,
  field: Field,
  cell: Expression,
  hits: readonly ValueHit[],
  mode: TextMode,
  isContained: boolean,
): Binding | undefined {
  const { holds } = field.column.annotation;
  const { examples, parts, elements, shapes, holdsCompounds } = textSampleOf(field.column);
  const { element, formula, likeness } = value;
  const isHeld = hits.length > 0;
  const context = `${isContained ? "contained" : "plain"} ${isHeld ? "held" : "absent"}`;
  // Pb is in MAPbI3 and Ir in [Ir(cod)Cl]2, though these are no formulas.
  const isInside =
    element?.symbol.length === 2 &&
    !isHeld &&
    examples.some((one) => new RegExp(`${element.symbol}(?![a-z])`).test(one));
  if (mode === "element") {
    if (!element || !(holdsCompounds || isInside || parts.has(element.symbol)) || holds === "element_symbol")
      return undefined;
    const isSeen = isInside || elements.has(element.symbol);
    const isRuledOut = examples.length === field.column.profile?.distinct && !isSeen;
    const features = [
      `element ${context}`,
      `element ${isRuledOut ? "ruled out" : isSeen ? "seen" : "unseen"}`,
      `element in ${holds}`,
      !isHeld && value.hits.length > 0 && "element held elsewhere",
    ];
    return { test: call("contains_element", cell, literal(element.symbol)), features, isEvident: true };
  }
  if (mode === "part") {
    const isSeen = parts.has(formula ?? value.text);
    if (element || likeness || (!isHeld && value.hits.length > 0 && !isSeen) || !(isContained || (isSeen && !isHeld)))
      return undefined;
    const features = [`part ${context}`, isSeen && "part seen"];
    return {
      test: call("contains", cell, literal(formula ?? value.text)),
      features,
      isEvident: isSeen || holdsCompounds,
    };
  }

  const features = [`whole ${context}`];
  if (isHeld && likeness?.how === "many") {
    const word = [value.text, value.text.slice(0, -1)].findLast(
      (one, at) =>
        (at === 0 || value.text.endsWith("s")) &&
        hits.every((hit) => String(hit.value).toLowerCase().includes(one.toLowerCase())),
    );
    return word === undefined
      ? undefined
      : { test: call("contains", cell, literal(word)), features: [...features, "label of many"], isEvident: true };
  }
  if (isHeld) {
    const stored = [...new Set(hits.map((hit) => hit.value))];
    const first = stored.find((one) => one === value.text) ?? stored[0] ?? "";
    const isRespelt =
      !element && stored.length > 1 && (formula || likeness?.how === "composition") && parseFormula(String(first));
    const labels = likeness && !isRespelt ? stored : [first];
    const test = joined(
      "or",
      labels.map((label) => call(isRespelt ? "same_formula" : "=", cell, literal(label))),
    );
    const rows = hits.reduce((sum, hit) => sum + hit.rows, 0);
    const isPart = likeness !== undefined && likeness.cover < 1;
    features.push(
      `whole of ${band(rows, 2, 5)} rows`,
      `whole among ${band(field.column.profile?.distinct ?? 0, 2, 6, 30)} ${isPart ? "part" : "all"}`,
      ...(isPart
        ? [
            `label part of ${band(labels.length, 2, 4)} in ${holds}`,
            `label part of long ${band(String(first).length, 15, 30)}`,
          ]
        : []),
    );
    const isLoose = likeness && likeness.how !== "composition";
    const loose = isLoose ? [{ words: value.text, column: field.column.name, value: labels.join(" or ") }] : [];
    return { test, features, isEvident: true, remarks: { loose } };
  }
  if (!value.isLiteral || isInside) return undefined;
  const isComposition = formula !== undefined && !element && holds === "formula";
  const fitsShape = isComposition || (element ? holds === "element_symbol" : shapes.has(shapeOf(value.text)));
  if (!fitsShape && holds === "element_symbol") return undefined;
  return {
    test: call(isComposition ? "same_formula" : "=", cell, literal(formula ?? value.text)),
    features: [
      ...features,
      fitsShape && "absent but of its shape",
      value.hits.length > 0 && "absent and held elsewhere",
    ],
    isEvident: fitsShape || (holdsCompounds && formula !== undefined),
    remarks: { absent: [{ columns: field.names, value: formula ?? value.text }] },
  };
}
