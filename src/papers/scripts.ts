const paired = (plain: string, shifted: string): Map<string, string> =>
  new Map([...plain].map((letter, at) => [letter, [...shifted][at] ?? letter]));

const RAISED = paired(
  "0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWαβγδ",
  "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵅᵝᵞᵟ",
);
const LOWERED = paired("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋");

/** Matches one character that `raised` gives. */
export const RAISED_CHARACTER = `[${[...new Set(RAISED.values())].join("")}]`;

/** Superscript formatting as plain text that keeps its sense: 10⁵, cm⁻¹, or 85ᵃ for a footnote. */
export function raised(text: string): string {
  const core = text.trim();
  if (/^[o◦∘○º]$/.test(core)) return text.replace(core, "°");
  if (/^(st|nd|rd|th|\[.*\])$/.test(core)) return text;
  // Unicode has no raised form of a few letters.
  if (/[qCFQSXYZ]/.test(core)) return /\p{L}{3}/u.test(core) ? text : text.replace(core, () => `^${core}`);
  return text.replace(core, () => [...core.replace(/(?<=^[-−–+]) /, "")].map((one) => RAISED.get(one) ?? one).join(""));
}

/** Subscript formatting as plain text: TiO₂. Names such as the "ads" of an energy stay as they are. */
export function lowered(text: string): string {
  return /\d/.test(text) ? [...text].map((one) => LOWERED.get(one) ?? one).join("") : text;
}
