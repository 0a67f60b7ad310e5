"""Runs a model's get_answer(). Reads a JSON job on standard input; writes "ready", then one JSON result."""

import contextlib
import datetime
import decimal
import json
import linecache
import math
import os
import sys
import traceback
from collections.abc import Iterable, Mapping

SOURCE_NAME = "<model code>"
LARGEST_EXACT_INTEGER = 2**53


def set_limits(job: dict) -> None:
    """Hard limits, which the code cannot raise again. Only Linux is sure to have them all."""
    limits = {
        "RLIMIT_AS": job["memoryBytes"],
        "RLIMIT_CPU": math.ceil(job["seconds"]) + 30,
        "RLIMIT_FSIZE": job["fileBytes"],
        "RLIMIT_NOFILE": 64,
        "RLIMIT_CORE": 0,
    }
    for name, limit in limits.items():
        with contextlib.nullcontext() if sys.platform == "linux" else contextlib.suppress(Exception):
            import resource

            hard = resource.getrlimit(getattr(resource, name))[1]
            lowest = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(getattr(resource, name), (lowest, lowest))


def plain(value: object) -> object:
    """A value of pandas, NumPy or Python as JSON data."""
    import numpy as np
    import pandas as pd

    if isinstance(value, (pd.DataFrame, pd.Series)) and any(name is not None for name in value.index.names):
        # A named index holds the labels of groups, which are part of the answer.
        value = pd.DataFrame(value).reset_index(allow_duplicates=True)
    if isinstance(value, pd.DataFrame):
        names = [str(name) for name in value.columns]
        keys = [name if name not in names[:at] else f"{name}.{at}" for at, name in enumerate(names)]
        return [{key: plain(row[at]) for at, key in enumerate(keys)} for row in value.itertuples(False, None)]
    if isinstance(value, np.datetime64):
        value = pd.Timestamp(value)
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if value is None or value is pd.NA or value is pd.NaT:
        return None
    if isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return value if abs(value) <= LARGEST_EXACT_INTEGER else str(value)
    if isinstance(value, (float, decimal.Decimal)):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
    if isinstance(value, datetime.date):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(item) for item in value]
    return str(value)


def describe(error: BaseException) -> str:
    """The error, and the line of the model's code where it arose."""
    summary = traceback.format_exception_only(type(error), error)[-1].strip()[:1000]
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == SOURCE_NAME]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return f"{summary} (line {line})" if line else summary


def run(code: str) -> str:
    linecache.cache[SOURCE_NAME] = (len(code), None, code.splitlines(True), SOURCE_NAME)
    # Not "__main__", so that a demonstration at the foot of the code stays unrun.
    scope: dict = {"__name__": "model_code"}
    try:
        exec(compile(code, SOURCE_NAME, "exec"), scope)  # noqa: S102 (running it is the job)
        if not callable(scope.get("get_answer")):
            return json.dumps({"status": "error", "error": "The code defines no function get_answer()."})
        return json.dumps({"status": "ok", "value": plain(scope["get_answer"]())})
    except BaseException as error:  # noqa: BLE001 (whatever it raises is its result)
        scope.clear()
        is_memory = isinstance(error, MemoryError) or "out of memory" in str(error)
        return json.dumps({"status": "memory" if is_memory else "error", "error": describe(error)})


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    # What the code prints goes to standard error, so that it cannot be taken for the result.
    results = os.fdopen(os.dup(1), "w", newline="\n")
    os.dup2(2, 1)
    sys.path[:] = job["importPaths"]
    set_limits(job)
    import pandas  # noqa: F401 (loaded before the clock starts)

    print("ready", file=results, flush=True)
    print(run(job["code"]), file=results, flush=True)
    with contextlib.suppress(Exception):
        sys.stdout.flush()
    os._exit(0)


main()
