import { Bookmark, BookmarkCheck } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { FigureSpec } from "../../../src/figure/spec.ts";
import { describePlan } from "../../../src/plan/describe.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { useApi } from "../api.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Notice } from "../parts/states.tsx";
import { useChange } from "../saves.ts";

const LONGEST_NAME = 200;

export function SaveToStudy({
  question,
  plan,
  figure,
}: {
  question?: string;
  plan: Plan;
  figure?: FigureSpec;
}): ReactElement {
  const [name, setName] = useState<string>();
  const close = (): void => setName(undefined);
  const save = useChange("POST /api/study/save", close);
  const saved = useApi("GET /api/study", name === undefined ? undefined : {}).data?.questions ?? [];
  const isTaken = saved.some((one) => one.name === name?.trim());
  const isSaved =
    save.isSuccess && JSON.stringify([save.variables.plan, save.variables.figure]) === JSON.stringify([plan, figure]);
  return (
    <>
      <button
        type="button"
        className="quiet"
        onClick={() => setName((question ?? describePlan(plan)).slice(0, LONGEST_NAME))}
      >
        {isSaved ? <BookmarkCheck /> : <Bookmark />} {isSaved ? "In the study" : "Keep in the study"}
      </button>
      {name !== undefined && (
        <Dialog
          title="Keep in the study"
          action={isTaken ? "Replace" : "Keep"}
          work={save}
          onClose={close}
          onSubmit={() => save.mutate({ name, question, plan, figure, replace: isTaken })}
        >
          <input
            aria-label="Its name"
            required
            maxLength={LONGEST_NAME}
            value={name}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
          />
          {isTaken && (
            <Notice kind="warning">The study has a question of this name, which this one would replace.</Notice>
          )}
          <p className="muted">The reading and the figure are kept as they are now. The Study page runs them again.</p>
        </Dialog>
      )}
    </>
  );
}
