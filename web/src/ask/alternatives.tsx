import type { ReactNode } from "react";
import type { Alternative } from "../../../src/ask/reply.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { shortened } from "../../../src/support/words.ts";
import { SettleButton } from "../tables/doubts.tsx";
import { briefAnswer } from "./answer-card.tsx";

export function Alternatives({
  alternatives,
  onPick,
}: {
  alternatives: Alternative[];
  onPick(plan: Plan): void;
}): ReactNode {
  if (alternatives.length === 0) return null;
  return (
    <section className="alternatives" aria-label="Other readings">
      <h3 className="eyebrow">Other readings</h3>
      {alternatives.map(({ plan, reading, answer, settles }) => {
        const gives = answer !== undefined && answer !== null && (
          <small>Gives {shortened(briefAnswer(answer), 120)}</small>
        );
        return settles ? (
          <SettleButton key={settles.reading} choice={settles}>
            {reading}
            {gives}
          </SettleButton>
        ) : (
          <button key={JSON.stringify(plan)} type="button" className="tile" onClick={() => onPick(plan)}>
            {reading}
            {gives}
          </button>
        );
      })}
    </section>
  );
}
