import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import type { ReactNode } from "react";
import { grouped } from "../../../src/support/words.ts";

interface PagerProps {
  /** What is paged, in the plural. */
  noun: string;
  offset: number;
  size: number;
  total: number;
  onChange(offset: number): void;
}

export function Pager({ noun, offset, size, total, onChange }: PagerProps): ReactNode {
  if (total <= size) return null;
  const last = Math.floor((total - 1) / size) * size;
  const steps = [
    { name: "First", Icon: ChevronsLeft, to: 0 },
    { name: "Previous", Icon: ChevronLeft, to: Math.max(0, offset - size) },
    { name: "Next", Icon: ChevronRight, to: Math.min(last, offset + size) },
    { name: "Last", Icon: ChevronsRight, to: last },
  ];
  const [from, to, all] = [offset + 1, Math.min(total, offset + size), total].map(grouped);
  return (
    <div className="pager">
      <span>{`${from}–${to} of ${all} ${noun}`}</span>
      {steps.map(({ name, Icon, to }) => (
        <button
          key={name}
          type="button"
          className="icon"
          aria-label={`${name} ${noun}`}
          aria-disabled={to === offset}
          onClick={() => onChange(to)}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}
