import type { ReactElement } from "react";
import type { ColumnSummary, TableSummary } from "../../../src/catalog/summary.ts";
import type { Profile as Facts } from "../../../src/catalog/table.ts";
import { sameValue } from "../../../src/notation/values.ts";
import { type Plan, planOf } from "../../../src/plan/plan.ts";
import { aggregate, column, scan } from "../../../src/plan/tree.ts";
import { grouped, shortened } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { shownCell } from "../format.ts";
import { Pager } from "../parts/pager.tsx";
import { Loaded } from "../parts/states.tsx";
import { offsetIn, usePlace } from "../place.ts";
import { ProfilePlot } from "./profile-plot.tsx";
import { Notes } from "./upload-view.tsx";

const PAGE = 12;

export function ProfilesTab({ table }: { table: TableSummary }): ReactElement {
  const { parameters, adjust } = usePlace();
  const offset = offsetIn(parameters.profiled);
  return (
    <>
      <Notes notes={table.notes} />
      {table.notes.some((note) => note.includes(" --")) && (
        <p className="muted">To read the file in another way, add it again. Its preview has these controls.</p>
      )}
      <Pager
        noun="columns"
        offset={offset}
        size={PAGE}
        total={table.columns.length}
        onChange={(profiled) => adjust({ profiled })}
      />
      <div className="profiles">
        {table.columns.slice(offset, offset + PAGE).map((column) => (
          <Profile key={column.name} table={table} column={column} />
        ))}
      </div>
    </>
  );
}

/** The stored profile was taken before anyone said which values mean missing, so its figures are found again. */
function useProfile(table: TableSummary, summary: ColumnSummary): Facts | undefined {
  const { profile, missing: marks = [] } = summary;
  const answer = useApi("POST /api/plan", marks.length > 0 ? { plan: profilePlan(table.name, summary) } : undefined)
    .data?.answer;
  if (marks.length === 0 || !profile) return profile;
  if (!Array.isArray(answer)) return undefined;
  const { present, distinct, min, max } = answer[0] ?? {};
  return {
    ...profile,
    missing: table.rows - Number(present),
    distinct: Number(distinct),
    min: min ?? undefined,
    max: max ?? undefined,
    examples: profile.examples.filter((example) => !marks.some((mark) => sameValue(mark, example))),
  };
}

function profilePlan(table: string, { name, type }: ColumnSummary): Plan {
  const aggregates = {
    present: "count",
    distinct: "count_distinct",
    ...(type !== "text" && { min: "min", max: "max" }),
  };
  const results = Object.entries(aggregates).map(([result, how]) => ({
    name: result,
    value: aggregate(how, column(name)),
  }));
  return planOf({ kind: "rows", relation: { kind: "aggregate", input: scan(table), keys: [], results } });
}

function Profile({ table: whole, column: summary }: { table: TableSummary; column: ColumnSummary }): ReactElement {
  const [{ name, type, unit }, table] = [summary, whole.name];
  const profile = useProfile(whole, summary);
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
          chart?.kind === "counts" || chart?.kind === "distribution" ? (
            <ProfilePlot chart={chart.kind === "counts" ? { ...chart, counts: chart.counts.slice(0, 6) } : chart} />
          ) : (
            <ul className="notes">
              {[...new Set(examples)].map((example) => (
                <li key={example}>{example}</li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </section>
  );
}
