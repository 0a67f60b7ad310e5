import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { firstLook } from "./first-look.ts";
import { nearLabels } from "./near-labels.ts";

const remarksOn = async (text) => (await firstLook(await catalogOf({ "t.csv": text }), "t")).map(({ text }) => text);

test("it points out each kind of slip, with its row", async () => {
  const rows = [
    "alumina,300,50,1.2",
    "alumina,310,104,1.3",
    "alumina,-20,60,1400",
    "alumnia,320,70,1.1",
    "silica,330,80,1.5",
    "silica,330,80,1.5",
  ];
  expect(await remarksOn(`Support,T (K),Conversion (%),Mass (g)\n${rows.join("\n")}\n`)).toEqual([
    "1 row repeats an earlier one in every column, as row 7 does row 6.",
    '"Support" has labels that are nearly the same: "alumnia" (1 row) and "alumina" (3 rows).',
    '"T (K)" has 1 value below absolute zero: -20 in row 4.',
    '"Conversion (%)" has 1 value above 100 %: 104 in row 3.',
    expect.stringMatching(/^"Mass \(g\)" has 1 value about 1,000 times.*: 1400 in row 4/),
  ]);
});

test("it is silent on what is ordinary", async () => {
  const rows = [
    "Co,-20,-5,250,1e-9,0.5",
    "CO,-10,3,10,2e-3,-0.4",
    "ethane,0,-1,5,4e-7,0.0001",
    "ethene,5,2,7,8,0.6",
    "ethane,7,2,7,3e-5,0.5",
  ];
  expect(await remarksOn(`Species,T (°C),ΔT (K),Change (%),Conductivity (S/cm),Signal\n${rows.join("\n")}\n`)).toEqual(
    [],
  );
});

test.each([
  ["Pt-Al2O3", "Pt/Al2O3", true],
  ["Al203", "Al2O3", true],
  ["Ti02", "TiO2", true],
  ["ZSM5", "ZSM-5", true],
  ["activated carbn", "activated carbon", true],
  ["methanol", "ethanol", false],
  ["sulfite", "sulfate", false],
  ["Ni1.5", "Ni15", false],
  ["Sample 2", "Sample 1", false],
  ["1-12", "11-2", false],
])("%s beside %s: %s", (rare, usual, isNear) => {
  expect(
    nearLabels([
      [usual, 9],
      [rare, 1],
    ]),
  ).toHaveLength(Number(isNear));
});
