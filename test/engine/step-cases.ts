// What plans in steps give on the tables of tables.ts, worked out by hand. It holds on every engine.

const on = (table) => (steps, value?, inner?) => ({ table, steps, value, let: inner });
const [runs, lab, metals] = [on("runs"), on("lab"), on("metals")];
const highest = (column) => ({ column, order: "highest" });
const lowest = (column) => ({ column, order: "lowest" });
const where = (filter) => ({ filter });
const ids = { select: ["run"] };
const labels = (...names) => names.map((name) => [name]);
const flat = (more) => ({ table: "lab", tool: "calculate_data", column: "pb", ...more });
const claim = (claim, ...conditions) => ({ table: "lab", tool: "making_judge", claim, conditions });
const inOrder = { isOrdered: true };
const toMetals = { join: "metals", on: [{ column: "metal", equals: "symbol" }] };

/** A plan, its answer as rows of cells, and what else its result must hold. */
export const STEP_ANSWERS = [
  [
    "several results for each group",
    lab([{ summarize: { mean: "mean(conv)", sd: "round(sd(conv), 3)", n: "count()" }, by: ["metal"] }]),
    [
      ["Co", 40, 28.284, 2],
      ["Pt", 50, 30, 3],
    ],
    { ...inOrder, units: { mean: "%", sd: "%" } },
  ],
  ["all columns", metals([where("symbol = 'Hg'")]), [["Hg", 13.53, -38.8, 630]]],
  ["mg and g add up", lab([where("run = 'r2'")], "mass + additive"), 2.25, { unit: "g" }],
  ["a yield from two percentages", lab([where("run = 'r2'")], "conv * sel"), 40, { unit: "%" }],
  ["a percentage of a mass, by hand", lab([where("run = 'r2'")], "mass * conv / 100"), 1, { unit: "g" }],
  ["the same, converted by hand", lab([where("run = 'r2'")], "conv * sel / 100"), 40, { unit: "%" }],
  ["a ratio of like units is a pure number", lab([where("run = 'r2'")], "mass / additive"), 8, { unit: undefined }],
  ["units cancel", lab([where("run = 'r2'")], "additive / (mass * mass) * mass * mass"), 250, { unit: "mg" }],
  ["1000/T takes kelvin", lab([where("run = 'r1'")], "1000 / t"), 2, { unit: "1/K", warning: "from °C to K" }],
  ["a difference of °C takes no offset", lab([], "convert(max(t) - min(t), 'K')"), 200, { unit: "K" }],
  ["nor does it in a comparison", lab([], "range(t) = 200 K"), true],
  ["a step in K is added to °C", lab([], "min(t) + 10 K"), 236.85, { unit: "°C" }],
  ["a percent change", lab([], "percent_change(min(conv), max(conv))"), 300, { unit: "%" }],
  [
    "a division by zero is missing, and counted",
    lab([], "mean(conv / (mass - 2))"),
    (20 / -1 + 80 / 2 + 20 / -1 + 60 / 2) / 4,
    { skipped: 1, unit: "%/g", warning: "In 1 row, conv ÷ (mass − 2) has no value" },
  ],
  ["so is the log of a negative", lab([], "count(ln(mass - 2))"), 2, { warning: "In 3 rows, ln(mass − 2)" }],
  ["kelvin by hand is not converted again", lab([where("run = 'r1'")], "1000 / (t + 273.15)"), 2, { unit: "1/K" }],
  ["nor is °C by hand", runs([], "max(temp - 273.15)"), 226.85, { unit: "°C" }],
  ["a rise from a negative number is positive", lab([], "percent_change(min(mass - 3), max(mass - 5))"), 50],
  [
    "a share that limits leave open is no number",
    lab([], "share(pb < 0.5)"),
    null,
    { warning: ["left open in 2 rows", "does not settle"] },
  ],
  ["division is never whole", lab([], "count() / count(where metal = 'Co')"), 2.5],
  ["a share", lab([], "share(conv > 30)"), 60, { unit: "%" }],
  ["a share skips missing cells", runs([], "share(temp > 300)"), 60, { skipped: 1 }],
  [
    "a share in each group",
    lab([{ summarize: { s: "share(conv > 30)" }, by: ["support"] }]),
    [
      ["Ce", 50],
      ["La", 100],
    ],
  ],
  [
    "statistics of one column",
    lab([
      {
        summarize: {
          p: "percentile(conv, 90)",
          iqr: "iqr(conv)",
          mode: "mode(conv)",
          w: "weighted_avg(conv, mass)",
          se: "round(stderr(mass) ^ 2, 6)",
        },
      },
    ]),
    [[72, 40, 20, 58.3333333333333, 0.46]],
  ],
  ["a mode that ties is none", lab([], "mode(mass)"), null, { warning: "equally common" }],
  [
    "a line, and a correlation of ranks",
    lab([
      where("metal = 'Pt'"),
      {
        summarize: {
          m: "round(slope(conv, t), 9)",
          b: "round(intercept(conv, t), 6)",
          r2: "round(r_squared(conv, t), 9)",
          rho: "round(spearman(conv, mass ^ 3), 9)",
        },
      },
    ]),
    [[0.3, -48.055, 1, 1]],
    { units: { m: "%/°C", b: "%" } },
  ],
  [
    "bins of one width",
    lab([{ summarize: { n: "count()" }, by: [{ from: "bin(conv, 50)" }] }]),
    [
      [0, 2],
      [50, 3],
    ],
    inOrder,
  ],
  [
    "bins by edges",
    lab([{ summarize: { n: "count()" }, by: [{ from: "bin_edges(conv, 30, 70)" }] }]),
    [
      ["<30", 2],
      [30, 2],
      [">=70", 1],
    ],
    inOrder,
  ],
  [
    "periods",
    runs([where("year(made) = 2024"), { summarize: { n: "count()" }, by: [{ month: "month(made)" }] }]),
    [
      ["2024-01", 1],
      ["2024-03", 1],
      ["2024-04", 1],
    ],
    inOrder,
  ],
  [
    "groups that have both",
    lab([{ summarize: { both: "some(support = 'Ce') and some(support = 'La')" }, by: ["metal"] }, where("both")]),
    [["Pt", "yes"]],
  ],
  [
    "above the median",
    lab([where("conv > $middle"), ids], undefined, { middle: { value: "median(conv)" } }),
    labels("r3", "r5"),
    { innerValues: [{ reading: "the median of conv in lab", value: 50, unit: "%" }] },
  ],
  [
    "the same label as another row",
    lab([where("metal = $its")], "count()", { its: { steps: [where("run = 'r4'")], value: "metal" } }),
    2,
  ],
  [
    "an inner value that is missing",
    lab([where("conv > $its")], "count()", { its: { steps: [where("run = 'r9'")], value: "conv" } }),
    null,
  ],
  [
    "an inner value whose rows differ",
    lab([where("conv > $its")], "count()", { its: { steps: [where("metal = 'Co'")], value: "conv" } }),
    null,
    { warning: "differs from row to row" },
  ],
  ["the mean of the top two", lab([{ top: 2, by: [highest("conv")] }], "mean(conv)"), 70, { matched: 2 }],
  ["the second highest", lab([{ top: 1, from: 2, by: [highest("conv")] }, ids]), labels("r5")],
  [
    "rows that tie share their places",
    lab([{ top: 1, from: 2, by: [lowest("conv")] }, ids]),
    labels("r1", "r4"),
    { warning: "tie" },
  ],
  ["a second key settles a tie", lab([{ top: 1, by: [lowest("conv"), highest("sel")] }, ids]), labels("r1")],
  ["the best of each group", lab([{ top: 1, by: [highest("sel")], per: ["metal"] }, ids]), labels("r4", "r1"), inOrder],
  [
    "sorted, with missing cells last",
    runs([{ sort: [highest("gap"), lowest("yield")] }, { select: ["gap"] }]),
    labels(5.5, 3.2, 0.1, null, null, null),
    inOrder,
  ],
  ["the nearest row", lab([{ top: 1, by: [{ formula: "abs(t - 610 K)", order: "lowest" }] }, ids]), labels("r2")],
  [
    "a tie within a group",
    lab([{ top: 1, by: [lowest("mass"), lowest("conv")], per: ["support"] }, ids]),
    labels("r1", "r4", "r3"),
    { warning: "tie within" },
  ],
  [
    "the same, by one key",
    lab([{ top: 1, by: [lowest("mass")], per: ["support"] }, ids]),
    labels("r1", "r4", "r3"),
    { warning: "tie within" },
  ],
  [
    "a computed key has no noise",
    lab([where("conv = 20"), { summarize: { m: "mode(conv / 25)" }, by: [{ k: "conv / 25" }] }]),
    [[0.8, 0.8]],
  ],
  ["a Pareto front", lab([{ pareto: [highest("conv"), highest("sel")] }, ids]), labels("r3", "r2", "r1"), inOrder],
  [
    "one of three columns",
    lab([{ pareto: [highest("conv"), highest("sel"), lowest("t")] }, ids]),
    labels("r3", "r5", "r2", "r1"),
    inOrder,
  ],
  [
    "rows with no partner",
    metals([{ join: "lab", on: [{ column: "symbol", equals: "metal" }], keep: "unmatched" }, { select: ["symbol"] }]),
    labels("Au", "Hg"),
  ],
  ["a join does not inflate a sum", lab([toMetals], "sum(metals.density)"), 30.35, { warning: "left 2 values of 5" }],
  ["nor take from the other side", lab([toMetals], "sum(mass)"), 12],
  [
    "three tables",
    lab(
      [toMetals, { join: "runs", on: [{ column: "metal", equals: "metal" }] }, where("metals.density < 10")],
      "sum(runs.yield)",
    ),
    30.5,
    { warning: ["affects 4 joined rows", "left 2 values of 4"] },
  ],
  [
    "a join on two keys, to groups",
    lab(
      [
        {
          join: "$best",
          as: "b",
          on: [
            { column: "metal", equals: "metal" },
            { column: "conv", equals: "most" },
          ],
          keep: "matched",
        },
        ids,
      ],
      undefined,
      {
        best: { steps: [{ summarize: { most: "max(conv)" }, by: ["metal"] }] },
      },
    ),
    labels("r3", "r5"),
  ],

  [
    "a limit stays one under arithmetic",
    lab([where("run = 'r1'"), { select: [{ a: "2 * pb + 1", b: "10 - pb", c: "pb / 0 + 1" }] }]),
    [["<3", ">9", null]],
  ],
  ["and under a change of unit", lab([where("run = 'r1'")], "convert(pb, 'ppb')"), labels("<1000")],
  ["a median takes the limits whose side is known", flat({ aggregate: "median" }), 2, { skipped: 0 }],
  ["and may be one", lab([where("pb < 2.5")], "median(pb)"), labels("<1")],
  [
    "a grouped minimum takes a limit that wins",
    flat({ aggregate: "min", groupBy: ["metal"] }),
    [
      ["Co", 3],
      ["Pt", "<1"],
    ],
  ],
  [
    "a maximum that a limit leaves open is no number",
    lab([where("run != 'r5'")], "max(if(pb < 1, pb + 4, pb))"),
    null,
    { warning: ["from 3 to 5", "only its bounds"] },
  ],
  [
    "nor is such a ranking",
    lab([{ top: 1, by: [{ formula: "if(pb < 1, pb + 4, pb)", order: "highest" }] }, ids]),
    null,
    { warning: "2 limits" },
  ],
  [
    "a claim that a limit leaves open",
    claim(undefined, { column: "pb", op: "=", value: 0.5 }),
    null,
    { warning: ["left open in 2 rows", "does not settle"] },
  ],
  [
    "nor is it denied",
    claim({ kind: "none" }, { column: "pb", op: "<", value: 0.5 }),
    null,
    { warning: ["left open in 2 rows", "does not settle"] },
  ],
  ["not leaves it open too", lab([where("not pb < 0.5"), ids]), labels("r3", "r4", "r5"), { warning: "In 2 rows" }],
  [
    "a count that the open rows cannot change",
    lab([], "$n >= 3", { n: { steps: [where("pb > 0.5")], value: "count()" } }),
    true,
    { warning: "In 2 rows" },
  ],
  [
    "and one that they can",
    lab([], "$n > 3", { n: { steps: [where("pb > 0.5")], value: "count()" } }),
    null,
    { warning: ["3 to 5", "In 2 rows"] },
  ],
  ["n.d. could refute a claim", lab([], "every(cd > 5)"), null, { warning: ['such as "n.d."', "nothing of 1 row"] }],
  ["but not every claim", lab([], "every(cd < 50)"), true, { warning: "nothing of 1 row" }],
];

