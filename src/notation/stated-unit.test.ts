import fc from "fast-check";
import { expect, test } from "vitest";
import { ELEMENTS } from "./elements.ts";
import { inferHolds } from "./holds.ts";
import { unitInHeader, unitInMeaning } from "./stated-unit.ts";

test.each(
  Object.entries({
    "Temp. (℃)": "°C",
    "E/V": "V",
    "C0, mg/L": "mg/L",
    "T / K": "K",
    "Activation T / °C": "°C",
    sinter_T_degC: "degC",
    "Trxn (C)": "C",
    "T ($^\\circ$C)": "°C",
    "S ($\\mu$V K$^{-1}$)": "μV K-1",
    "Coke (wt%, TGA)": "wt%",
    "Weight (lb)": "lb",
    "SR(PPM)": "ppm",
    "conductivity(W/mK)": "W/m/K",
    "p(CH4), bar": "bar",
    "X(O2), %": "%",
    "Cp, J/(g K)": "J/(g K)",
    "Yield（%）": "%",
    "E (V vs. RHE)": "V vs. RHE",
    "Expansion (10^-6 K-1)": "10^-6 K-1",
    "Cation 1 mol%": "mol%",
    surface_energy_J_m2: "J/m2",
    time_min: "min",
    "Fork.length.cm": "cm",
    "Stability / h": "h",
    temp_C: "C",
    temperature_c: "°C",
    melting_point_k: "K",
    "σ ($10^{3}$ S/m)": "10^3 S/m",
    "σ (10$^{3}$ S/m)": "10^3 S/m",
    Tb_F: "°F",
    NO3_MG_L: "mg/L",
    EC_US_CM: "μS/cm",
    WELL_DEPTH_M: "m",
  }),
)("the unit of %s is %s", (header, unit) => {
  expect(unitInHeader(header)).toBe(unit);
});

const UNITLESS = [
  "Dose.mmol.kg",
  "CH4/O2",
  "template_c",
  "rate_k",
  "C/N",
  "m/z",
  "p/p0",
  "F/W",
  "X(C)",
  "n(H)",
  "Site A",
  "elements.N",
  "Catalyst(s)",
  "H2O(g)",
  "theta_s",
  "TA_F",
  "$\\log \\sigma$ (S/cm)",
  "SITE_M",
];
test.each([...UNITLESS, "radius_min", "pH", "Modulus 10³ MPa", "-log(k), min-1", "RH (%)/100"])(
  "%s has no unit",
  (header) => {
    expect(unitInHeader(header)).toBeUndefined();
  },
);

test.each([
  ["Band gap (eV)", "eV"],
  ["critical temperature, K; 0 where none was reported", "K"],
  ["density, g/cm³ (g/L for gases)", "g/cm³"],
  ["Site density in mol/cm2", "mol/cm2"],
  ["heat capacity, J/(g K)", "J/(g K)"],
  ["first element on the A site, blank if none", undefined],
  ["internal energy at 0 K, standardized (z-score, no unit)", undefined],
])("the meaning %j gives the unit %s", (meaning, unit) => {
  expect(unitInMeaning(meaning)).toBe(unit);
});

test("a unit is found after any name, however it is set apart", () => {
  const names = fc.constantFrom("Rate", "x1", "ΔG", "S(CO2)", "Pd leached", "温度", "CH4/O2 flow");
  const units = fc.constantFrom("eV", "mg/L", "°C", "kJ/mol", "m²/g", "µmol h-1 g-1", "wt%", "mA cm⁻²", "nm");
  const frames = fc.constantFrom("N (U)", "N(U)", "N [U]", "N, U", "N / U", "N\n(U)", " N  (U) ");
  fc.assert(
    fc.property(names, units, frames, (name, unit, frame) => {
      expect(unitInHeader(frame.replace(/[NU]/g, (slot) => (slot === "N" ? name : unit)))).toBe(unit);
    }),
    { numRuns: 500 },
  );
});

test("a ratio of elements is never a unit, and no header makes the parser fail", () => {
  const symbols = fc.constantFrom(
    ...ELEMENTS.map(({ symbol }) => symbol).filter((symbol) => !/^(Pa|Am|T.|U)$/.test(symbol)),
  );
  fc.assert(
    fc.property(symbols, symbols, (a, b) => unitInHeader(`${a}/${b}`) === undefined),
    { numRuns: 1000 },
  );
  const noise = fc.string({ unit: fc.constantFrom(..."()[]/,_ gKm-1%"), maxLength: 300 });
  fc.assert(fc.property(noise, (header) => (unitInHeader(header) ?? "").length < 100));
});

test.each([
  [{ name: "M1", type: "text", examples: ["none", "Li", "K", "Mn"] }, "element_symbol"],
  [{ name: "Stable", type: "text", examples: ["Y", "N"] }, undefined],
  [{ name: "Support", type: "text", examples: ["MgO", "SiO2", "C"] }, "formula"],
  [{ name: "Sample", type: "text", examples: ["S1", "S2", "S3"] }, undefined],
  [{ name: "link", type: "text", examples: ["https://doi.org/10.1000/x1"] }, "doi"],
  [
    { name: "c1", meaning: "Atomic number (0 if none)", type: "number", isInteger: true, min: 0, max: 83 },
    "atomic_number",
  ],
  [{ name: "Ref.", type: "text", examples: ["[1]"] }, "reference"],
  [{ name: "Ref_ind", type: "number", isInteger: false }, undefined],
  [{ name: "material_id", type: "text", examples: ["mp-1"] }, "id"],
  [{ name: "acid", type: "text", examples: ["formic"] }, undefined],
])("%j holds %s", (clues, held) => {
  expect(inferHolds({ examples: [], ...clues })).toBe(held);
});

test.each([
  ["Flow smL/min", "smL/min"],
  ["Stirring rev/min", "rev/min"],
  ["Feed bags/h", "bags/h"],
  ["Speed (strokes/min)", "strokes/min"],
  ["Activity U/mg", "U/mg"],
  ["Reaction time/min", "min"],
  ["Time on stream/h", "h"],
  ["flow_sml_min", "sml/min"],
  ["drops per min", undefined],
  ["Price (USD/kg)", undefined],
])("the rate or time %s has the unit %s", (header, unit) => {
  expect(unitInHeader(header)).toBe(unit);
});

test.each([
  ["Reactant_1_mmol", "mmol"],
  ["k_1_s", "1/s"],
  ["Oxide A %", "%"],
])("the 1 or the letter before the unit of %s", (header, unit) => {
  expect(unitInHeader(header)).toBe(unit);
});
