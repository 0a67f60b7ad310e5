import { useMutation } from "@tanstack/react-query";
import { Check, Link } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { FigureSpec } from "../../../src/figure/spec.ts";
import { describePlan } from "../../../src/plan/describe.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { send } from "../api.ts";
import { fileNameFor, saveFile } from "../format.ts";
import { Choice } from "../parts/inputs.tsx";
import { Failure } from "../parts/states.tsx";
import { linkTo } from "../place.ts";
import { SaveToStudy } from "../study/save-button.tsx";

const ENDINGS = { csv: "csv", xlsx: "xlsx", markdown: "md", latex: "tex", json: "json" };

interface SharingProps {
  question?: string;
  /** The question, where it says what the plan does. */
  label?: string;
  table?: string;
  plan: Plan;
  figure?: FigureSpec;
}

export function Sharing({ question, label, table, plan, figure }: SharingProps): ReactElement {
  const [isCopied, setCopied] = useState(false);
  // The link carries the plan, so it gives the same answer even if the question would later be read otherwise.
  const link = new URL(linkTo("ask", { q: question, table, plan, figure }), location.href).href;
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      prompt("Copy this link:", link);
    }
  };
  const download = useMutation({
    async mutationFn(choice: `${keyof typeof ENDINGS}${"" | " cited"}` | "plan") {
      const name = fileNameFor(label ?? describePlan(plan));
      if (choice === "plan") return saveFile(`${name}.plan.json`, new Blob([JSON.stringify(plan, null, 2)]));
      const [format, cited] = choice.split(" ") as [keyof typeof ENDINGS, string?];
      const input = { plan, format, question: label, cite: cited !== undefined };
      saveFile(`${name}.${ENDINGS[format]}`, await (await send("POST /api/export", input)).blob());
    },
  });
  const formats = [
    ["csv", "CSV"],
    ["csv cited", "CSV, with its source"],
    ["xlsx cited", "Excel, with its source"],
    ["markdown", "Markdown"],
    ["markdown cited", "Markdown, with its source"],
    ["latex cited", "LaTeX"],
    ["json", "JSON"],
  ] as const;
  return (
    <div className="actions">
      <button type="button" className="quiet" onClick={copy}>
        {isCopied ? <Check /> : <Link />} {isCopied ? "Copied" : "Copy link"}
      </button>
      <SaveToStudy question={label} plan={plan} figure={figure} />
      <Choice
        label="Export"
        className="quiet"
        value=""
        options={[["", download.isPending ? "Exporting…" : "Export"], ...formats, ["plan", "The plan, to run again"]]}
        onChange={(format) => format && download.mutate(format)}
      />
      <Failure error={download.error} />
    </div>
  );
}
