/** Text that is safe between tags and in a quoted attribute, in HTML and XML. */
export function escaped(text: string): string {
  return withoutControls(text).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** XML has no way to write these characters, and TeX obeys some. */
export function withoutControls(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");
}

const GREEK =
  "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta κkappa λlambda μmu µmu νnu ξxi πpi ρrho σsigma τtau φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΣSigma ΦPhi ΨPsi ΩOmega";
const SIGNS = "±pm ×times ·cdot ≤leq ≥geq ≈approx ∼sim →rightarrow ∞infty";

const LATEX_NAMES: Record<string, string> = {
  ...Object.fromEntries(`${GREEK} ${SIGNS}`.split(" ").map((entry) => [entry.charAt(0), `$\\${entry.slice(1)}$`])),
  ...Object.fromEntries([..."&%$#_{}"].map((char) => [char, `\\${char}`])),
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After a line break, a bare bracket or star would be read as that command's option.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  '"': "''",
  "−": "$-$",
  "–": "--",
  "†": "\\dag{}",
  "℃": "°C",
  "\ufffd": "?",
};

/** Text that stays text in LaTeX. Greek letters and lowered digits become commands, since pdfLaTeX stops at them. */
export function latex(text: string): string {
  return withoutControls(text)
    .replace(/\s+/g, " ")
    .replace(/([₀-₉]+(?:\.[₀-₉]+)?)|([⁺⁻⁰¹²³⁴-⁹]+)|[^\w ]|_/gu, (char, low, high) =>
      low || high
        ? `\\text${low ? "sub" : "super"}script{${char.normalize("NFKC").replace("−", "$$-$$")}}`
        : (LATEX_NAMES[char] ?? char),
    );
}
