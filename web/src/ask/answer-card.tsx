import { type ReactElement, type ReactNode, useState } from "react";
import { quotedNumber, withOwnDetails } from "../../../src/ask/quoted.ts";
import type { Reply } from "../../../src/ask/reply.ts";
import type { Answer } from "../../../src/plan/answer.ts";
import { expressionsOf, partsOf, relationsOf, statisticOf, stepsOf } from "../../../src/plan/folds.ts";
import { queryOf } from "../../../src/plan/plan.ts";
import type { Query } from "../../../src/plan/tree.ts";
import { withoutHints } from "../../../src/support/command-hints.ts";
import { counted, grouped } from "../../../src/support/words.ts";
import { shownCell, shownNumber } from "../format.ts";
import { Grid } from "../parts/grid.tsx";
import { Pager } from "../parts/pager.tsx";
import { Notice } from "../parts/states.tsx";

const PAGE = 100;

/** What stands in place of an answer. A plan that ran, and is still ambiguous, met cells such as limits. */
export function headline({ status, evidence }: Reply): string {
  if (status === "ambiguous") return evidence ? "No sure answer" : "This can be read in several ways";
  return status === "no_match" ? "No row fits" : "No answer";
}

export function AnswerCard({ reply, children }: { reply: Reply; children: ReactNode }): ReactElement {
  const { status, answer, reason, reading, evidence, warnings, truncated } = reply;
  const statistic = reply.plan && statisticOf(queryOf(reply.plan));
  const beside = typeof answer === "number" && quotedNumber(answer, reply).beside;
  return (
    <section className="card answer" aria-label="Answer">
      <header>
        <h3>Answer</h3>
      </header>
      <div aria-live="polite" className="stack">
        {status !== "answered" && (
          <div>
            <p className="declined">{headline(reply)}</p>
            {reason !== `${headline(reply)}.` && <p>{withoutHints(reason ?? "")}</p>}
          </div>
        )}
        {answer !== null && <AnswerValue key={reading} answer={answer} reply={reply} />}
        {reading && evidence && <p className="muted">{reading}.</p>}
      </div>
      {evidence && (
        <p className="facts">
          <span>{counted(evidence.matched, "row")} matched</span>
          {evidence.skipped > 0 && <span>{counted(evidence.skipped, "row")} skipped for lack of a value</span>}
          {beside && <span>{beside}</span>}
          {typeof answer === "number" && !beside && statistic && !statistic.name.startsWith("count") && (
            <span>n = {grouped(evidence.matched - evidence.skipped)}</span>
          )}
        </p>
      )}
      {truncated && <Notice kind="info">The answer has more rows than are shown. An export holds them all.</Notice>}
      {warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      {children}
    </section>
  );
}

function AnswerValue({ answer: given, reply }: { answer: Answer; reply: Reply }): ReactElement {
  const { unit, plan, details } = reply;
  const [answer, own] = Array.isArray(given) ? [withOwnDetails(given, details), details] : [given];
  const [names, units] = [[...(reply.columns ?? []), ...(own?.columns ?? [])], { ...reply.units, ...own?.units }];
  // A cell is shown whole, but a mean has no claim to fifteen digits.
  const digits = plan && hasLongResults(queryOf(plan)) ? 6 : undefined;
  const [offset, setOffset] = useState(0);
  const unitOf = (name: string): string | undefined => (Object.hasOwn(units, name) ? units[name] : undefined);
  if (typeof answer === "boolean") return <p className="figure">{answer ? "Yes" : "No"}</p>;
  if (typeof answer === "number") {
    return (
      <p className="figure" title={String(answer)}>
        {details ? quotedNumber(answer, reply).value.replace(` ${unit}`, "") : shownNumber(answer, digits)}{" "}
        <small>{unit}</small>
      </p>
    );
  }
  const cells = names.map((name) => [name, answer[0]?.[name] ?? null] as const);
  if (answer.length === 1 && cells.length <= 3 && cells.every(([, cell]) => shownCell(cell).length <= 40)) {
    return (
      <dl className="figures">
        {cells.map(([name, cell]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd className="figure">
              {cell === null ? <small>missing</small> : shownCell(cell, digits)}{" "}
              <small>{cell !== null && unitOf(name)}</small>
            </dd>
          </div>
        ))}
      </dl>
    );
  }
  const columns = cells.map(([name]) => ({
    name,
    detail: unitOf(name),
    isNumeric: answer.some((row) => typeof row[name] === "number"),
  }));
  return (
    <>
      <Grid
        label="Answer rows"
        digits={digits}
        columns={columns}
        rows={answer.slice(offset, offset + PAGE).map((cells) => ({ cells }))}
      />
      <Pager noun="rows" offset={offset} size={PAGE} total={answer.length} onChange={setOffset} />
    </>
  );
}

function hasLongResults(query: Query): boolean {
  const results = relationsOf(query)
    .flatMap(stepsOf)
    .flatMap((step) => (step.kind === "project" || step.kind === "aggregate" ? expressionsOf(step) : []));
  const isShort = (name: string): boolean =>
    /^(count.*|sum|min|max|median|mode|convert|bin.*|round|year|[+-])$/.test(name);
  return [...results, ...(query.kind === "rows" ? [] : [query.value])]
    .flatMap(partsOf)
    .some((part) => "of" in part && !isShort(part.name));
}

/** An answer in a few words, for lists. Of one that may be cut short, it does not say how many rows follow. */
export function briefAnswer(answer: Answer, isCutShort = false): string {
  if (typeof answer === "boolean") return answer ? "Yes" : "No";
  if (typeof answer === "number") return shownNumber(answer, 6);
  const rows = answer.slice(0, 3).map((row) =>
    Object.values(row)
      .map((cell) => shownCell(cell, 6) || "missing")
      .join(", "),
  );
  if (answer.length <= 3) return rows.join("; ");
  return `${rows.join("; ")}; and ${isCutShort ? "more rows" : counted(answer.length - 3, "more row")}`;
}
