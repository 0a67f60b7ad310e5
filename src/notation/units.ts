import type Quantity from "js-quantities";
import { requirePackage } from "../support/common-js.ts";
import { memoized } from "../support/memo.ts";
import { cleanText } from "./text.ts";

const Qty: typeof Quantity = requirePackage("js-quantities");

/** `to = from * factor + offset`. A difference, such as a standard deviation, takes the factor alone. */
export interface Conversion {
  factor: number;
  offset: number;
}

interface Unit {
  /** Equal for units that convert into each other. */
  dimension: string;
  toBase: Conversion;
}

const SCALES: [spelling: RegExp, toKelvin: Conversion][] = [
  [/^((°|o|deg\.?|degrees?) ?)?(C|[Cc]elsius|[Cc]entigrade)$|^(°|deg) ?c$/, { factor: 1, offset: 273.15 }],
  [/^(°|degrees? )?(K|[Kk]elvins?)$/, { factor: 1, offset: 0 }],
  [/^(°|deg\.?|degrees?) ?F$|^(degrees? )?[Ff]ahrenheit$/, { factor: 5 / 9, offset: (459.67 * 5) / 9 }],
];
const AVOGADRO = 6.02214076e23;
const OF_ONE_PARTICLE = /^(\w?eV|Ha|[Hh]artrees?|Ry)$/;
const PERCENT = /^(wt|w|weight|mass|mol|mole|vol|volume|at|atomic)?\.? ?(?:%|percent|per cent)$/i;
const FRACTIONS = new Map(Object.entries({ "‰": 1e-3, ppm: 1e-6, ppb: 1e-9 }));
const PERCENT_BASIS: Record<string, string> = { w: "mass", m: "mole", v: "volume", a: "mole" };

// The library also reads ordinary words as a prefix and a unit, so longer words are checked against this.
const UNIT_WORD = new RegExp(
  "^([a-zA-Z]|pico|nano|micro|milli|centi|kilo|mega|giga)?(cal(orie)?|mole?|bar|ohm|torr|mmHg|degK|deg(ree)?|sec(ond)?|" +
    "min(ute)?|hour|day|week|month|year|met(er|re)|micron|angstrom|inche?|foot|feet|pound|ounce|gram|lit(er|re)|joule|volt|watt|amp(ere)?|pascal|" +
    "atmosphere|siemens|hertz|newton|tesla|gauss|coulomb|farad|dalton|molar|rad(ian)?|each|Ah|Wh)s?$",
);

const RESPELLINGS: [RegExp, string][] = [
  [/[AaÅå]ngstr[oö]ms?|Å/g, "angstrom"],
  [/\bmicrons?\b/g, "um"],
  [/\b(ohm|newton)s\b/g, "$1"],
  [/\btonnes?\b/g, "Mg"],
  [/\bkilos?\b/g, "kg"],
  [/μ/g, "u"],
  [/Ω/g, "ohm"],
  [/[·•×]|(?<=[a-zA-Z])\.(?=[a-zA-Z])/g, "*"],
  [/ (of )?([A-Z][a-z]?\d?)+(?= per )| (of )?catalyst\b/g, ""],
  [/ per /g, "/"],
  [/(?<=[a-zA-Z]) \^?(-\d)/g, "$1"],
  [/(?<=g|mol)[ _-]?\(?cat(alyst)?\)?\.?/g, ""],
  [/\b(atom|site|molecule|particle)s?/g, "each"],
  [/°C|\boC\b|\bK\b|\b[Kk]elvin\b/g, "degK"],
  [/^°$/, "deg"],
  [/\bksi\b/g, "1000 psi"],
  [/\bTorr\b/g, "torr"],
  [/\b([Hh]artrees?|Ha)\b/g, "27.211386245988 eV"],
  [/\b([Rr]ydbergs?|Ry)\b/g, "13.605693122994 eV"],
  [/\b[Bb]ohrs?\b/g, "0.529177210903 angstrom"],
  [/\belectron ?volts?\b/gi, "eV"],
  [/\bgigapascals?\b/gi, "GPa"],
];

const unitOf = memoized((text) => readUnit(cleanText(text)));

