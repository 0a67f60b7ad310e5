import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { Reply } from "../../../src/ask/reply.ts";
import type { Figure } from "../../../src/figure/figure.ts";
import type { FigureKind, FigureSpec } from "../../../src/figure/spec.ts";
import type { Plan } from "../../../src/plan/plan.ts";
import { send, useApi } from "../api.ts";
import { fileNameFor, saveFile } from "../format.ts";
import { Choice } from "../parts/inputs.tsx";
import { Failure, Loaded } from "../parts/states.tsx";

const KINDS: [FigureKind | "", string][] = [
  ["", "Usual kind"],
  ["line", "Lines"],
  ["scatter", "Scatter"],
  ["bars", "Bars"],
  ["box", "Box plot"],
  ["histogram", "Histogram"],
  ["heatmap", "Heat map"],
];
const SWITCHES = { logX: "Log x", logY: "Log y", fit: "Fit" } as const;

/** The choices that still fit a reply, since an edit to its plan may have taken away a column that they name. */
export function figureFor(reply: Reply, chosen: FigureSpec = reply.figure ?? {}): FigureSpec {
  const { x, y = [], series, ...style } = chosen;
  return [x, series, ...y].every((name) => name === undefined || reply.columns?.includes(name)) ? chosen : style;
}

interface FigureProps {
  plan: Plan;
  question?: string;
  figure: FigureSpec;
  onChange(figure: FigureSpec): void;
}

export function FigureCard({ plan, question, figure, onChange }: FigureProps): ReactElement {
  const query = useApi("POST /api/figure", { plan, figure }, { keepsLast: true });
  const set = (part: FigureSpec): void => onChange({ ...figure, ...part });
  const download = useMutation({
    async mutationFn(format: "svg" | "png") {
      const file = await send("POST /api/figure/file", { plan, figure, format });
      saveFile(`${fileNameFor(question ?? query.data?.title ?? "")}.${format}`, await file.blob());
    },
  });
  return (
    <section className="card chart" aria-label="Plot">
      <header>
        <h3>Figure</h3>
        <div className="actions">
          <Choice
            label="Kind of figure"
            className="quiet"
            value={figure.kind ?? ""}
            options={KINDS}
            onChange={(kind) => set({ kind: kind || undefined })}
          />
          <Choice
            label="Width in print"
            className="quiet"
            value={figure.width ?? "single"}
            options={[
              ["single", "85 mm"],
              ["double", "175 mm"],
            ]}
            onChange={(width) => set({ width })}
          />
          <Choice
            label="Save the figure"
            className="quiet"
            value=""
            options={[
              ["", download.isPending ? "Saving…" : "Save as"],
              ["svg", "SVG"],
              ["png", "PNG"],
            ]}
            onChange={(format) => format && download.mutate(format)}
          />
        </div>
      </header>
      <Failure error={download.error} />
      <Loaded query={query}>{(drawn) => <Drawing figure={drawn} />}</Loaded>
      <div className="switches">
        {(Object.keys(SWITCHES) as (keyof typeof SWITCHES)[]).map((name) => (
          <label key={name} className="check">
            <input
              type="checkbox"
              checked={figure[name] === true}
              onChange={({ target }) => set({ [name]: target.checked || undefined })}
            />
            {SWITCHES[name]}
          </label>
        ))}
      </div>
    </section>
  );
}

function Drawing({ figure }: { figure: Figure }): ReactElement {
  // The plotting library is large, so it comes when the first figure does.
  const { data: library, error } = useQuery({
    queryKey: ["drawing"],
    queryFn: () => import("../../../src/figure/draw.ts"),
    staleTime: "static",
    structuralSharing: false,
  });
  const place = (element: HTMLDivElement | null): void => {
    const svg = library?.drawFigure(figure, document, { inPage: true });
    if (svg) element?.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  };
  return (
    <figure>
      <Failure error={error} />
      <div ref={place} className={`printed ${figure.width ?? "single"}`} />
      {figure.notes.length > 0 && <figcaption className="muted">{figure.notes.join(" ")}</figcaption>}
    </figure>
  );
}
