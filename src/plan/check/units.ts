import { type Conversion, conversion, convert, isUnit } from "../../notation/units.ts";
import { hint } from "../../support/command-hints.ts";
import { type Checked, callOf, constant, type Type } from "../checked.ts";
import { SCALE, type UnitRule } from "../functions.ts";
import { invalidPlan } from "../problems.ts";

/** A checked expression, and how to name it in an error. */
export interface Operand {
  node: Checked;
  name(): string;
}

/** The arguments as a function must get them, and the type of its result. */
interface Ruling {
  of: Checked[];
  type: Partial<Type>;
}

/** Subtracting cancels leading digits, which leaves fewer that are free of noise. */
export const DIGITS_AFTER_CANCELLING = 12;
const DIGITS = 15;

const isFixed = (node: Checked): boolean => node.kind === "value";
const bareNumber = (node: Checked): unknown => (node.kind === "value" && !node.unit ? node.value : undefined);
const isPercent = ({ unit }: Type): boolean => Boolean(unit) && conversion(unit ?? "", "%")?.factor === 1;

export function digitsOf(of: readonly Type[]): number {
  return Math.min(DIGITS, ...of.map(({ digits }) => digits ?? DIGITS));
}

function scaled(node: Checked, { factor, offset }: Conversion, unit: string | undefined): Checked {
  if (factor === 1 && offset === 0) return { ...node, unit };
  if (node.kind === "value" && typeof node.value === "number") {
    return { ...node, unit, value: convert(node.value, { factor, offset }) };
  }
  const digits = offset === 0 ? digitsOf([node]) : DIGITS_AFTER_CANCELLING;
  return callOf("scale", [node, constant(factor), constant(offset)], { unit, scale: node.scale, digits }, SCALE);
}

function noUnit(operand: Operand, unit: string): Error {
  const remedy =
    operand.node.unit === ""
      ? `Leave ${unit} out.`
      : `Leave ${unit} out to take the numbers as written, or set a unit in its annotations ${hint("catatqa annotate")}.`;
  return invalidPlan(`${operand.name()} has no known unit, so ${unit} cannot be converted. ${remedy}`);
}

function mismatch(operand: Operand, unit: string): Error {
  const problem = `${operand.name()} is in ${operand.node.unit}, which does not measure the same thing as ${unit}.`;
  return invalidPlan(`${problem} Use a matching unit.`);
}

/** A number in another unit. A difference of temperatures takes no offset. */
export function converted(operand: Operand, unit: string, isSpread = operand.node.scale === "spread"): Checked {
  const { node } = operand;
  if (node.unit === "" && node.isWhole) throw invalidPlan(`${operand.name()} has no unit. Leave ${unit} out.`);
  if (node.unit === "" && unit === "%") return scaled(node, { factor: 100, offset: 0 }, unit);
  if (!node.unit) throw noUnit(operand, unit);
  const found = conversion(node.unit, unit);
  if (!found) throw mismatch(operand, unit);
  if (node.scale === "total" && found.offset !== 0) {
    throw invalidPlan(`A sum of temperatures cannot be converted to ${unit}. Ask for it in the column's own unit.`);
  }
  return scaled(node, isSpread ? { ...found, offset: 0 } : found, unit);
}

/** Two numbers in one unit: the first's, unless only that is a fixed value. `isLoose` lets unreadable units differ. */
export function aligned(a: Operand, b: Operand, { isLoose = false, isSpread = false } = {}): [Checked, Checked] {
  if (isFixed(a.node) && !isFixed(b.node)) return aligned(b, a, { isLoose, isSpread }).reverse() as [Checked, Checked];
  const [own, other] = [a.node.unit, b.node.unit];
  if (other && !own && isFixed(b.node) && !isFixed(a.node)) throw noUnit(a, other);
  if (!own || !other) return [a.node, b.node];
  if (conversion(other, own)) {
    // A sum on one scale says nothing of a temperature on another.
    if (a.node.scale === "total" && !isSpread && b.node.scale !== "spread") converted(a, other);
    return [a.node, converted(b, own, isSpread || a.node.scale === "spread" || b.node.scale === "spread")];
  }
  if (isLoose && !isFixed(b.node) && !(isUnit(own) && isUnit(other))) return [a.node, b.node];
  throw mismatch(a, other);
}