function readUnit(text: string): Unit | undefined {
  const scale = SCALES.find(([spelling]) => spelling.test(text));
  if (scale) return { dimension: "temperature", toBase: scale[1] };
  const percent = PERCENT.exec(text);
  if (percent) {
    const basis = percent[1]?.toLowerCase() === "mass" ? "mass" : PERCENT_BASIS[percent[1]?.[0]?.toLowerCase() ?? ""];
    return { dimension: `fraction${basis ? ` by ${basis}` : ""}`, toBase: { factor: 0.01, offset: 0 } };
  }
  const fraction = FRACTIONS.get(text);
  if (fraction) return { dimension: "fraction", toBase: { factor: fraction, offset: 0 } };
  // The library's parser backtracks on long text, and takes a leading number for a quantity.
  if (text === "" || text.length > 40 || /^(?!1\/)[\d.+-]|%/.test(text)) return undefined;
  const respelt = RESPELLINGS.reduce((unit, [from, to]) => unit.replace(from, to), text);
  if (respelt.match(/[a-zA-Z]{4,}/g)?.some((word) => !UNIT_WORD.test(word))) return undefined;
  const [above = "", ...below] = respelt.replace(/[()]/g, " ").split("/");
  try {
    const base = below.reduce((unit, part) => unit.div(Qty(part.trim())), Qty(above.trim() || "1")).toBase();
    return { dimension: dimensionOf(base), toBase: { factor: base.scalar, offset: 0 } };
  } catch {
    return undefined;
  }
}

function dimensionOf(base: Quantity): string {
  const powers = new Map<string, number>();
  for (const name of base.numerator) powers.set(name, (powers.get(name) ?? 0) + 1);
  for (const name of base.denominator) powers.set(name, (powers.get(name) ?? 0) - 1);
  const kept = [...powers].filter(([name, power]) => power !== 0 && name !== "<1>" && name !== "<each>");
  return kept.sort().join(" ");
}

/** Whether the text could be a unit. Many short words could (`in`, `a`, `M`), so callers weigh the context. */
export function isUnit(text: string): boolean {
  return unitOf(text) !== undefined;
}

/** How to convert between two units, or undefined where they measure different things. */
export function conversion(from: string, to: string): Conversion | undefined {
  if (cleanText(from) === cleanText(to)) return { factor: 1, offset: 0 };
  const [source, target] = [unitOf(from), unitOf(to)];
  if (!source || !target) return undefined;
  const dimensions = [source.dimension, target.dimension];
  // A bare percentage fits one by mass, mole or volume, though those do not fit each other.
  const isBareFraction = dimensions.includes("fraction") && dimensions.every((name) => name.startsWith("fraction"));
  if (source.dimension !== target.dimension && !isBareFraction) return perMole(from, to);
  return {
    factor: snapped(source.toBase.factor / target.toBase.factor),
    offset: rounded((source.toBase.offset - target.toBase.offset) / target.toBase.factor),
  };
}

/** An energy in electronvolts is that of one particle, and so is also an energy per mole. One per atom is not, as a mole may be of formula units. */
function perMole(from: string, to: string): Conversion | undefined {
  if (!OF_ONE_PARTICLE.test(from.trim()) && !OF_ONE_PARTICLE.test(to.trim())) return undefined;
  const factors = [from, to].map((text) => {
    const { dimension, toBase } = unitOf(text) as Unit;
    if (dimension === unitOf("J/mol")?.dimension) return toBase.factor;
    return dimension === unitOf("eV")?.dimension && OF_ONE_PARTICLE.test(text.trim())
      ? toBase.factor * AVOGADRO
      : Number.NaN;
  });
  const factor = (factors[0] as number) / (factors[1] as number);
  return Number.isNaN(factor) ? undefined : { factor, offset: 0 };
}

export function convert(value: number, { factor, offset }: Conversion): number {
  if (factor === 1 && offset === 0) return value;
  const scaled = value * factor;
  // Adding an offset cancels leading digits, so the noise to remove is relative to the larger term.
  const decimals = 13 - Math.ceil(Math.log10(Math.max(Math.abs(scaled), Math.abs(offset))));
  return offset === 0 ? rounded(scaled) : Number((scaled + offset).toFixed(Math.max(0, decimals)));
}

/** A factor that is a short decimal but for noise becomes it. Any other, such as 1/60, keeps all its digits. */
function snapped(factor: number): number {
  const short = Number(factor.toPrecision(10));
  return Math.abs(short - factor) <= factor * 4e-15 ? short : factor;
}

function rounded(value: number): number {
  return Number(value.toPrecision(15));
}
