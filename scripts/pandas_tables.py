"""The source CSV files as pandas reads them, for the checks that share no code with the engine."""

import math
import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

Record = dict[str, Any]

MISSING_NUMBER = re.compile(r"(|nan|n\.?a\.?|n/a|n\.?d\.?|none|null|-+)", re.IGNORECASE)
NUMBER = re.compile(r"[+-]?((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
# The size of each unit in some base unit of its kind. Temperatures also have an offset.
SIZES = {
    "K": 1, "°C": 1, "oC": 1, "C": 1, "eV": 1, "meV": 1e-3, "eV/atom": 1, "meV/atom": 1e-3,
    "J/mol": 1, "kJ/mol": 1e3, "kcal/mol": 4184, "kPa": 1e3, "MPa": 1e6, "GPa": 1e9, "bar": 1e5, "atm": 101325,
    "ms": 1e-3, "s": 1, "min": 60, "h": 3600, "hr": 3600, "V": 1, "mV": 1e-3, "W": 1, "kW": 1e3,
    "pm": 1e-12, "Å": 1e-10, "angstroms": 1e-10, "nm": 1e-9, "mm": 1e-3, "cm": 1e-2, "m": 1,
    "mg": 1e-3, "g": 1, "kg": 1e3, "mL": 1e-3, "L": 1, "mL/min": 0.06, "L/h": 1,
    "mg/L": 1e-3, "g/L": 1, "kg/m3": 1, "g/cm3": 1e3,
}
OFFSETS = {"°C": 273.15, "oC": 273.15, "C": 273.15}


def clean(text: str) -> str:
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).split())


def comparable(text: str) -> str:
    """Plain words match whatever their case. Anything that could be chemistry keeps it."""

    def fold(word: re.Match[str]) -> str:
        plain = len(word[0]) > 2 and word[0].isalpha() and (word[0].isupper() or word[0][1:].islower())
        return word[0].lower() if plain else word[0]

    return re.sub(r"[^\W_]+", fold, clean(text))


def convert(value: Any, source: str, target: str) -> Any:  # noqa: ANN401 - a number or an array of them
    source, target = clean(source), clean(target)
    return (value * SIZES[source] + OFFSETS.get(source, 0) - OFFSETS.get(target, 0)) / SIZES[target]


def without_single_noise(numbers: np.ndarray) -> np.ndarray:
    """A column that passed through single precision means 0.4 by 0.4000000059604645."""
    singles = numbers.astype(np.float32)
    is_single = (np.abs(singles - numbers) <= np.abs(numbers) * 6e-12) & (numbers != np.floor(numbers))
    return np.where(is_single, [float(str(single)) for single in singles], numbers)


class Tables:
    def __init__(self, folder: Path, described: list[Record]) -> None:
        columns = {(table["name"], column["name"]): column for table in described for column in table["columns"]}
        self.units = {key: column["unit"] for key, column in columns.items()}
        self.types = {key: column["type"] for key, column in columns.items()}
        self.missing = {key: column.get("missing", []) for key, column in columns.items()}
        self.notes = {table["name"]: table.get("notes", []) for table in described}
        self.frame = cache(lambda name: self._read(folder / f"{name}.csv"))
        self.column = cache(self._typed)
        self.series = cache(self._series)

    @staticmethod
    def _read(path: Path) -> pd.DataFrame:
        frame = pd.read_csv(path, dtype=str, keep_default_na=False).fillna("")
        return frame.rename(columns=clean)

    def _typed(self, table: str, name: str) -> np.ndarray | pd.Categorical:
        """Floats with NaN for missing, or comparable text with NaN for empty."""
        cells = self.frame(table)[clean(name)].map(clean)
        marks = self.missing.get((table, name), [])
        if all(NUMBER.fullmatch(cell) or MISSING_NUMBER.fullmatch(cell) for cell in cells.unique()):
            numbers = np.array([float(cell) if NUMBER.fullmatch(cell) else math.nan for cell in cells])
            if any(note.startswith(f'"{name}" passed through single precision') for note in self.notes.get(table, [])):
                numbers = without_single_noise(numbers)
            return np.where(np.isin(numbers, [float(mark) for mark in marks]), math.nan, numbers)
        return pd.Categorical([None if cell in marks else comparable(cell) or None for cell in cells])

    def _series(self, table: str, name: str) -> pd.Series:
        """The same, with text in its own case."""
        cells = self.column(table, name)
        if not isinstance(cells, pd.Categorical) and self.types.get((table, name)) != "text":
            return pd.Series(cells)
        return self.frame(table)[clean(name)].map(clean).astype(object).mask(pd.isna(cells))

    def rows(self, table: str, conditions: list[Record]) -> np.ndarray:
        mask = np.ones(len(self.frame(table)), dtype=bool)
        for condition in conditions:
            cells, op, value = self.column(table, condition["column"]), condition["op"], condition["value"]
            if isinstance(cells, pd.Categorical):
                value = comparable(str(value))
                equal = np.asarray(cells == value)
                cells = cells if op in ("=", "!=") else np.asarray(cells.astype(object)).astype(str)
                present = ~pd.isna(self.column(table, condition["column"]))
            else:
                value = float(value)
                if "unit" in condition:
                    value = convert(value, condition["unit"], self.units[table, condition["column"]])
                equal, present = np.abs(cells - value) <= 1e-12 * abs(value), ~np.isnan(cells)
            if op in ("=", "!="):
                mask &= present & (equal if op == "=" else ~equal)
            else:
                beyond = (cells > value if op[0] == ">" else cells < value) & ~equal
                mask &= present & (beyond | equal if op.endswith("=") else beyond)
        return np.flatnonzero(mask)

    def cells(self, table: str, name: str, rows: np.ndarray, unit: str | None = None) -> pd.Series:
        cells = pd.Series(self.column(table, name)[rows])
        return convert(cells, self.units[table, name], unit) if unit else cells


def same(ours: object, theirs: object) -> bool:
    if isinstance(ours, str):
        return ours == comparable(str(theirs))
    return math.isclose(float(ours), float(theirs), rel_tol=1e-9, abs_tol=1e-12)
