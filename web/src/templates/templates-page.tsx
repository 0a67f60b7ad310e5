import { ArrowRight, ListChecks, WandSparkles } from "lucide-react";
import type { ReactElement } from "react";
import { useApi } from "../api.ts";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { useChange } from "../saves.ts";
import { Review } from "./review.tsx";

export function TemplatesPage(): ReactElement {
  const { table } = usePlace().parameters;
  const draft = useChange("POST /api/templates/draft");
  const hasData = useApi("GET /api/tables", {}).data?.tables.some(({ hasData }) => hasData) ?? true;
  const button = (className?: string): ReactElement => (
    <>
      <Failure error={draft.error} />
      {draft.data?.added === 0 && <p className="muted">No new template could be made.</p>}
      <button
        type="button"
        className={className}
        aria-disabled={draft.isPending}
        onClick={() => draft.isPending || draft.mutate({ table })}
      >
        <WandSparkles /> {draft.isPending ? "Drafting…" : table ? "Draft for this table" : "Draft templates"}
      </button>
    </>
  );
  return (
    <Loaded query={useApi("GET /api/templates", {})}>
      {({ templates }) =>
        templates.length > 0 ? (
          <Review stored={templates}>
            {button()}
            <a className="button" href={linkTo("questions")}>
              Next: make a question set <ArrowRight />
            </a>
          </Review>
        ) : (
          <Empty Icon={ListChecks} title="No templates yet" isPage>
            <p>
              A template is a question with slots that are filled from real cells. Draft some from your tables, and then
              approve, reword or reject each one.
            </p>
            {hasData ? (
              button("primary")
            ) : (
              <a className="button primary" href={linkTo("tables")}>
                Add a table first
              </a>
            )}
          </Empty>
        )
      }
    </Loaded>
  );
}
