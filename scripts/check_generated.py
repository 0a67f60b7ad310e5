"""Recomputes generated questions from the source CSV files with pandas, sharing no code with the engine.

    python3 scripts/check_generated.py QUESTIONS.jsonl CSV_FOLDER [--units TABLES.json]

TABLES.json is the output of `catatqa tables --json`. Only types, units, the values annotated as missing and the notes
of which columns passed through single precision are read from it.
The tables must be tidy UTF-8 files named TABLE.csv. The exit status is 1 if any question disagrees or cannot be checked.
"""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from pandas_steps import near_miss_fault, steps_fault
from pandas_tables import Record, Tables, clean, same

MOST_ROWS = 20


def row_fault(tables: Tables, record: Record, rows: np.ndarray) -> str | None:
    plan, table = record["plan"], record["plan"]["table"]
    if not 1 <= len(rows) <= (1 if plan["tool"] == "search_value" else MOST_ROWS):
        return f"{len(rows)} rows match"
    prefix = ""
    if join := plan.get("join"):
        (key,) = tables.cells(table, join["column"], rows)
        table, prefix = join["table"], f"{join['table']}."
        rows = tables.rows(table, [{"column": join["equals"], "op": "=", "value": key}])
    answer = record["answer"] if isinstance(record["answer"], list) else [record["answer"]]
    for name in plan["select"]:
        cells = tables.cells(table, name.removeprefix(prefix), rows, plan.get("units", {}).get(name))
        given = [row[name] for row in answer]
        if cells.isna().any() or len(cells) != len(given) or not all(map(same, cells, given)):
            return f"{name} is {list(cells)}"
    return None


def unanswerable_fault(tables: Tables, record: Record) -> str | None:
    table, asked = record["refer_dataset"], record["answer_column"]
    rows = tables.rows(table, [{"column": name, "op": "=", "value": text} for name, text in record["condition"].items()])
    if record["unanswerable"] == "no_column":
        holds = not any(clean(name) in tables.frame(table) for name in asked)
    elif record["unanswerable"] == "no_row":
        holds = len(rows) == 0
    else:
        holds = len(rows) == 1 and all(tables.cells(table, name, rows).isna().all() for name in asked)
    return None if holds else "the table answers it"


def fault(tables: Tables, record: Record) -> str | None:
    if record.get("kind") == "unanswerable":
        return (near_miss_fault if "nearest_plan" in record else unanswerable_fault)(tables, record)
    plan = record["plan"]
    if "tool" not in plan:
        return steps_fault(tables, record)
    rows = tables.rows(plan["table"], plan["conditions"])
    if plan["tool"] == "making_judge":
        return None if record["answer"] == str(len(rows) > 0).lower() else f"{len(rows)} rows match"
    if plan["tool"] != "calculate_data":
        return row_fault(tables, record, rows)
    cells = tables.cells(plan["table"], plan["column"], rows, plan.get("unit"))
    figure = cells.agg("mean" if plan["aggregate"] == "avg" else plan["aggregate"])
    return None if same(figure, record["answer"]) else f"the {plan['aggregate']} is {figure}"


def fault_or_obstacle(tables: Tables, record: Record) -> str | None:
    """An untidy table has columns and cells that only `add` can read, which is no reason to lose the other results."""
    try:
        return fault(tables, record)
    except (FileNotFoundError, KeyError, TypeError, ValueError) as error:
        return f"cannot be checked, which needs a tidy table and its units ({type(error).__name__}: {error})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--units", type=Path)
    arguments = parser.parse_args()
    described = json.loads(arguments.units.read_text("utf-8"))["tables"] if arguments.units else []
    tables = Tables(arguments.folder, described)
    with arguments.questions.open(encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]

    results = [fault_or_obstacle(tables, record) for record in records]
    faults = [f"line {at}: {found}" for at, found in enumerate(results, 1) if found]
    agreeing = len(records) - len(faults)
    faults += [f"asked {n} times: {text}" for text, n in Counter(one["question"] for one in records).items() if n > 1]
    verdicts = Counter(record["answer"] for record in records if record["tool"] == "making_judge")
    if abs(verdicts["true"] - verdicts["false"]) > 1:
        faults.append(f"the judgments are not half false: {dict(verdicts)}")
    print("\n".join([*faults[:20], f"pandas agrees with {agreeing} of {len(records)} questions."]))
    return 1 if faults or not records else 0


if __name__ == "__main__":
    sys.exit(main())
