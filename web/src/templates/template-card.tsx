import { Check, X } from "lucide-react";
import { Fragment, type ReactElement, useState } from "react";
import { TYPE_NAMES, TYPE_OF_TOOL } from "../../../src/benchmark/record.ts";
import type { Example } from "../../../src/benchmark/templates/examples.ts";
import { parseText, slotText } from "../../../src/benchmark/templates/slots.ts";
import type { Status, Template } from "../../../src/benchmark/templates/template.ts";
import { describePlan } from "../../../src/plan/describe.ts";
import { useApi } from "../api.ts";
import { briefAnswer } from "../ask/answer-card.tsx";
import { SaveBadge, type SaveState } from "../parts/save-status.tsx";
import { Failure, Loaded, Notice } from "../parts/states.tsx";
import { useKept } from "../parts/use-kept.ts";
import { useKeys } from "../parts/use-keys.ts";
import { linkTo } from "../place.ts";
import { useChange } from "../saves.ts";

export const STATUS_WORDS = { draft: "Draft", approved: "Approved", rejected: "Rejected" };

export function StatusBadge({ status }: { status: Status }): ReactElement {
  return (
    <span className={`badge ${{ draft: "open", approved: "good", rejected: "bad" }[status]}`}>
      {status === "approved" && <Check />}
      {status === "rejected" && <X />}
      {STATUS_WORDS[status]}
    </span>
  );
}

interface CardProps {
  template: Template;
  place: string;
  onJudge(status: Status, note?: string): void;
  onEdited(before: Template, after: Template): void;
  saving: SaveState | undefined;
}

export function TemplateCard({ template, place, saving, onJudge, onEdited }: CardProps): ReactElement {
  const { id, text } = template;
  const [seed, setSeed] = useState(1);
  const [wording, setWording] = useKept(`wording ${id}`);
  const [note = "", setNote] = useKept(`note ${id}`);
  const isEditing = wording !== undefined;
  const check = useApi("POST /api/templates/check", { id, seed }, { keepsLast: true, version: `${text} ${saving}` });
  const edit = useChange("POST /api/templates/edit", (saved) => {
    onEdited(template, saved.template);
    setWording(undefined);
    setNote(undefined);
  });
  const judge = (status: Status): void => {
    onJudge(status, note || undefined);
    setNote(undefined);
  };
  const actions = {
    a: () => judge("approved"),
    r: () => judge("rejected"),
    e: () => setWording(text),
    m: () => setSeed(seed + 1),
  };
  useKeys(isEditing ? {} : actions);
  // The second click of a double click would land on the next template, which nobody has read.
  const button = (key: keyof typeof actions, words: string, className?: string): ReactElement => (
    <button
      type="button"
      className={className}
      aria-keyshortcuts={key}
      onClick={({ detail }) => detail < 2 && actions[key]()}
    >
      {words} <kbd aria-hidden>{key.toUpperCase()}</kbd>
    </button>
  );
  const facts = [TYPE_NAMES[TYPE_OF_TOOL[template.tool]], check.data?.level, template.origin];
  return (
    <>
      <section className="card template" aria-label="Template">
        <header>
          <StatusBadge status={template.status} />
          <SaveBadge state={saving} />
          <a href={linkTo("tables", { name: template.table })}>{template.table}</a>
          <span className="muted">{facts.filter(Boolean).join(" · ")}</span>
          <span className="muted actions">{place}</span>
        </header>
        <Wording text={text} />
        {isEditing && (
          <WordingForm
            draft={wording}
            isSaving={edit.isPending}
            onType={setWording}
            onSave={() => edit.isPending || edit.mutate({ id, text: wording, note: note || undefined, seen: template })}
            onCancel={() => {
              setWording(undefined);
              edit.reset();
            }}
          />
        )}
        {isEditing && <Failure error={edit.error} />}
        {check.data?.problems.map((problem) => (
          <Notice key={problem} kind="error">
            {problem}
          </Notice>
        ))}
        {check.data?.doubts.map((doubt) => (
          <Notice key={doubt} kind="warning">
            {doubt}
          </Notice>
        ))}
        {template.note && <Notice kind="info">{template.note}</Notice>}
        {!isEditing && (
          <div className="verdicts">
            {button("a", "Approve", "primary")}
            {button("r", "Reject")}
            {button("e", "Reword")}
            <input
              aria-label="Note"
              placeholder="A note to keep with your verdict"
              value={note}
              onChange={({ target }) => setNote(target.value || undefined)}
              onKeyDown={({ key, currentTarget }) => ["Enter", "Escape"].includes(key) && currentTarget.blur()}
            />
          </div>
        )}
      </section>
      <section className="card" aria-label="Filled examples">
        <header>
          <h2>Filled examples</h2>
          <span className="muted">Does each question ask for just what was computed?</span>
          {button("m", "More", "quiet actions")}
        </header>
        <Loaded query={check}>
          {({ examples }) =>
            examples.length > 0 ? (
              examples.map((example) => <FilledExample key={example.question} {...example} />)
            ) : (
              <p className="muted">It gives none.</p>
            )
          }
        </Loaded>
      </section>
    </>
  );
}

function Wording({ text }: { text: string }): ReactElement {
  const { words, slots, malformed } = parseText(text);
  if (malformed.length > 0) return <p className="wording">{text}</p>;
  return (
    <p className="wording" aria-live="polite">
      {[...words.entries()].map(([place, piece]) => (
        <Fragment key={place}>
          {piece}
          {slots[place] && <mark>{slotText(slots[place]).slice(1, -1)}</mark>}
        </Fragment>
      ))}
    </p>
  );
}

interface WordingProps {
  draft: string;
  isSaving: boolean;
  onType(text: string): void;
  onSave(): void;
  onCancel(): void;
}

function WordingForm({ draft, isSaving, onType, onSave, onCancel }: WordingProps): ReactElement {
  return (
    <>
      <textarea
        ref={focus}
        className="wording"
        aria-label="Wording"
        value={draft}
        onChange={({ target }) => onType(target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") onCancel();
          if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
          event.preventDefault();
          onSave();
        }}
      />
      <div className="verdicts">
        <button type="button" className="primary" onClick={onSave}>
          {isSaving ? "Reading it back…" : "Save and approve"} <kbd aria-hidden>Enter</kbd>
        </button>
        <button type="button" onClick={onCancel}>
          Cancel <kbd aria-hidden>Esc</kbd>
        </button>
        <span className="muted">
          A slot is <code>{"{column operator}"}</code>.
        </span>
      </div>
    </>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}

function FilledExample({ question, plan, answer }: Example): ReactElement {
  return (
    <div className="filled">
      <div>
        <p>{question}</p>
        <small>
          {describePlan(plan)}.{" "}
          <a href={linkTo("ask", { plan })} target="_blank" rel="noreferrer">
            See the rows
          </a>
        </small>
      </div>
      <p className="outcome">{answer === null ? "No answer" : briefAnswer(answer)}</p>
    </div>
  );
}