/** The unit of two aligned numbers. A bare number takes the other's. */
export function sharedUnit(a: Checked, b: Checked): string | undefined {
  if (bareNumber(a) !== undefined) return b.unit;
  return bareNumber(b) !== undefined || a.unit === b.unit ? a.unit : undefined;
}

/** °C and °F have no true zero, so a product, ratio or logarithm of them takes kelvin. */
function absolute(operand: Operand, notes: Set<string>): Checked {
  const { unit, scale } = operand.node;
  if (!unit || scale || !conversion(unit, "K")?.offset) return operand.node;
  notes.add(`${operand.name()} was converted from ${unit} to K, since ${unit} has no true zero.`);
  return converted(operand, "K");
}

/** The unit of `a` times `b` to the power of 1 or -1, with like terms cancelled. */
export function unitProduct(a: string | undefined, b: string | undefined, power: 1 | -1): string | undefined {
  if (a === undefined || b === undefined) return undefined;
  if (b === "" || (a === "" && power === 1)) return a || b;
  const powers = new Map<string, number>();
  for (const [unit, sign] of [[a, 1] as const, [b, power] as const]) {
    for (const [at, part] of unit.replace(/[()]/g, "").split("/").entries()) {
      for (const term of part.split("·").map((text) => text.trim())) {
        const [, name = term, exponent = "1"] = /^(\S+)\^(\d+)$/.exec(term) ?? [];
        if (term && term !== "1") powers.set(name, (powers.get(name) ?? 0) + Number(exponent) * (at ? -sign : sign));
      }
    }
  }
  const terms = (sign: number): string[] =>
    [...powers].flatMap(([name, power]) => {
      const times = Math.max(0, power * sign);
      return times > 1 && /^\p{L}+$/u.test(name) ? `${name}^${times}` : Array<string>(times).fill(name);
    });
  const [above, below] = [terms(1).join("·"), terms(-1)];
  return below.length === 0 ? above : `${above || "1"}/${below.length > 1 ? `(${below.join("·")})` : below[0]}`;
}

const percentProducts = new WeakMap<Checked, Checked>();

/** 50% of 80% is 40%. */
export function asPercentOfPercent(product: Checked & { of: Checked[] }): Checked {
  if (!product.of.every(isPercent)) return product;
  const result = scaled(product, { factor: 0.01, offset: 0 }, "%");
  percentProducts.set(result, product);
  return result;
}

/** Scaling keeps the unit. But whoever divides a percentage by 100 is converting it by hand, and only once. */
function scaledByHand(node: Checked, divisor: number): [Checked, Partial<Type>] {
  const product = percentProducts.get(node);
  if (product && (divisor === 100 || divisor === 10_000)) return [product, { unit: divisor === 100 ? "%" : "" }];
  if (divisor === 100 && isPercent(node)) return [node, { unit: "" }];
  const percent = divisor === 100 ? /(?<=^|·)[^·/()]*%(?=·|\/|$)/.exec(node.unit?.split("/")[0] ?? "")?.[0] : undefined;
  if (percent) return [node, { unit: unitProduct(node.unit, percent, -1) }];
  return [node, { unit: node.unit, scale: node.scale === "total" ? undefined : node.scale }];
}

/** Whoever adds 273.15 to °C, or takes it from K, is changing the scale by hand. */
function shiftedByHand(a: Checked, b: Checked, isSum: boolean): Ruling | undefined {
  const [cells, shift] = isSum && isFixed(a) ? [b, a] : [a, b];
  const isShift = shift.kind === "value" && (shift.value === 273.15 || shift.value === 273) && (!shift.unit || isSum);
  const change = isShift && cells.unit && !cells.scale ? conversion(cells.unit, isSum ? "°C" : "K") : undefined;
  if (change?.factor !== 1 || change.offset !== 0 || (shift.unit && conversion(shift.unit, "K")?.factor !== 1))
    return undefined;
  return { of: [cells, shift], type: { unit: isSum ? "K" : "°C", digits: DIGITS_AFTER_CANCELLING } };
}

