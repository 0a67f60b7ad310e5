import { conversion } from "../../notation/units.ts";
import type { Expression } from "../../plan/tree.ts";
import { CatatqaError } from "../../support/errors.ts";

/** What a formula's bare numbers multiply it by, each alone and together: 0.001 for `x / 1000`. */
function factorsIn(expression: Expression): { each: number[]; together: number } {
  if (expression.kind === "value" && typeof expression.value === "number" && !expression.unit)
    return { each: [expression.value], together: expression.value };
  if (expression.kind !== "call") return { each: [], together: 1 };
  const { name, of } = expression;
  if (name !== "*" && name !== "/") {
    const terms = of.filter(({ kind }) => kind !== "value").map(factorsIn);
    return { each: terms.flatMap(({ each }) => each), together: 1 };
  }
  const parts = of.map((part, at) => ({ ...factorsIn(part), power: name === "/" && at > 0 ? -1 : 1 }));
  const together = parts.reduce((product, part) => product * part.together ** part.power, 1);
  return { each: [together, ...parts.flatMap(({ each, power }) => each.map((one) => one ** power))], together };
}

/** Refuses to convert a formula that already has the conversion's factor. With `hasPercent`, a `/ 100` is the percentage's. */
export function checkConvertedOnce(expression: Expression, from: string, to: string, hasPercent: boolean): void {
  const { factor = 1 } = conversion(from, to) ?? {};
  const isFactor = (written: number): boolean => Math.abs(written / factor - 1) < 1e-3;
  if (isFactor(1) || (hasPercent && isFactor(0.01)) || !factorsIn(expression).each.some(isFactor)) return;
  const written = `${factor < 1 ? "/" : "*"} ${Number(Math.max(factor, 1 / factor).toPrecision(6))}`;
  throw new CatatqaError(
    "invalid_plan",
    `The formula's "${written}" and the unit ${to} would each convert from ${from}, so it would be done twice. Drop the "${written}" and keep the unit.`,
  );
}
