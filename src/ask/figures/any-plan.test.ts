import { expect, test } from "vitest";
import { randomTables } from "../../../test/engine/random.ts";
import { randomQueries } from "../../../test/engine/random-queries.ts";
import { localCatalog } from "../../../test/engine/tables.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { figureSvg } from "../../figure/render.ts";
import { stepsPlanOf } from "../../plan/written/steps-codec.ts";
import { askPlan } from "../ask.ts";
import { provenanceOf } from "../exports/provenance.ts";
import { figureOf } from "./figure-of.ts";

test("a random plan keeps its answer beside its details, and has a sound figure or a reason for none", async () => {
  const [count, seed] = [Number(process.env.CATATQA_TEST_RUNS ?? 30), Number(process.env.CATATQA_TEST_SEED ?? 1)];
  const tables = randomTables(3, seed);
  const [catalog, next] = [
    await localCatalog(tables),
    randomQueries(Object.keys(tables), seed, { hasPositions: true, formulaDepth: 2 }),
  ];
  let drawn = 0;
  for (const plan of Array.from({ length: count }, () => stepsPlanOf(next()))) {
    const result = await runPlan(catalog, plan).catch(() => undefined);
    const reply = result && (await askPlan(catalog, plan));
    if (reply?.status !== "answered") continue;
    expect(reply.answer).toEqual(result.answer);
    await provenanceOf(catalog, reply);
    const figure = await figureOf(catalog, reply).catch((error) => {
      expect(error.code, `${error.stack}\n${JSON.stringify(plan)}`).toBe("no_figure");
    });
    if (!figure) continue;
    expect(figureSvg(figure), JSON.stringify(plan)).not.toMatch(/NaN|undefined|Infinity/);
    drawn++;
  }
  expect(drawn).toBeGreaterThan(count / 4);
}, 300_000);
