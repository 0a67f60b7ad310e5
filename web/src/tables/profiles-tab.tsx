import { type ReactElement, useState } from "react";
import type { ColumnSummary, TableSummary } from "../../../src/catalog/summary.ts";
import { grouped, shortened } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { Drawing } from "../ask/chart-card.tsx";
import { shownCell } from "../format.ts";
import { Pager } from "../parts/pager.tsx";
import { Loaded } from "../parts/states.tsx";
import { Notes } from "./upload-view.tsx";

const PAGE = 12;

export function ProfilesTab({ table }: { table: TableSummary }): ReactElement {
  const [offset, setOffset] = useState(0);
  return (
    <>
      <Notes notes={table.notes} />
      <Pager noun="columns" offset={offset} size={PAGE} total={table.columns.length} onChange={setOffset} />
      <div className="profiles">
        {table.columns.slice(offset, offset + PAGE).map((column) => (
          <Profile key={column.name} table={table.name} column={column} />
        ))}
      </div>
    </>
  );
}

function Profile({
  table,
  column: { name, type, unit, profile },
}: {
  table: string;
  column: ColumnSummary;
}): ReactElement {
  const query = useApi("POST /api/chart", {
    plan: { table, tool: "calculate_data", aggregate: "count", column: name },
  });
  const facts = Object.entries({
    Missing: profile && grouped(profile.missing),
    Distinct: profile && grouped(profile.distinct),
    Limits: profile?.limits ? grouped(profile.limits) : "",
    Least: shownCell(profile?.min, 5),
    Greatest: shownCell(profile?.max, 5),
  }).filter(([, value]) => value);
  const examples = (profile?.examples ?? []).slice(0, 6).map((value) => shortened(shownCell(value), 50));
  return (
    <section className="card profile" aria-label={name}>
      <header>
        <h2>{name}</h2>
        <span className="badge">{unit ? `${type}, ${unit}` : type}</span>
      </header>
      <dl>
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Loaded query={query}>
        {({ chart }) =>
          chart ? (
            <Drawing chart={chart.kind === "counts" ? { ...chart, counts: chart.counts.slice(0, 6) } : chart} />
          ) : (
            <Notes notes={examples} />
          )
        }
      </Loaded>
    </section>
  );
}
