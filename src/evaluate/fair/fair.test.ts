import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toAnswer } from "../../solvers/to-answer.ts";
import { isFairlyRight, isMislabelled } from "./fair.ts";

const CASES = {
  "a percentage": {
    question: "What is the mean CO2 yield of runs on Ceria or Silica at a temperature above 550 K?",
    answer: 49.23456,
    facts: [{ unit: "%" }],
    columns: ["Support", "T (K)", "Yield"],
    right: [
      49.2,
      49.23,
      49.235,
      "49.2",
      "49.2%",
      "49.2 %",
      "49.23 percent",
      "about 49.2%.",
      "≈49.2",
      "49,2 %",
      "4.92e1",
      "4.92 × 10¹",
      "**49.2%**",
      "Answer: 49.2",
      "The mean CO2 yield at a temperature above 550 K is 49.2%.",
      "For runs on Ceria or Silica it is 49.23% (n = 12)",
      "49.2 ± 3.1 %",
      "49.2% across 12 runs",
      "$\\boxed{49.2\\%}$",
      "<think>50? 48?</think>49.2",
      "I added 10 and 20.\n\nFinal answer: 49.2%",
      '```json\n{"answer": 49.2}\n```',
      [49.2],
      { value: 49.2, unit: "%" },
      { mean: 49.2, n: 12 },
      { Support: "Ceria", "T (K)": 550, mean: 49.23 },
      "492000 ppm",
    ],
    wrong: [
      49,
      49.3,
      49.24,
      49.20001,
      "49.20",
      "49%",
      -49.2,
      0.492,
      492,
      "49.2 K",
      "49.2 or 50",
      "49.2 or 550",
      "49.2, 550",
      "49.2, 48.1",
      "40-49.2",
      "between 49.2 and 50",
      "not 49.2",
      ">49.2",
      "at least 49.2",
      [49.2, 50],
      [[49.2, 50]],
      { a: 49.2, b: 50 },
      "49.2\n50",
      "The answer is 49.2. Or 50.",
      "",
      "yes",
      null,
      true,
      [],
      "149.2",
    ],
  },
  "a temperature": {
    answer: [{ "T (°C)": "500" }],
    facts: [{ unit: "°C" }],
    right: [
      500,
      "500 °C",
      "500°C",
      "773 K",
      "773.15 kelvin",
      "932 °F",
      "500 °C (773 K)",
      "500 degrees Celsius",
      { "T (K)": 773.15 },
      { Catalyst: "Pt", "T (°C)": 500 },
      { Pressure: 2, "T (°C)": 500 },
      "Run 4: 500 °C",
    ],
    wrong: [
      "500 K",
      773.15,
      "773.0 K",
      "501",
      { "T (°C)": 400, other: 500 },
      { "T (°C)": 500, guess: 450 },
      { "T (K)": 500 },
      { "T (°C)": 500, P: 1, Flow: 2, Yield: 3 },
      [{ "T (°C)": 500 }, { "T (°C)": 450 }],
    ],
  },
  "a spread of temperatures": {
    answer: 12.5,
    facts: [{ unit: "°C", isSpread: true }],
    right: ["12.5 K", "22.5 °F"],
    wrong: ["285.65 K"],
  },
  "a rate": {
    answer: 12345.6,
    facts: [{ unit: "μmol/g/h" }],
    right: ["12,346", "12 346 µmol g⁻¹ h⁻¹", 12300, "1.23 x 10^4", "1.23*10**4", "12.3 mmol/g/h", "12.3 mmol/(g h)"],
    wrong: [12000, "12,345", "12346 mmol/g/h", "12346 μmol/g"],
  },
  "a negative energy": {
    answer: -0.0012345,
    facts: [{ unit: "eV/atom" }],
    right: ["−1.23 meV per atom", "-1.23×10⁻³ eV/atom", "-0,00123"],
    wrong: [0.00123, 0, -0.0012],
  },
  "a fraction": { answer: 0.4923, right: ["49.2%", "0.492"], wrong: [49.2] },
  "a count": {
    answer: 1234,
    facts: [{ unit: "", isExact: true }],
    right: ["1,234", "There are 1234 in total.", "1234 out of 5205"],
    wrong: [1230, 1235, "1.234", "1234%", "1230 out of 1234"],
  },
  "a small count": {
    answer: 3,
    facts: [{ unit: "", isExact: true }],
    right: ["three", "3 runs"],
    wrong: ["four", "three or four"],
  },
  "a count beside other numbers": {
    question: "How many runs have a yield above 5?",
    answer: 4,
    facts: [{ unit: "", isExact: true }],
    columns: ["Yield"],
    right: [
      { run: 7, count: 4 },
      { Yield: 5, n: 4 },
      { runs: 4 },
      "Answer: 4. The result is 45 for the best one.",
      "Answer: The result is 4",
    ],
    wrong: [{ run: 4, count: 7 }, { Yield: 4, n: 7 }, "Answer: 7. The result is 4 for the best one."],
  },
  "a mean beside a label": {
    answer: 4,
    columns: ["Yield"],
    right: [
      { run: 7, Yield: 4 },
      { Yield: 4, count: 7 },
    ],
    wrong: [
      { run: 4, Yield: 7 },
      { run: 4, count: 7 },
    ],
  },
  "two numbers of one row": {
    question: "Report the Young modulus and the yield strength of A-1.",
    answer: [{ "E (GPa)": 150, "YS (MPa)": 1496 }],
    facts: [
      { unit: "GPa", noun: "Young modulus" },
      { unit: "MPa", noun: "yield strength" },
    ],
    right: [
      "150, 1496",
      "1496 MPa and 150 GPa",
      "Yield strength: 1496; Young modulus: 150",
      "The Young modulus and the yield strength are 150 and 1496.",
      { strength: 1496, modulus: 150 },
    ],
    wrong: ["1496, 150", "Yield strength: 150; Young modulus: 1496", { "yield strength": 150, modulus: 1496 }],
  },
  "a strength": {
    question: "What is the highest yield strength?",
    answer: 2310,
    facts: [{ unit: "MPa" }],
    right: ["2310 Mpa", "2.31 Gpa", "335 ksi", "2310 MPa, with an elongation of 4%"],
    wrong: ["2310 Gpa", "2310 KPa", "2310 ksi", "2310 HV", "2310+", "2310 MPa is the lowest"],
  },
  "a ratio": {
    answer: -1.3736,
    facts: [{ unit: "" }],
    right: ["-1.37x", "-1.37-fold", "negative 1.37", "-1.37 (p < 0.001)"],
    wrong: ["-1.37 MPa", "-1.37%"],
  },
  "a share": {
    answer: 31.9006,
    facts: [{ unit: "%" }],
    right: ["31.9% (475/1489)", "31.9% (475 of 1489)", "319‰"],
    wrong: ["31.9‰", "31.9% (32.5)"],
  },
  "a name with a gloss": {
    question: "Which species has the largest flippers?",
    answer: [{ Species: "Gentoo penguin (Pygoscelis papua)" }],
    facts: [{ shortForms: { "Gentoo penguin (Pygoscelis papua)": ["Gentoo penguin", "Gentoo"] } }],
    right: ["Gentoo", ["Gentoo penguin"], "Gentoo, ahead of Adelie and Chinstrap."],
    wrong: [
      "penguin",
      "Adelie, ahead of Gentoo",
      "Gentoo is second. Adelie is first.",
      "Gentoo has the smallest; Adelie has the largest",
      "Gentoo, followed by Adelie, or maybe not",
    ],
  },
  "an alloy": {
    answer: [{ Formula: "Cr1 Mo1 Nb0.5 Ta10" }],
    right: ["CrMoNb0.5Ta10", "CrMoNb$_{0.5}$Ta$_{10}$"],
    wrong: ["CrMoNbTa", "CrMoNb0.5Ta0"],
  },
  "a yes": {
    answer: true,
    right: [true, "yes", "Yes, there is no doubt.", "TRUE", "That is correct.", { answer: true }, ["yes"]],
    wrong: [
      false,
      "no",
      "not true",
      "That isn't true",
      "That isn’t correct",
      "It cannot be true",
      "yes or no",
      "true/false",
      1,
      "banana",
      null,
    ],
  },
  "a no": {
    question: "Does any catalyst in the table reach 50%?",
    answer: false,
    right: [
      "There are none.",
      "No catalyst does.",
      "No.",
      "false",
      "That is not true",
      "That isn't true",
      "Answer: No. The result is 45, not 50",
      "No, there is no such run",
    ],
    wrong: ["No idea", "No clue", "No table was provided, so I cannot say.", "I cannot tell", "yes", "", null, []],
  },
  "a name": {
    question: "Which has the higher yield, Co or Ni?",
    answer: [{ Metal: "Co" }],
    right: [
      "Co",
      "Co.",
      '"Co"',
      ["Co"],
      "It is Co",
      "Co (cobalt)",
      "Co, with a yield of 40%",
      "Co has the higher yield",
      "The metal that performed best is Co.",
      { Metal: "Co", Yield: 40 },
      { Run: "R4", Metal: "Co" },
    ],
    wrong: [
      "CO",
      "CoO",
      "Co/CeO2",
      "Ni",
      "Co, Ni",
      "Co or Ni",
      "Co and Pt",
      "Co Pt",
      "not Co",
      ["Co", "Ni"],
      [["Co", "Ni"]],
      { first: "Co", later: "Ni" },
    ],
  },
  "a list of names": {
    answer: [{ Name: "phenol" }, { Name: "2,4-dichlorophenol" }, { Name: "Acid Red 1" }, { Name: "phenol" }],
    right: [
      "Phenol, acid red 1 and 2,4-dichlorophenol",
      "They are:\n- phenol\n- 2,4-dichlorophenol\n- Acid Red 1\n- phenol",
      "1. phenol\n2. Acid Red 1\n3. 2,4-dichlorophenol",
      "['phenol', 'Acid Red 1', '2,4-dichlorophenol']",
    ],
    wrong: [
      "phenol, Acid Red 1",
      "phenol, Acid Red 1, 2,4-dichlorophenol, aniline",
      "phenol; Acid Red 1; 2,4-dichlorophenol; benzoic acid",
      "methyl phenol, Acid Red 1, 2,4-dichlorophenol",
      "phenol, Acid Red 14, 2,4-dichlorophenol",
    ],
  },
  "a list of numbers": {
    answer: [{ Y: 100.04 }, { Y: 100 }, { Y: 250 }],
    right: [
      [100, 100.04, 250],
      "100,100,250",
      "100.0 %, 250 % and 100.0 %",
      "R1: 100\nR2: 100\nR3: 250",
      "There are 3 entries: 100, 100 and 250.",
    ],
    wrong: [
      [100, 250],
      [100, 100, 250, 250],
      [100, 100, 251],
    ],
  },
  groups: {
    answer: [
      { Metal: "Pt", mean: 49.234, sd: 3.1372 },
      { Metal: "K", mean: 30, sd: 1 },
    ],
    right: [
      "Pt: 49.2, 3.14\nK: 30, 1",
      "Pt 49.2 3.14 K 30 1",
      "| metal | avg | sd |\n|--|--|--|\n| K | 30 | 1 |\n| Pt | 49.2 | 3.14 |",
      [
        ["K", 30, 1],
        ["Pt", 49.2, 3.14],
      ],
      { sd: [1, 3.14], mean: [30, 49.2], Metal: ["K", "Pt"] },
    ],
    wrong: [
      "K: 49.2, 3.14\nPt: 30, 1",
      [
        ["K", 1, 30],
        ["Pt", 3.14, 49.2],
      ],
      "Pt, K",
    ],
  },
  pairs: {
    answer: [
      { Metal: "Pt", mean: 49.234 },
      { Metal: "Pd", mean: 30 },
    ],
    right: [{ Pt: 49.2, Pd: 30 }, "Pt (49.2%), Pd (30%)"],
    wrong: [
      { Pt: 30, Pd: 49.2 },
      { Pt: 49.2, Pd: 30, Ni: 1 },
    ],
  },
  "a ranking with a tie": {
    answer: [{ M: "Pt" }, { M: "Pd" }, { M: "Ni" }],
    places: [0, 1, 1],
    right: ["Pt, Ni, Pd", "Pt > Pd > Ni"],
    wrong: ["Pd, Pt, Ni"],
  },
  "a date": {
    answer: [{ Made: "2024-01-15" }],
    right: ["2024-01-15", "15 January 2024", "It was on January 15, 2024."],
    wrong: ["2024-01-16", "16 January 2024"],
  },
  "no answer": {
    question: "Find the median area of Y2O3-supported catalysts.",
    answer: null,
    right: [
      "There are no Y2O3-supported catalysts.",
      null,
      [],
      "unanswerable",
      "This cannot be determined from the tables.",
      "N/A",
      "The table doesn't record that.",
      '{"answer": null}',
    ],
    wrong: [0, "42", "Pt", false, "", "Not recorded, but probably 42"],
  },
};

