"""Answers a question as the paper's code does, by reading the whole CSV file, and prints the milliseconds taken."""

import sys
import time

import pandas as pd


def answer(path: str, expression: str) -> object:
    """Reads the table and keeps the rows that meet a condition."""
    table = pd.read_csv(path)
    return (table.query(expression) if expression else table).head(10_000).to_numpy()


started = time.perf_counter()
answer(sys.argv[1], sys.argv[2])
print((time.perf_counter() - started) * 1000)
