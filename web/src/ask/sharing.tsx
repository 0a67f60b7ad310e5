import { useMutation } from "@tanstack/react-query";
import { Check, Link } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Plan } from "../../../src/plan/plan.ts";
import { send } from "../api.ts";
import { saveFile } from "../format.ts";
import { Choice } from "../parts/inputs.tsx";
import { Failure } from "../parts/states.tsx";
import { linkTo } from "../place.ts";

const ENDINGS = { csv: "csv", markdown: "md", json: "json" };

interface SharingProps {
  question?: string;
  table?: string;
  plan: Plan;
  isAnswered: boolean;
}

export function Sharing({ question, table, plan, isAnswered }: SharingProps): ReactElement {
  const [isCopied, setCopied] = useState(false);
  // The link carries the plan, so it gives the same answer even if the question would later be read otherwise.
  const link = new URL(linkTo("ask", { q: question, table, plan: JSON.stringify(plan) }), location.href).href;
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
      if (format === "plan") return saveFile("plan.json", new Blob([JSON.stringify(plan, null, 2)]));
      saveFile(`answer.${ENDINGS[format]}`, await (await send("POST /api/export", { plan, format })).blob());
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
        options={[
          ["", download.isPending ? "Exporting…" : "Export"],
          ...(isAnswered ? formats : []),
          ["plan", "The plan, for ask --plan"],
        ]}
        onChange={(format) => format && download.mutate(format)}
      />
      <Failure error={download.error} />
    </div>
  );
}
