import { useMutation } from "@tanstack/react-query";
import { Check, Link } from "lucide-react";
import { type ReactElement, useState } from "react";
import { describePlan } from "../../../src/plan/describe.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { send } from "../api.ts";
import { fileNameFor, saveFile } from "../format.ts";
import { Choice } from "../parts/inputs.tsx";
import { Failure } from "../parts/states.tsx";
import { linkTo } from "../place.ts";

const ENDINGS = { csv: "csv", markdown: "md", json: "json" };

interface SharingProps {
  question?: string;
  table?: string;
  plan: Plan;
}

export function Sharing({ question, table, plan }: SharingProps): ReactElement {
  const [isCopied, setCopied] = useState(false);
  // The link carries the plan, so it gives the same answer even if the question would later be read otherwise.
  const link = new URL(linkTo("ask", { q: question, table, plan }), location.href).href;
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
    async mutationFn(format: keyof typeof ENDINGS | "plan") {
      const name = fileNameFor(question ?? describePlan(plan));
      if (format === "plan") return saveFile(`${name}.plan.json`, new Blob([JSON.stringify(plan, null, 2)]));
      saveFile(`${name}.${ENDINGS[format]}`, await (await send("POST /api/export", { plan, format })).blob());
    },
  });
  const formats = [
    ["csv", "CSV"],
    ["markdown", "Markdown"],
    ["json", "JSON"],
  ] as const;
  return (
    <div className="actions">
      <button type="button" className="quiet" onClick={copy}>
        {isCopied ? <Check /> : <Link />} {isCopied ? "Copied" : "Copy link"}
      </button>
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
