import type { ReactNode } from "react";
import { type Alternative, type Reply, SHOWN_ROWS } from "../../../src/ask/reply.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { listed, shortened } from "../../../src/support/words.ts";
import { useApi } from "../api.ts";
import { shownCell } from "../format.ts";
import { Notice } from "../parts/states.tsx";
import { save } from "../saves.ts";
import { SettleButton } from "../tables/doubts.tsx";
import { briefAnswer } from "./answer-card.tsx";

interface AlternativesProps {
  alternatives: Alternative[];
  /** No reading has been taken yet. */
  isChoice: boolean;
  onPick(plan: Plan, place: number): void;
}

export function Alternatives({ alternatives, isChoice, onPick }: AlternativesProps): ReactNode {
  if (alternatives.length === 0) return null;
  return (
    <section className="alternatives" aria-label="Other readings">
      <h3 className="eyebrow">{isChoice ? "Choose a reading" : "Other readings"}</h3>
      {alternatives.map(({ plan, reading, answer, settles, leavesOut }, place) => {
        const gives = answer !== undefined && answer !== null && (
          <small>
            Gives {shortened(briefAnswer(answer, Array.isArray(answer) && answer.length >= SHOWN_ROWS), 120)}
          </small>
        );
        return settles ? (
          <SettleButton key={settles.reading} choice={settles}>
            {reading}
            {gives}
          </SettleButton>
        ) : (
          <button key={JSON.stringify(plan)} type="button" className="tile" onClick={() => onPick(plan, place)}>
            {reading}
            {gives}
            {leavesOut && <small>Leaves out {listed(leavesOut.map((words) => `“${words}”`))}</small>}
          </button>
        );
      })}
    </section>
  );
}

interface NearProps {
  plan: Plan;
  /** Those of its reply, which are not said twice. */
  warnings?: string[];
  onPick(plan: Plan): void;
}

/** Each value of a plan that its column lacks, with the near ones to put in its place. */
export function NearValues({ plan, warnings = [], onPick }: NearProps): ReactNode {
  const isTold = (column: string): boolean =>
    warnings.some((warning) => warning.includes(`occurs nowhere in ${column}`));
  return useApi("POST /api/near-values", { plan }).data?.absent.map(({ column, value, near }) => (
    <Notice key={`${column} ${value}`} kind="warning">
      <div className="sentence">
        {!isTold(column) && `${shortened(shownCell(value), 80)} occurs nowhere in ${column}. `}
        {near.length > 0 ? `The nearest in ${column}:` : "No value is near it."}
        {near.map((one) => (
          <button key={one.value} type="button" onClick={() => onPick(one.plan)}>
            {shortened(shownCell(one.value), 40)}
          </button>
        ))}
      </div>
    </Notice>
  ));
}

export function KeepAliases({ aliases }: { aliases: NonNullable<Reply["aliases"]> }): ReactNode {
  return aliases.map((one) => <KeepAlias key={one.alias} {...one} />);
}

function KeepAlias({ table, column, alias }: NonNullable<Reply["aliases"]>[number]): ReactNode {
  const stored = useApi("GET /api/table", { name: table }).data?.columns.find(({ name }) => name === column);
  const known = stored?.aliases ?? [];
  if (known.includes(alias)) return <p className="muted">{`“${alias}” now names ${column}.`}</p>;
  const input = { table, edit: { columns: { [column]: { aliases: [...known, alias] } } } };
  const keep = (): unknown =>
    save({ route: "POST /api/annotations", input, what: `The alias “${alias}”`, key: `alias ${alias}` });
  return stored && <button type="button" onClick={keep}>{`Remember “${alias}” as a name for ${column}`}</button>;
}