/** A plan that cannot run, and what its error says. */
export const STEP_REFUSALS = [
  [lab([], "6 * 7"), "takes nothing from a table"],
  [runs([], "mean(temp + gap)"), 'In value: "temp" is in K, which does not measure the same thing as eV'],
  [lab([where("conv > mean(conv)")]), "In steps[0].filter: The mean is taken over many rows"],
  [lab([{ summarize: { a: "conv" }, by: ["metal"] }]), 'In steps[0].summarize.a: "conv" has many values in a group'],
  [lab([where("metal = Pt")]), "Text goes in single quotes"],
  [lab([where("Body mass > 3")]), "goes in backticks"],
  [lab([where('metal = "Pt"')]), "text in single quotes"],
  [lab([where("conv")]), "is not a condition"],
  [lab([], "avrg(conv)"), 'There is no function "avrg"'],
  [lab([], "percentile(conv, 0.9)"), "as in percentile(x, 90)"],
  [lab([], "slope(conv)"), "Write it as slope(y, x)"],
  [lab([], "$a", { a: { value: "$b" }, b: { value: "$a + 1" } }), "is defined by itself"],
  [lab([], "$meen", { mean: { value: "mean(conv)" } }), "The nearest is $mean"],
  [lab([], "sum(t) > 900 K"), "sum of temperatures"],
  [lab([], `mean(${"(".repeat(50)}conv${")".repeat(50)})`), "40 levels"],
  [lab(Array(31).fill(where("conv > 1"))), "30 steps"],
  [lab(Array(20).fill({ derive: { conv: "conv + conv" } })), "5,000 parts"],
  [lab(["a", "b", "c"].map((as) => ({ ...toMetals, as }))), "At most 3 tables"],
];
