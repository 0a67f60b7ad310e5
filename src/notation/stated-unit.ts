import { elementWithSymbol } from "./elements.ts";
import { withoutTex } from "./tex.ts";
import { cleanText } from "./text.ts";

// `isUnit` accepts whatever converts, which takes in "in", "a" and "pH". A header needs a stricter ear.
const PREFIXED = "[pnμumckMGT]?(?:g|m|s|mol|[Ll]|eV|V|A|W|Wh|Ah|J|Pa|Hz|S|Ω|[Oo]hm|M|N|F|bar|cal|Da|Torr)";
const WHOLE =
  "[°o] ?[CF]|deg ?[CF]?|°|[KChdT]|Å|[Aa]ngstroms?|hrs?|hours?|mins?|minutes?|secs?|seconds?|days?|weeks?|months?|years?|lbs?|mph|atm|psi[ag]?|" +
  "torr|mmHg|pp[mbt][vw]?|rpm|sccm|scfm|slm|cc|dm|cP|amu|Ha|[Hh]artrees?|Ry|[Bb]ohr|μB|[Dd]ebye|[Vv]olts?|[Kk]elvin|" +
  "[Cc]elsius|degrees?|rad|LMH|GPU|[Bb]arrer|HV|a\\.u\\.|equiv\\.?|[NnSs][Mm][Ll]|[NS][Ll]|Nm3|Mpa|Gpa|KJ|Kg|KPa|ev|cps|emu|Am";
const COUNTED = "atoms?|sites?|dec(?:ade)?|f\\.u\\.|cell|cat\\.?|STP";
/** Things that are counted for each unit of something else, as in rev/min. */
const TALLIED =
  /^(?:revs?|counts?|cts|cycles?|drops?|pulses?|strokes?|beats?|steps?|cells?|particles?|molecules?|photons?|events?|pcs|parts|CFU|I?U|m?eq|mEq|turnovers?)$/;
const TIME_UNIT = /^(?:min|h|hr|s|sec|d|days?|hours?|years?)$/;
const TIME_NAME =
  /time|duration|period|delay|interval|\bage|\bTOS|^[tτ](?![a-z]{3})|[Zz]eit|[Dd]auer|life|hold|dwell|ag(e)?ing|stream|ion$/i;
const RECIPROCAL_NAME = /^k(_?[a-z]+)?$|rate|TOF|SV$|freq|wave|shift|coeff|const|inv|^q$/i;
const ATOM = new RegExp(`^(?:${PREFIXED}|${WHOLE})(?:_?cat\\.?)?(?:\\^?-?\\d)?$`);
const QUALIFIER = new RegExp(`^(?:(?:${COUNTED})(?:\\^?-\\d)?|\\^?-\\d|1|per|%)$`);
const PERCENT = /^(?:(?:wt|w|weight|mass|mol|mole|vol|at|atomic)\.?[ -]?)?(?:%|percent)$/i;
const SCALE = /^(?:[x×*] ?)?(?:10\^?-?\d+|1e-?\d+) ?/i;
const AGAINST = / vs\.? .*$/;

const TEMPERATURE =
  /[Tt]emp|TEMP|(?<![A-Z])T(?![a-z]{3})|^T(rxn|calc|red|max|min|melt|dec)|[Pp]oint|[Aa]nneal|[Cc]alcin|温度/;
/** Databases fold the capital of `temperature_C`. */
const SNAKE_TEMPERATURE = /(?:^|_)(?:temp|temperature|(?:melting|boiling)_point)_(?:deg_?)?([ck])$/;
/** Others write everything in capitals, as in `NO3_MG_L` and `WELL_DEPTH_M`. */
const SNAKE_CAPITALS =
  /^[A-Z\d_]+_([MUN]G_(?:L|KG|M3)|[MU]S_CM|(?<=(?:DEPTH|HEIGHT|LENGTH|WIDTH|DISTANCE|ELEVATION)_)[CK]?M)$/;
