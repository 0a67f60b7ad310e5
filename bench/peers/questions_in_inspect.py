"""An Inspect task that puts each question to a model once and matches the reply, as the closed-book solver does."""

import os

from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.scorer import includes
from inspect_ai.solver import generate, system_message


@task
def questions() -> Task:
    system = os.environ["BENCH_SYSTEM_PROMPT"].replace("{", "{{").replace("}", "}}")
    return Task(
        dataset=json_dataset(os.environ["BENCH_SAMPLES"]),
        solver=[system_message(system), generate()],
        scorer=includes(),
    )