function additive(a: Operand, b: Operand, isSum: boolean): Ruling {
  const shifted = shiftedByHand(a.node, b.node, isSum);
  if (shifted) return shifted;
  // In "T + 10 K", the 10 K is a step. In "T - 298 K", the 298 K is a temperature.
  const isStep = isSum && (isFixed(a.node) || isFixed(b.node));
  const of = aligned(a, b, { isLoose: true, isSpread: isStep });
  const spreads = of.map(({ scale }) => scale === "spread");
  let scale: Type["scale"] = isSum ? "total" : "spread";
  if (isStep) scale = a.node.scale ?? b.node.scale;
  else if (spreads.includes(true)) scale = spreads[0] && (spreads[1] || !isSum) ? "spread" : undefined;
  const isWhole = of.every((node) => node.isWhole) && of.some((node) => node.unit !== "");
  return { of, type: { unit: sharedUnit(...of), scale, digits: DIGITS_AFTER_CANCELLING, isWhole } };
}

type Rule = (a: Operand, b: Operand, notes: Set<string>) => Ruling;

export const UNIT_RULES: Record<UnitRule, Rule> = {
  sum: (a, b) => additive(a, b, true),
  difference: (a, b) => additive(a, b, false),
  product(a, b, notes) {
    const [other, factor] = bareNumber(a.node) === undefined ? [a.node, b.node] : [b.node, a.node];
    if (bareNumber(factor) !== undefined) {
      const [node, type] = scaledByHand(other, 1 / Number(bareNumber(factor)));
      return { of: [node, factor], type };
    }
    const of = [absolute(a, notes), absolute(b, notes)] as const;
    return { of: [...of], type: { unit: unitProduct(of[0].unit, of[1].unit, 1) } };
  },
  quotient(a, b, notes) {
    if (bareNumber(b.node) !== undefined) {
      const [node, type] = scaledByHand(a.node, Number(bareNumber(b.node)));
      return { of: [node, b.node], type };
    }
    if (b.node.unit === "") {
      const scale = a.node.scale === "spread" ? "spread" : undefined;
      return { of: [a.node, b.node], type: { unit: bareNumber(a.node) === undefined ? a.node.unit : "", scale } };
    }
    const [above, below] = [absolute(a, notes), absolute(b, notes)];
    if (above.unit && below.unit && conversion(below.unit, above.unit)) {
      return { of: [above, converted({ ...b, node: below }, above.unit, true)], type: { unit: "" } };
    }
    const unit = unitProduct(bareNumber(above) === undefined ? above.unit : "", below.unit, -1);
    return { of: [above, below], type: { unit } };
  },
  power(a, b, notes) {
    const [base, times] = [absolute(a, notes), Number(bareNumber(b.node))];
    let unit = base.unit === "" || bareNumber(base) !== undefined ? "" : undefined;
    if (Number.isInteger(times) && Math.abs(times) <= 9) {
      unit = "";
      for (let done = 0; done < Math.abs(times); done++) unit = unitProduct(unit, base.unit, times < 0 ? -1 : 1);
    }
    return { of: [base, b.node], type: { unit } };
  },
  logarithm: (a, _, notes) => ({ of: [absolute(a, notes)], type: { unit: "" } }),
  change(a, b, notes) {
    const [from, to] = aligned(a, b, { isLoose: true });
    const unit = sharedUnit(from, to);
    const of = [absolute({ ...a, node: { ...from, unit } }, notes), absolute({ ...b, node: { ...to, unit } }, notes)];
    return { of, type: { unit: "%", digits: DIGITS_AFTER_CANCELLING } };
  },
  same: (a, b) => ({
    of: a === b ? [a.node] : aligned(a, b, { isSpread: true }),
    type: { unit: a.node.unit, scale: a.node.scale },
  }),
};
