import { ChevronLeft, ChevronRight } from "lucide-react";
import { type PointerEvent, type ReactElement, useState } from "react";
import type { ReadOptions } from "../../../src/ingest/options.ts";
import type { Box } from "../../../src/papers/paper.ts";
import { useApi } from "../api.ts";
import { OPTION_LABELS } from "../labels.ts";
import { Remove } from "../parts/chips.tsx";
import { Choice, Entry } from "../parts/inputs.tsx";
import { Failure, Loading } from "../parts/states.tsx";

const SMALLEST_REGION = 10;

interface Props {
  upload: string;
  options: ReadOptions;
  onChange(options: ReadOptions): void;
}

/** The pages of a PDF, with the tables that were found drawn on them. Dragging marks where a table is. */
export function PdfPages({ upload, options, onChange }: Props): ReactElement {
  const { pages, regions = [], leaveOut = [] } = options;
  const found = useApi("POST /api/pdf/tables", { upload, pages, regions }, { keepsLast: true });
  const { pages: count = 1, tables = [] } = found.data ?? {};
  const [chosen, setChosen] = useState<number>();
  const page = chosen ?? tables[0]?.regions[0]?.page ?? 1;
  const picture = useApi("POST /api/pdf/page", found.data && { upload, page });
  const isHere = (place: { page: number }): boolean => place.page === page;
  const setRegions = (next: typeof regions): void => {
    setChosen(page);
    onChange({ ...options, regions: next.length > 0 ? next : undefined });
  };
  const addRegion = (box: Box): void =>
    setRegions([...regions.filter((one) => !(isHere(one) && overlap(one, box))), { page, ...box }]);
  const [isMistyped, setMistyped] = useState(false);
  const pageName = (number: number): string => {
    const names = tables.filter((table) => table.regions.some((one) => one.page === number)).map(({ sheet }) => sheet);
    return `Page ${number}${names.length > 0 ? `: table ${names.join(", ")}` : ""}`;
  };
  return (
    <section className="card pdf-pages" aria-label="Pages" aria-busy={found.isFetching}>
      <header>
        <button
          type="button"
          className="icon"
          aria-label="Previous page"
          disabled={page <= 1}
          onClick={() => setChosen(page - 1)}
        >
          <ChevronLeft />
        </button>
        <Choice
          label="Page"
          value={String(page)}
          options={Array.from({ length: count }, (_, at): [string, string] => [String(at + 1), pageName(at + 1)])}
          onChange={(value) => setChosen(Number(value))}
        />
        <button
          type="button"
          className="icon"
          aria-label="Next page"
          disabled={page >= count}
          onClick={() => setChosen(page + 1)}
        >
          <ChevronRight />
        </button>
        <span className="muted">Drag around a table that was missed or cut wrongly.</span>
        <Entry
          key={regions.length}
          label={OPTION_LABELS.regions}
          placeholder="Or type left, top, right, bottom"
          title={`In points from the top left corner${picture.data ? `, of ${Math.round(picture.data.width)} by ${Math.round(picture.data.height)}` : ""}`}
          value=""
          isInvalid={isMistyped}
          onCommit={(text) => {
            const [left = 0, top = 0, right = 0, bottom = 0] = text
              .trim()
              .split(/[\s,]+/)
              .map(Number);
            const isBox = right > left && bottom > top;
            setMistyped(!isBox);
            if (isBox) addRegion({ left, top, right, bottom });
          }}
        />
        {isMistyped && <span role="alert">Give four numbers, as in 40, 100, 300, 220.</span>}
        {regions.map((region) => (
          <span key={JSON.stringify(region)} className="chip words">
            {`Region on page ${region.page}`}
            <Remove
              what={`region on page ${region.page}`}
              onClick={() => setRegions(regions.filter((one) => one !== region))}
            />
          </span>
        ))}
      </header>
      <Failure error={picture.error} />
      {(found.isLoading || picture.isLoading) && <Loading>Drawing the page…</Loading>}
      {picture.data && (
        <Page {...picture.data} name={`Page ${page}`} onDrag={addRegion}>
          {tables.map(({ sheet, regions, cells }) => (
            <g
              key={sheet}
              className={leaveOut.includes(sheet) || (options.sheet ?? sheet) !== sheet ? "left-out" : "found"}
            >
              {regions.filter(isHere).map((region) => (
                <g key={`${region.left} ${region.top}`}>
                  <Rectangle box={region} className="region" />
                  <text x={region.right} y={region.top - 3}>{`Table ${sheet}`}</text>
                </g>
              ))}
              {cells.filter(isHere).map((cell) => (
                <Rectangle key={`${cell.left} ${cell.top}`} box={cell} className="cell" />
              ))}
            </g>
          ))}
        </Page>
      )}
    </section>
  );
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

interface PageProps {
  name: string;
  png: string;
  width: number;
  height: number;
  onDrag(box: Box): void;
  children: ReactElement[];
}

function Page({ name, png, width, height, onDrag, children }: PageProps): ReactElement {
  const [drag, setDrag] = useState<{ x: number; y: number; box?: Box }>();
  const pointOf = ({ currentTarget, clientX, clientY }: PointerEvent): { x: number; y: number } => {
    const shown = currentTarget.getBoundingClientRect();
    const within = (share: number, side: number): number => Math.round(side * Math.min(1, Math.max(0, share)));
    return {
      x: within((clientX - shown.left) / shown.width, width),
      y: within((clientY - shown.top) / shown.height, height),
    };
  };
  return (
    <svg
      role="img"
      aria-label={name}
      viewBox={`0 0 ${width} ${height}`}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag(pointOf(event));
      }}
      onPointerMove={(event) => {
        if (!drag) return;
        const { x, y } = pointOf(event);
        const box = {
          left: Math.min(x, drag.x),
          top: Math.min(y, drag.y),
          right: Math.max(x, drag.x),
          bottom: Math.max(y, drag.y),
        };
        setDrag({ ...drag, box });
      }}
      onPointerUp={() => {
        const box = drag?.box;
        if (box && Math.min(box.right - box.left, box.bottom - box.top) >= SMALLEST_REGION) onDrag(box);
        setDrag(undefined);
      }}
      onPointerCancel={() => setDrag(undefined)}
    >
      <image href={`data:image/png;base64,${png}`} width={width} height={height} />
      {children}
      {drag?.box && <Rectangle box={drag.box} className="dragged" />}
    </svg>
  );
}

function Rectangle({ box: { left, top, right, bottom }, className }: { box: Box; className: string }): ReactElement {
  return <rect className={className} x={left} y={top} width={right - left} height={bottom - top} />;
}
