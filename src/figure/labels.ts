// Users' text as a figure sets it: formulas with subscripts, units with powers, and cut to fit.
import { withoutControls } from "../support/markup.ts";
import { shortened } from "../support/words.ts";

export const FONT_SIZE = 10;

const [LOW, HIGH] = ["₀₁₂₃₄₅₆₇₈₉", "⁰¹²³⁴⁵⁶⁷⁸⁹"];
/** The list in `notation` loads only in Node. The heaviest elements are in no sample. */
const ELEMENTS = new Set(
  `H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr
  Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb
  Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf`.split(/\s+/),
);
const FORMULA = /(?<![A-Za-z\d])(?:[A-Z][a-z]?(?:\d+(?:\.\d+)?)?|\((?:[A-Z][a-z]?\d*)+\)\d*)+(?![a-z\d]|\.[a-z])/g;
/** Any other single symbol with a number, such as S2 or P25, is likelier a sample's name. */
const MOLECULES = /^(?:[HNOF]2|O3|Cl2|Br2|I2|C60)$/;
const POWER =
  /(?<![\p{L}\d])([nμµumck]?(?:m|g|s|L|mol)(?:_?cat)?|h|min|K|Å|dec|bar)(?:\^?\(([-−]?\d)\)|\^([-−]?\d)|([-−]\d)|(?<=[mÅs])([23]))(?![\p{L}\d.])/gu;

const lowered = (digits: string): string => digits.replace(/\d/g, (digit) => LOW[Number(digit)] ?? digit);
export const raised = (digits: string): string => digits.replace(/[\d−-]/g, (digit) => HIGH[Number(digit)] ?? "⁻");

/** `Al2O3` as Al₂O₃. A name that only looks like a formula stays as it is. */
export function typeset(text: string): string {
  return withoutControls(text.replace(/\s+/g, " ")).replace(FORMULA, (word) => {
    const symbols = word.match(/[A-Z][a-z]?/g) ?? [];
    const isNumbered = /(?<![\d.])(?:0\d|\d{3})/.test(word) || /^[A-Z]+(?:1|[5-9]|\d\d)$/.test(word);
    const isFormula =
      symbols.length > 1
        ? symbols.every((symbol) => ELEMENTS.has(symbol)) && (!isNumbered || word === "SF6")
        : MOLECULES.test(word);
    return isFormula ? lowered(word) : word;
  });
}

/** Also raises the powers in `mol g-1 h-1` and `m2/g`. */
export function typesetTitle(text: string): string {
  return typeset(text).replace(POWER, (_, unit, ...powers) => unit + raised(powers.slice(0, 4).find(Boolean)));
}

/** Text has no size until it is set, so this errs on the wide side for the fonts that a figure names. */
export function widthOf(text: string): number {
  const ems = [...text].map((char) =>
    /[iljI.,:;'|() /]/.test(char)
      ? 0.36
      : /[₀-₉⁰-⁹¹²³]/.test(char)
        ? 0.48
        : /[\u2e80-\u{3ffff}mwMW%…]/u.test(char)
          ? 1
          : /\p{Lu}/u.test(char)
            ? 0.72
            : 0.61,
  );
  return FONT_SIZE * ems.reduce((sum, em) => sum + em, 0);
}

/** Cut in the middle, since names in a series often differ only at their ends. */
export function fitted(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const [start, end] = [[...shortened(text, 200)], [...text].slice(-200)];
  for (let kept = Math.min(start.length, 200); ; kept--) {
    const cut = `${start.slice(0, Math.ceil(kept * 0.6)).join("")}…${end.slice(end.length - Math.floor(kept * 0.4)).join("")}`;
    if (kept <= 1 || widthOf(cut) <= width) return cut;
  }
}

/** One line or two. The end is kept, since the unit is there. */
export function wrapped(text: string, width: number): string[] {
  const words = text.split(" ");
  const count = words.findIndex((_, at) => widthOf(words.slice(0, at + 1).join(" ")) > width);
  return count < 1
    ? [fitted(text, width)]
    : [words.slice(0, count).join(" "), fitted(words.slice(count).join(" "), width)];
}

/** Lowered and raised digits in an SVG's text become ordinary ones that are shifted, since many fonts lack them. */
export function withShiftedDigits(svg: string): string {
  const [down, up] = [0.22 * FONT_SIZE, -0.38 * FONT_SIZE];
  return svg.replace(/(?<=>)[^<>]*[₀-₉⁰-⁹¹²³⁻][^<>]*(?=<\/text>)/g, (text) => {
    let level = 0;
    const parts = text.split(/([₀-₉]+(?:\.[₀-₉]+)?|⁻?[⁰¹²³⁴-⁹]+)/).map((part, at) => {
      const next = at % 2 === 0 ? 0 : LOW.includes(part.charAt(0)) ? down : up;
      if (part === "" || next + level === 0) return part;
      const shift = (next - level).toFixed(1);
      level = next;
      return at % 2 === 0
        ? `<tspan dy="${shift}">${part}</tspan>`
        : `<tspan dy="${shift}" font-size="${0.75 * FONT_SIZE}">${part.normalize("NFKC")}</tspan>`;
    });
    return parts.join("");
  });
}
