"""What the tasks for Inspect and lm-evaluation-harness share: the questions, the tables in SQLite, and the scorer."""

import csv
import json
import os
import re
import sqlite3
import statistics
import subprocess
import threading
import time
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).resolve().parent.parent
MOST_ROWS = 200
QUERY_SECONDS = 60
HOW_TO_ANSWER = (
    'End with one line, "Answer: ...". Give numbers to at least three significant digits, names as the table has them, '
    'yes or no for a claim, and "Answer: cannot be answered" if the data hold no answer.'
)
READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_lock = threading.Lock()
csv.field_size_limit(2**31 - 1)


def questions(split: str | None = None) -> list[dict[str, str]]:
    """Those of the named split, or of CATATQA_SPLIT, or of test, or else of the first that there is."""
    files = {path.stem: path for path in sorted((FOLDER / "data").glob("*.jsonl"))}
    name = split or os.environ.get("CATATQA_SPLIT") or ("test" if "test" in files else next(iter(files)))
    if name not in files:
        raise ValueError(f"There is no split {name}. Choose from {', '.join(files)}.")
    with files[name].open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


@cache
def annotations() -> dict[str, dict[str, Any]]:
    path = FOLDER / "tables" / "parameters.json"
    if not path.exists():
        raise FileNotFoundError(f"{FOLDER} has no tables. Generate it again without --no-tables.")
    return {entry["tabular name"]: entry for entry in json.loads(path.read_text("utf-8"))["tabular_parameters"]}


def path_of(table: str) -> Path:
    return FOLDER / "tables" / (re.sub(r'[\\/:*?"<>|]', "_", table) + ".csv")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def sql_names(header: list[str]) -> list[str]:
    """SQLite ignores case, so CO after Co becomes CO_."""
    names: dict[str, str] = {}
    for name in header:
        while name.lower() in names:
            name += "_"
        names[name.lower()] = name
    return list(names.values())


@cache
def description(table: str, most_characters: int) -> str:
    """A table's columns, and its rows if they fit in so many characters, or else its first few."""
    entry = annotations()[table]
    columns = entry.get("column annotations", [])
    lines = [f"Table {quoted(table)}: {entry.get('tabular description') or ''}", "Columns:"]
    for name, column in zip(sql_names([column["name"] for column in columns]), columns, strict=True):
        unit = f" [{column['unit']}]" if column.get("unit") else ""
        lines.append(f"- {quoted(name)}{unit}: {column.get('meaning') or ''}")
    with path_of(table).open(encoding="utf-8-sig") as file:
        text = file.read(most_characters + 1)
    if len(text) <= most_characters:
        return "\n".join([*lines, "All rows:", text])
    return "\n".join([*lines, "The first rows:", *(line[:2000] for line in text.splitlines()[:4])])


def aggregate(function: Any) -> type:  # noqa: ANN401 - any function of some columns
    class Aggregate(list):
        def step(self, *cells: object) -> None:
            if all(isinstance(cell, int | float) for cell in cells):
                self.append(cells)

        def finalize(self) -> float | None:
            try:
                return function(*zip(*self, strict=True)) if self else None
            except statistics.StatisticsError:
                return None

    return Aggregate


@cache
def database() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    for table in filter(lambda name: path_of(name).exists(), annotations()):
        with path_of(table).open(encoding="utf-8-sig", newline="") as file:
            rows = csv.reader(file)
            names = sql_names(next(rows))
            connection.execute(f"CREATE TABLE {quoted(table)} ({', '.join(quoted(n) + ' NUMERIC' for n in names)})")
            cells = ([cell or None for cell in row or [""]] for row in rows)
            connection.executemany(f"INSERT INTO {quoted(table)} VALUES ({', '.join('?' * len(names))})", cells)
    connection.create_aggregate("median", 1, aggregate(statistics.median))
    connection.create_aggregate("stddev", 1, aggregate(statistics.stdev))
    connection.create_aggregate("corr", 2, aggregate(statistics.correlation))
    # A model's SQL may only read.
    connection.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in READING else sqlite3.SQLITE_DENY)
    return connection


def query(sql: str) -> list[dict[str, Any]]:
    """The first rows of one SELECT. It raises sqlite3.Error for anything else."""
    with _lock:
        connection = database()
        deadline = time.monotonic() + QUERY_SECONDS
        connection.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
        cursor = connection.execute(sql)
        names = [column[0] for column in cursor.description or []]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchmany(MOST_ROWS)]


@cache
def scorer() -> subprocess.Popen[str]:
    command = ["node", str(FOLDER / "tasks" / "score.mjs")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def is_right(reply: object, expected: str) -> bool:
    """By the scorer of `catatqa eval` itself."""
    with _lock:
        print(json.dumps({"reply": reply, "expected": json.loads(expected)}, default=str), file=scorer().stdin, flush=True)
        return int(scorer().stdout.readline()) == 1
