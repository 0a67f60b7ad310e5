// The shorthand of lab headers, spelt out as people say it. A letter means something only with the right kind of unit.
import { conversion } from "../../notation/units.ts";

const WORDS: Record<string, string> = {
  aust: "austenitizing",
  cat: "catalyst",
  cryst: "crystallization",
  dens: "density",
  elong: "elongation",
  exp: "experimental",
  flex: "flexural",
  isol: "isolated",
  load: "loading",
  mat: "material",
  meas: "measured",
  prom: "promoter",
  pub: "publication",
  publ: "publication",
  rel: "relative",
  rxn: "reaction",
  sinter: "sintering",
  solv: "solvent",
  supp: "support",
  synth: "synthesis",
  theo: "theoretical",
  theor: "theoretical",
};
/** These are words of their own too, unless they end in a stop. */
const NEEDS_A_STOP = /^(load|mat)$/;
const STEPS: Record<string, string> = {
  calc: "calcination",
  red: "reduction",
  temper: "tempering",
  measured: "measurement",
};

/** A unit that the column's must convert to, the header without its unit, and the words. */
const SYMBOLS: [unit: string, header: RegExp, words: string][] = [
  ["K", /^T$/, "temperature"],
  ["K", /^T ?g$/, "glass transition temperature"],
  ["K", /^T ?m$/, "melting temperature"],
  ["K", /^T (\p{Ll}{3,})$/u, "$1 temperature"],
  ["K", /^(\p{L}{4,}) T$/u, "$1 temperature"],
  ["bar", /^[Pp]$/, "pressure"],
  ["h", /^t$/, "time"],
  ["%", /^X (\S+)(?: (initial|final))?$/, "$2 $1 conversion"],
  ["%", /^(?:S|selectivity) (\p{Lu}\S*)$/u, "$1 selectivity"],
  ["%", /^Y (\S+)$/, "$1 yield"],
  ["m2/g", /^(S )?BET$/, "BET surface area"],
  ["cm3/g", /^V ?(micro|meso)$/, "$1pore volume"],
  ["cm3/g", /^V ?p(ore)?$/, "pore volume"],
  ["MPa", /^YS$/, "yield strength"],
  ["MPa", /^UTS$/, "ultimate tensile strength"],
  ["kJ/mol", /^E ?a$/, "activation energy"],
  ["eV", /^E ?a(?: (experimental|DFT))?$/, "$1 activation energy"],
  ["eV", /^E ?g$/, "band gap"],
  ["mol%", /^(catalyst|ligand)$/i, "$1 loading"],
  ["V/K", /^S$/, "Seebeck coefficient"],
  ["S/m", /^σ$/, "electrical conductivity"],
];

/** "CO2 conversion" for `X CO2` in %, and "support" for `Supp.`. */
export function spelledOut(header: string, unit: string | undefined): string {
  const words = header
    .replace(/^(out|cond|rct) | short ?hand$/i, "")
    .replace(/^\p{Lu}{6,}$/u, (word) => word.toLowerCase())
    .replace(/^([XSY])\((\S+)\)/, "$1 $2")
    .replace(/(?<![\w-])([A-Za-z][a-z]+)\b(\.?)/g, (whole, word: string, stop: string) => {
      const key = word.toLowerCase();
      return Object.hasOwn(WORDS, key) && (stop || !NEEDS_A_STOP.test(key)) ? `${WORDS[key]}` : whole;
    });
  const symbol = SYMBOLS.find(
    ([example, pattern]) => unit && pattern.test(words) && (example === "%" ? unit === "%" : conversion(unit, example)),
  );
  if (!symbol) return words;
  return words
    .replace(symbol[1], symbol[2])
    .replace(/^\w+(?= temperature$)/, (step) => (Object.hasOwn(STEPS, step) ? `${STEPS[step]}` : step))
    .trim();
}
