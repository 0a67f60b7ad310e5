import { expect, test } from "vitest";
import { catalogOf, catatqa } from "../../../test/support.ts";

test("a table's ranges say which cells they leave out, where there are any", async () => {
  const { folder } = await catalogOf({
    "runs.csv": "Metal,Leached (ppm),Yield (%)\nPt,<0.1,10\nPd,2.5,20\nNi,>99,30\nCo,4,40\n",
    "plain.csv": "Metal,Yield (%)\nPt,10\nPd,20\n",
  });
  const describe = async (name: string) => (await catatqa(["tables", name, "--catalog", folder])).stdout;
  expect(await describe("runs")).toMatch(/2\.5 to 4\n[\s\S]*ranges leave out limits.*: 2 in Leached \(ppm\)\.\n/);
  expect(await describe("plain")).not.toContain("leave out");
});