/** A lone capital is also an element or a site, so it is a unit only after a name of its quantity. */
const QUANTITIES: Record<string, RegExp> = {
  K: TEMPERATURE,
  C: TEMPERATURE,
  V: /^[EUVη](?![a-z]{4})|[Pp]otential|[Vv]olt|[Bb]ias|[Ee]dge/,
  W: /^P$|[Pp]ower|[Ll]amp|[Ii]ntensity/,
  A: /^[Ii]$|[Cc]urrent/,
  M: /^c$|[Cc]onc|[Mm]olarity/,
  L: /^V$|[Vv]ol/,
  J: /[Ee]nergy|[Hh]eat|[Ww]ork/,
  N: /[Ff]orce|[Ll]oad$/,
  T: /[Ff]ield/,
  h: /^t(?![a-z]{3})|^T\d\d$|[Tt]ime|TOS|[Dd]ura(tion|bility)|[Ss]tability|[Ll]ife|[Dd]well/,
  s: /^[tτ](?![a-z]{3})|[Tt]ime|[Dd]uration/,
  d: /^t$|[Tt]ime|[Dd]uration|[Aa]ge$/,
  g: /^m$|[Mm]ass|[Ww]eight/,
  m: /[Ll]ength|[Hh]eight|[Dd]epth|[Dd]istance|[Ww]idth/,
};
const SAFE_IN_BRACKETS = /^[KVWMLhsdgm]$/;
// After a bare space these are likelier a word, a formula or an abbreviation.
const UNSAFE_SUFFIX =
  /^(min|mol|atm?|days?|weeks?|months?|years?|hours?|seconds?|degrees?|cell|rad|cc|Ha|Ry|T\w|[GM][A-Zm]|[A-Z]\^?\d|[a-z]\d)$/;

/** Whether the text is written as scientists write a unit. It need not be one that converts. */
export function looksLikeUnit(text: string): boolean {
  const unit = cleanText(text).replace(AGAINST, "");
  if (unit.length > 40) return false;
  if (PERCENT.test(unit) || ATOM.test(unit)) return !/^[A-Z]\d$/.test(unit);
  const parts = unit.split(/[ /·•*()]+|(?<=[a-zA-Z\d])\.(?=[a-zA-Z])(?!u\.)/).filter(Boolean);
  const isSound = parts.every(
    (part, at) => ATOM.test(part) || QUALIFIER.test(part) || (at === 0 && TALLIED.test(part) && /\/|-1/.test(unit)),
  );
  // C/N and S/C are ratios of elements.
  return isSound && parts.some((part) => ATOM.test(part)) && !/^[A-Z]\d?\/[A-Z]\d?$/.test(unit);
}

