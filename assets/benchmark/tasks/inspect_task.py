"""The task for Inspect. The model is told what each table is about, and explores them with two tools.

    inspect eval tasks/inspect_task.py --model PROVIDER/MODEL [-T split=NAME]
"""

import json
import sqlite3

import catatqa_dataset as dataset
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState, generate, use_tools
from inspect_ai.tool import Tool, ToolError, tool

MOST_MESSAGES = 40


@tool
def describe_table() -> Tool:
    async def execute(table: str) -> str:
        """Lists a table's columns, with their units and meanings, and its first rows.

        Args:
            table: The table's name.
        """
        if table not in dataset.annotations() or not dataset.path_of(table).exists():
            raise ToolError(f"There is no table {table} here.")
        return dataset.description(table, 4000)

    return execute


@tool
def query() -> Tool:
    async def execute(sql: str) -> str:
        """Runs one SQLite SELECT, in which median(x), stddev(x) and corr(x, y) also work.

        Args:
            sql: The query, with names in double quotes.
        """
        try:
            return json.dumps(dataset.query(sql), ensure_ascii=False, default=str)
        except sqlite3.Error as error:
            raise ToolError(str(error)) from error

    return execute


@scorer(metrics=[accuracy(), stderr(cluster="table")])
def fair() -> Scorer:
    async def score(state: TaskState, _: Target) -> Score:
        reply = state.output.completion
        return Score(value=CORRECT if dataset.is_right(reply, state.metadata["expected"]) else INCORRECT, answer=reply)

    return score


@task
def catatqa(split: str | None = None) -> Task:
    tables = [f"- {name}: {entry.get('tabular description') or ''}" for name, entry in dataset.annotations().items()]
    system = "\n".join(["Answer the question from these tables, using the tools.", *tables, dataset.HOW_TO_ANSWER])
    samples = [
        Sample(
            id=one["id"],
            input=[ChatMessageSystem(content=system), ChatMessageUser(content=one["question"])],
            target=one["answer"],
            metadata={key: one[key] for key in ("table", "type", "kind", "skills", "difficulty", "expected")},
        )
        for one in dataset.questions(split)
    ]
    solver = [use_tools(describe_table(), query()), generate()]
    return Task(dataset=samples, solver=solver, scorer=fair(), message_limit=MOST_MESSAGES)
