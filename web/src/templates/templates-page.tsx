import { ListChecks, WandSparkles } from "lucide-react";
import type { ReactElement } from "react";
import { useApi, useChange } from "../api.ts";
import { Empty, Failure, Loaded } from "../parts/states.tsx";
import { Review } from "./review.tsx";

export function TemplatesPage(): ReactElement {
  const draft = useChange("POST /api/templates/draft");
  const button = (table: string | undefined, className?: string): ReactElement => (
    <>
      <Failure error={draft.error} />
      {draft.data?.added === 0 && <p className="muted">No new template could be made.</p>}
      <button type="button" className={className} disabled={draft.isPending} onClick={() => draft.mutate({ table })}>
        <WandSparkles /> {draft.isPending ? "Drafting…" : table ? "Draft for this table" : "Draft templates"}
      </button>
    </>
  );
  return (
    <Loaded query={useApi("GET /api/templates", {})}>
      {({ templates }) =>
        templates.length > 0 ? (
          <Review templates={templates} footer={button} />
        ) : (
          <Empty Icon={ListChecks} title="No templates yet">
            <p>
              A template is a question with slots that are filled from real cells. Draft some from your tables, and then
              approve, reword or reject each one.
            </p>
            {button(undefined, "primary")}
          </Empty>
        )
      }
    </Loaded>
  );
}