/** The unit in a header such as `Temp. (℃)`, `E/V`, `C0, mg/L` or `binding_eV`. */
export function unitInHeader(header: string): string | undefined {
  const name = asWritten(header);
  if (/(?<![a-z])(log(10)?|ln)(?![a-z])/i.test(name)) return undefined;
  // Autocorrection turns (C) into the copyright sign.
  if (/©$/.test(name) && TEMPERATURE.test(name)) return "°C";
  const scale = SNAKE_TEMPERATURE.exec(name)?.[1];
  if (scale) return scale === "c" ? "°C" : "K";
  if (/([Tt]emp[a-z]*|(?<![A-Za-z])T[a-z]?)_F$/.test(name)) return "°F";
  const [, capitals] = SNAKE_CAPITALS.exec(name) ?? [];
  if (capitals)
    return capitals
      .toLowerCase()
      .replace("_", "/")
      .replace(/^u/, "μ")
      .replace(/(?<=\/)l$|(?<=^.)s/, (own) => own.toUpperCase());
  const bracketed = unitInBrackets(name);
  if (bracketed) return bracketed;
  if (name.split(/ ?\/ ?/).every(elementWithSymbol) && !/^(U ?\/ ?V|P ?\/ ?Pa)$/.test(name)) return undefined;
  if (/^[^/]{3,}\//.test(name) && looksLikeUnit(name)) return name;
  for (const mark of name.matchAll(/, ?| ?\/ ?| in |[ _]|(?<=[A-Za-z]{2}[a-z])\.(?=[a-zA-Z]+$)/g)) {
    const [stem, rest] = [name.slice(0, mark.index), name.slice(mark.index + mark[0].length)];
    const unit = mark[0] === "_" ? fromSnakeCase(rest) : rest.replace(/^pct$/, "%");
    if (stem === "" || /^[^([]*[)\]]/.test(unit) || !looksLikeUnit(unit) || /^(1|per) /.test(unit)) continue;
    // The T of "Activation T / °C" is no tesla, nor is anything counted per degree.
    if (/^(T|[a-z]{4,}) ?\/ ?(°|deg ?|o)?[CK]$/.test(unit)) continue;
    // Dose.mmol.kg has lost the marks between the parts of its unit.
    if (mark[0] === "." && stem.includes(".") && looksLikeUnit(stem.replace(/.*\./, ""))) return undefined;
    // In Reactant_1_mmol the 1 counts reactants, and in Oxide A % the A names an oxide.
    if ((mark[0] === "_" && unit.startsWith("1/") && !RECIPROCAL_NAME.test(stem)) || /^[A-Z] %$/.test(unit)) continue;
    if (/(^|[ _])per$/i.test(stem) || (mark[0] === "_" && TIME_UNIT.test(unit) && /flow|speed|rate/i.test(stem)))
      return undefined;
    const rate = mark[0] === "/" ? rateAfter(stem, unit) : undefined;
    if (rate) return rate;
    if (/10\^?[-⁻]?[\d⁰¹²³⁴-⁹]+$/.test(stem)) return undefined;
    const quantity = QUANTITIES[unit === "min" ? "h" : unit];
    const isDoubtful = unit.length === 1 ? /\p{L}/u.test(unit) && unit !== "Å" : UNSAFE_SUFFIX.test(unit);
    const isSetApart = /,| in | \/ /.test(mark[0]) || (mark[0] === "/" && /^(min|mol|atm)$/.test(unit));
    if (!isDoubtful || quantity?.test(stem) || (isSetApart && unit.length > 1)) return unit;
  }
  return /(?:(?:wt|mol|vol|at)\.?)?%$/.exec(name)?.[0];
}

/** In `Flow smL/min` the last word is a part of the unit, known or not. In `Reaction time/min` it is the quantity. */
function rateAfter(stem: string, unit: string): string | undefined {
  const word = /[^\s_,([]*$/.exec(stem)?.[0] ?? "";
  const isRate =
    TIME_UNIT.test(unit) &&
    !TIME_NAME.test(word) &&
    !/^(time|duration)\b/i.test(stem) &&
    (word !== stem || /[^s]s$/.test(word)) &&
    !/^\p{Lu}\p{Ll}{3}/u.test(word);
  return word !== "" && (isRate || TALLIED.test(word)) ? `${word}/${unit}` : undefined;
}

/** The unit in a description such as `Band gap (eV)` or `boiling point, K; 0 if unknown`. */
export function unitInMeaning(meaning: string): string | undefined {
  const text = asWritten(meaning);
  if (/\blog(arithm|10)?\b|z-score|unitless|dimensionless|no unit/i.test(text)) return undefined;
  const clauses = text.matchAll(/(?:, | in )(?=([^,;]+?)(?: per [a-z ]+)?(?:[,;]| \(|\. [A-Z]|\.?$))/g);
  const named = [...clauses].find(({ 1: unit = "", index }) => isUnitAfter(text.slice(0, index), unit));
  return unitInBrackets(text.split(/, (?=\S+ \()/)[0] ?? "") ?? named?.[1] ?? unitInBrackets(text);
}

function asWritten(text: string): string {
  return withoutTex(text.slice(0, 500))
    .replace(/[\uff01-\uff5e℃℉]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\bPP[MB]\b/g, (unit) => unit.toLowerCase())
    .replace(/\bW\/mK\b/, "W/m/K")
    .replace(/[º˚](?=[CF])/g, "°")
    .replace(/\s+/g, " ")
    .trim();
}

function unitInBrackets(text: string): string | undefined {
  for (const match of [...text.matchAll(/[([]((?:[^()[\]]|\([^()]*\))+)[)\]]/g)].reverse()) {
    // What follows a comma, as in (wt%, TGA), is a remark.
    const unit = (match[1] ?? "").replace(/^[<>/] ?|^in |(?<=^[^\d,]{2,}), [A-Za-z]{3,}$/g, "").trim();
    const stem = text.slice(0, match.index);
    // The brackets of W/(m K) hold only a part of the unit.
    if (stem.endsWith("/")) continue;
    if (/^ ?[/x×*] ?\d/.test(text.slice(match.index + match[0].length))) return undefined;
    // A scale stays in the unit, so that nothing converts it as if it were not there.
    const unscaled = cleanText(unit).replace(SCALE, "");
    // The bracket in J/(g K) is a part of a unit.
    if (/\/$/.test(stem) && ATOM.test(/[^\s,(]*(?=\/$)/.exec(stem)?.[0] ?? "") && /[\s,(]/.test(stem)) continue;
    if (/(?<![a-z])ratio/i.test(text.slice(match.index))) return undefined;
    // Catalyst(s) is a plural, and H2O(g) a gas.
    if (/^[sg]$/.test(unit) && !stem.endsWith(" ") && !QUANTITIES[unit]?.test(stem)) continue;
    const isSymbolArgument = /^[A-Za-z]$/.test(stem) && unit.length === 1 && !QUANTITIES[unit]?.test(stem);
    if (!isSymbolArgument && isUnitAfter(stem.trim(), unscaled)) return unit;
  }
  return undefined;
}

function isUnitAfter(stem: string, unit: string): boolean {
  if (!looksLikeUnit(unit)) return false;
  return !/^[A-Za-z]$/.test(unit) || SAFE_IN_BRACKETS.test(unit) || Boolean(QUANTITIES[unit]?.test(stem));
}

/** `J_m2` is J/m2, `mol_g_h` is mol/g/h, and `wt_pct` is wt%. */
function fromSnakeCase(text: string): string {
  const unit = text.replace(/_?(pct|percent)$/, "%").replace(/_per_/g, "_");
  return unit.replaceAll("_", /-\d/.test(unit) ? " " : "/");
}
