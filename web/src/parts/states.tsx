import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, Info, LoaderCircle, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { withoutHints } from "../../../src/support/command-hints.ts";
import { RequestError } from "../api.ts";

const NOTICE_ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice({ kind, children }: { kind: keyof typeof NOTICE_ICONS; children: ReactNode }): ReactElement {
  const Icon = NOTICE_ICONS[kind];
  return (
    <div className={`notice ${kind}`} role={kind === "error" ? "alert" : "note"}>
      <Icon />
      <div>{typeof children === "string" ? withoutHints(children) : children}</div>
    </div>
  );
}

export function Failure({ error, onRetry }: { error: Error | null | undefined; onRetry?(): void }): ReactNode {
  return (
    error && (
      <Notice kind="error">
        {error.message}{" "}
        {onRetry && !(error instanceof RequestError && error.isRefusal) && (
          <button type="button" className="link" onClick={() => onRetry()}>
            Try again
          </button>
        )}
      </Notice>
    )
  );
}

export function Loading({ children = "Loading…" }: { children?: ReactNode }): ReactElement {
  return (
    <div className="loading" role="status">
      <LoaderCircle className="spin" /> {children}
    </div>
  );
}

export function Empty({
  Icon,
  title,
  isPage,
  children,
}: {
  Icon: LucideIcon;
  title: string;
  /** It is all that the page holds. */
  isPage?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <div className="empty">
      <Icon />
      {isPage ? <h1>{title}</h1> : <h2>{title}</h2>}
      {children}
    </div>
  );
}

/** Shows a request's data, or that it is loading, or why it failed. Earlier data stays, with any work on it. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }): ReactNode {
  const isOutdated = query.error instanceof RequestError && query.error.status < 500;
  return (
    <>
      <Failure error={query.error} onRetry={query.refetch} />
      {query.data === undefined ? !query.error && <Loading /> : !isOutdated && children(query.data)}
    </>
  );
}
