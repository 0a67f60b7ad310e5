import { ClipboardPaste, FolderUp, Plus } from "lucide-react";
import { type ChangeEvent, type ReactElement, useEffect, useRef, useState } from "react";
import { Dialog } from "../parts/dialog.tsx";
import { pasted, picked, useIntake } from "./intake.ts";

/** The ways to bring in a table. One that is pasted outside any box is taken too. */
export function AddButtons(): ReactElement {
  const { take } = useIntake();
  const [files, folder] = [useRef<HTMLInputElement>(null), useRef<HTMLInputElement>(null)];
  const [isPasting, setPasting] = useState(false);
  const [text, setText] = useState("");
  const onPick = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) take(picked(target.files));
    target.value = "";
  };
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const box = (event.target as Element).closest?.("input, textarea");
      const [plain = "", html = ""] = ["text/plain", "text/html"].map((type) => event.clipboardData?.getData(type));
      const isTable = /<table/i.test(html) || (!box && plain.trim().includes("\n"));
      if (!isTable || (box && !box.matches("[data-takes-tables]"))) return;
      event.preventDefault();
      setPasting(false);
      take(pasted(plain, html));
    };
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  });
  return (
    <div className="add-buttons">
      <button type="button" className="primary" onClick={() => files.current?.click()}>
        <Plus /> Add a file
      </button>
      <button type="button" onClick={() => folder.current?.click()}>
        <FolderUp /> Add a folder
      </button>
      <button type="button" onClick={() => setPasting(true)}>
        <ClipboardPaste /> Paste a table
      </button>
      <input ref={files} type="file" multiple hidden onChange={onPick} />
      <input ref={folder} type="file" hidden onChange={onPick} {...{ webkitdirectory: "" }} />
      {isPasting && (
        <Dialog
          title="Paste a table"
          action="Preview"
          onClose={() => setPasting(false)}
          onSubmit={() => {
            setPasting(false);
            take(pasted(text));
          }}
        >
          <textarea
            aria-label="The table"
            placeholder="Cells copied from a spreadsheet, a page or a paper, with their header"
            data-takes-tables
            required
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Dialog>
      )}
    </div>
  );
}