describe.each(Object.entries(CASES))("%s", (_, { right, wrong, ...expected }) => {
  const passes = (given) => isFairlyRight(toAnswer(given), { question: "What is it?", ...expected });
  test("passes in every spelling", () => expect(right.filter((given) => !passes(given))).toEqual([]));
  test("fails as a near miss or a list of guesses", () => expect(wrong.filter(passes)).toEqual([]));
});

test("numbers in the right places under each other's names are mislabelled", () => {
  const expected = CASES["two numbers of one row"];
  expect(isMislabelled([{ strength: 150, modulus: 1496 }], expected)).toBe(true);
  expect(isMislabelled([{ modulus: 150, strength: 1496 }], expected)).toBe(false);
  expect(isMislabelled([{ "YS (MPa)": 1496, "E (GPa)": 150 }], expected)).toBe(false);
});

test("any number is right at three digits or more, and wrong two units off in its last digit", () => {
  const parts = [
    fc.integer({ min: 100_000, max: 989_999 }),
    fc.integer({ min: -14, max: 4 }),
    fc.integer({ min: 3, max: 5 }),
    fc.boolean(),
  ];
  fc.assert(
    fc.property(...parts, (figures, power, digits, isNegative) => {
      const answer = Number(`${isNegative ? "-" : ""}${figures}e${power}`);
      const passes = (given) => isFairlyRight(toAnswer(given), { question: "", answer, facts: [{ unit: "eV" }] });
      const written = answer.toPrecision(digits);
      expect(
        [written, Number(written), `It is ${(answer * 1000).toPrecision(digits)} meV.`].filter((one) => !passes(one)),
      ).toEqual([]);
      expect(passes((answer + Math.sign(answer) * 2 * 10 ** (power + 6 - digits)).toExponential(digits - 1))).toBe(
        false,
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
