import { useMutation } from "@tanstack/react-query";
import { Download, Play } from "lucide-react";
import { type ReactElement, useState } from "react";
import { counted } from "../../../src/support/words.ts";
import { type Output, send, useApi } from "../api.ts";
import { saveFile } from "../format.ts";
import { Choice, Field } from "../parts/inputs.tsx";
import { Failure, Loaded } from "../parts/states.tsx";
import { linkTo, usePlace } from "../place.ts";
import { useChange } from "../saves.ts";
import { Notes } from "../tables/upload-view.tsx";
import { TaskCard, useTasks } from "./tasks.tsx";

export function QuestionsPage(): ReactElement {
  const { tasks, version } = useTasks("questions");
  const sets = useApi("GET /api/question-sets", {}, { version, keepsLast: true });
  return (
    <div className="page narrow">
      <h1>Question sets</h1>
      <Loaded query={useApi("GET /api/templates", {})}>
        {({ templates }) => <NewSet approved={templates.filter(({ status }) => status === "approved").length} />}
      </Loaded>
      {tasks.map(
        (task) =>
          task.state !== "done" &&
          (task.state === "running" || task === tasks.at(-1)) && <TaskCard key={task.id} task={task} />,
      )}
      <Loaded query={sets}>
        {({ sets }) =>
          sets.map((set) => (
            <SetCard key={set.name} set={set} remarks={tasks.find(({ name }) => name === set.name)?.remarks ?? []} />
          ))
        }
      </Loaded>
    </div>
  );
}

function NewSet({ approved }: { approved: number }): ReactElement {
  const generate = useChange("POST /api/question-sets");
  const [profile, setProfile] = useState<"paper" | "hard">("paper");
  const isHard = profile === "hard";
  const countLabel = isHard ? "Questions" : "Questions of each of the four types";
  return (
    <form
      className="card"
      aria-label="A new question set"
      onSubmit={(event) => {
        event.preventDefault();
        const given = new FormData(event.currentTarget);
        const [perType, seed] = [Math.ceil(Number(given.get("count")) / (isHard ? 4 : 1)), Number(given.get("seed"))];
        if (!generate.isPending) generate.mutate({ profile, perType, seed, approvedOnly: given.has("approvedOnly") });
      }}
    >
      <p>
        Templates are filled from real cells, and each answer is computed from its table. Rejected templates are never
        used. <a href={linkTo("templates")}>Review the templates</a>
      </p>
      <div className="fields">
        <Field label="Kind">
          <Choice
            label="Kind"
            value={profile}
            options={[
              ["paper", "From the templates"],
              ["hard", "Hard, with no templates"],
            ]}
            onChange={(kind) => setProfile(kind as typeof profile)}
          />
        </Field>
        <Field label={countLabel}>
          <input
            key={profile}
            aria-label={countLabel}
            name="count"
            type="number"
            required
            min={1}
            max={100_000}
            defaultValue={isHard ? 100 : 25}
          />
        </Field>
        <Field label="Seed">
          <input aria-label="Seed" name="seed" type="number" required min={0} defaultValue={1} />
        </Field>
      </div>
      <div className="heading">
        {!isHard && (
          <label className="check">
            <input
              key={Math.sign(approved)}
              type="checkbox"
              name="approvedOnly"
              disabled={approved === 0}
              defaultChecked={approved > 0}
            />
            {approved > 0
              ? `Use only the ${counted(approved, "approved template")}`
              : "No template is approved yet, so those that pass their check are used"}
          </label>
        )}
        <button type="submit" className="primary actions">
          Generate
        </button>
      </div>
      <Failure error={generate.error} />
    </form>
  );
}

type QuestionSet = Output<"GET /api/question-sets">["sets"][number];

function SetCard({
  set: { name, path, madeAt, questions },
  remarks,
}: {
  set: QuestionSet;
  remarks: string[];
}): ReactElement {
  const { goTo } = usePlace();
  const run = useChange("POST /api/runs");
  const download = useMutation({
    mutationFn: async () => saveFile(`${name}.jsonl`, await (await send("GET /api/question-set", { name })).blob()),
  });
  const start = (): void => run.mutate({ set: name }, { onSuccess: (task) => goTo("runs", { runs: task.name }) });
  return (
    <section className="card" aria-label={name}>
      <header>
        <h2>{name}</h2>
        <span className="muted">{new Date(madeAt).toLocaleString()}</span>
        <div className="actions">
          <button type="button" onClick={() => download.mutate()}>
            <Download /> Download
          </button>
          <button type="button" onClick={() => run.isPending || start()}>
            <Play /> Run the built-in solver
          </button>
        </div>
      </header>
      <Notes notes={[`It has ${counted(questions, "question")}.`, ...remarks, `It is kept as ${path}`]} />
      <Failure error={download.error ?? run.error} />
    </section>
  );
}
