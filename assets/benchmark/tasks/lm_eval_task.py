"""The functions of catatqa.yaml. There is one turn, so the model is shown the tables that its question needs."""

import json
import re
import sqlite3
import sys
from pathlib import Path

import datasets

# The harness loads this file by its path, which leaves its folder off the import path.
sys.path.insert(0, str(Path(__file__).parent))
import catatqa_dataset as dataset

MOST_TABLE_CHARACTERS = 20_000
INSTRUCTION = (
    "Answer the question from the tables. Or give one SQLite query whose result is the answer, in a ```sql block: "
    f"median(x), stddev(x) and corr(x, y) work there. Otherwise: {dataset.HOW_TO_ANSWER}"
)


def load(**_: object) -> datasets.DatasetDict:
    return datasets.DatasetDict({"test": datasets.Dataset.from_list(dataset.questions())})


def prompt(doc: dict[str, str]) -> str:
    tables = [dataset.description(table, MOST_TABLE_CHARACTERS) for table in json.loads(doc["tables"])]
    return "\n\n".join([*tables, INSTRUCTION, f"Question: {doc['question']}"])


def score(doc: dict[str, str], results: list[str]) -> dict[str, int]:
    reply: object = results[0] or ""
    *_, sql = [None, *re.findall(r"```sql\s(.*?)```", str(reply), re.DOTALL)]
    if sql:
        try:
            reply = dataset.query(sql)
        except sqlite3.Error:
            return {"acc": 0}
        cells = [cell for row in reply for cell in row.values()]
        # SQLite gives a truth as 1 or 0.
        if doc["type"] == "fact_judgment" and cells in ([0], [1]):
            reply = cells == [1]
    return {"acc": int(dataset.is_right(reply, doc["expected"]))}
