const SIGNS = new Map(
  Object.entries({
    ...{ circ: "°", degree: "°", AA: "Å", cdot: "·", "%": "%", Omega: "Ω", Delta: "Δ" },
    ...{ alpha: "α", beta: "β", gamma: "γ", eta: "η", kappa: "κ", mu: "μ", rho: "ρ", sigma: "σ" },
  }),
);

/** Text without the TeX that headers are written with, as in `$^\circ$C`, `cm$^{-1}$` and `E_{g}`. */
export function withoutTex(text: string): string {
  const plain = (math: string): string =>
    math
      .replace(/\\([a-zA-Z]+|%)( ?)/g, (_, name: string, space: string) => SIGNS.get(name) ?? name + space)
      // The power of 10^3 must stay one.
      .replace(/[{}]|(?<!10)\^/g, "");
  return text
    .replace(/(?<=10)\$\^/g, () => "^$^")
    .replace(/\$([^$]*[\\^_][^$]*)\$/g, (_, math: string) => plain(math))
    .replace(/[_^]\{[^{}]*\}/g, plain)
    .replace(/\\([a-z]+)/g, (whole, name: string) => SIGNS.get(name) ?? whole);
}
