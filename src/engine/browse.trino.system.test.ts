import { expect, test } from "vitest";
import { cluster, remoteCatalog } from "../../test/engine/cluster.ts";
import { localCatalog, TABLES } from "../../test/engine/tables.ts";
import { chartFor } from "../ask/chart.ts";
import { parsePlan } from "../plan/plan.ts";
import { browseRows } from "./browse.ts";

test.skipIf(!cluster)(
  "a table in Trino gives the pages and plots that its local copy gives",
  async () => {
    const tables = { runs: TABLES.runs };
    const [local, remote] = [await localCatalog(tables), await remoteCatalog(tables)];
    const sort = { column: "yield", descending: true };
    const page = await browseRows(remote, { table: "runs", columns: ["id"], offset: 1, limit: 2, sort });
    expect(page).toEqual({ total: 6, rows: ["000007", "000001"].map((id) => ({ row: null, cells: { id } })) });

    const conditions = [{ column: "metal", op: "=", value: "Co" }];
    const plans = {
      distribution: { tool: "calculate_data", aggregate: "avg", column: "yield", conditions },
      counts: { tool: "making_judge", conditions },
      bars: { tool: "calculate_data", aggregate: "max", column: "yield", groupBy: ["temp"] },
      scatter: { tool: "data_filtering", select: ["yield", "temp"], conditions },
    };
    for (const [kind, parts] of Object.entries(plans)) {
      const plan = parsePlan({ table: "runs", ...parts });
      const [wanted, found] = [await chartFor(local, plan), await chartFor(remote, plan)];
      for (const chart of [wanted, found])
        if (chart?.kind === "scatter") chart.points.sort((a, b) => a.y - b.y || a.x - b.x);
      expect(found?.kind).toBe(kind);
      expect(found).toEqual(wanted);
    }
  },
  600_000,
);
