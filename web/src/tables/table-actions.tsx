import { ListChecks, MessageSquareText, Pencil, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { TableSummary } from "../../../src/catalog/summary.ts";
import { counted } from "../../../src/support/words.ts";
import { Dialog } from "../parts/dialog.tsx";
import { linkTo, usePlace } from "../place.ts";
import { useChange } from "../saves.ts";

export function TableActions({ table: { name, hasData, rows } }: { table: TableSummary }): ReactElement {
  const { adjust, goTo } = usePlace();
  const [asked, setAsked] = useState<"rename" | "remove">();
  const [newName, setNewName] = useState(name);
  // The address moves on before the old name is read again, and found to be gone.
  const rename = useChange("POST /api/tables/rename", ({ to }) => {
    setAsked(undefined);
    adjust({ name: to });
  });
  const remove = useChange("POST /api/tables/remove", () => goTo("tables"));
  const close = (): void => setAsked(undefined);
  return (
    <div className="actions">
      <button type="button" className="quiet" onClick={() => setAsked("rename")}>
        <Pencil /> Rename
      </button>
      <button type="button" className="quiet" onClick={() => setAsked("remove")}>
        <Trash2 /> Remove
      </button>
      {hasData && (
        <>
          <a className="button quiet" href={linkTo("templates", { table: name })}>
            <ListChecks /> Its templates
          </a>
          <a className="button" href={linkTo("ask", { table: name })}>
            <MessageSquareText /> Ask this table
          </a>
        </>
      )}
      {asked === "rename" && (
        <Dialog
          title={`Rename ${name}`}
          action="Rename"
          work={rename}
          onClose={close}
          onSubmit={() => rename.mutate({ table: name, name: newName })}
        >
          <input
            aria-label="New name"
            required
            value={newName}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setNewName(target.value)}
          />
          <p className="muted">
            Its annotations, templates and study questions follow. Links, saved plans and question sets keep the old
            name.
          </p>
        </Dialog>
      )}
      {asked === "remove" && (
        <Dialog
          title={`Remove ${name}?`}
          action="Remove"
          isDangerous
          work={remove}
          onClose={close}
          onSubmit={() => remove.mutate({ table: name })}
        >
          <p>
            {`Its ${hasData ? `${counted(rows, "row")} and its ` : ""}annotations leave the catalog, and that cannot be undone. Its templates stay, and so does the file that it came from.`}
          </p>
        </Dialog>
      )}
    </div>
  );
}
