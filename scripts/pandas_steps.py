"""Runs plans in steps with pandas, and holds a hard question's answer to the result."""

import json

import pandas as pd
from pandas_formulas import Formula, Value
from pandas_tables import Record, Tables, clean, comparable, same


class Rows:
    """The rows of one plan, from step to step."""

    def __init__(self, tables: Tables, table: str, plan: Record) -> None:
        self.tables, self.plan, self.inner = tables, plan, {}
        self.frame, self.units = self.read(table)

    def read(self, table: str) -> tuple[pd.DataFrame, dict[str, str | None]]:
        """Only the columns whose names occur in the plan."""
        text = json.dumps(self.plan, ensure_ascii=False)
        units = {name: unit for (owner, name), unit in self.tables.units.items() if owner == table and name in text}
        columns = {name: self.tables.series(table, name) for name in units}
        return pd.DataFrame(columns, self.tables.frame(table).index), units

    def formula(self, text: str, frame: pd.DataFrame | None = None) -> Value:
        return Formula(text, self.frame if frame is None else frame, self.units, self.inner).value()

    def run(self, part: Record) -> Value:
        for name, inner in part.get("let", {}).items():
            self.inner[name] = Rows(self.tables, inner.get("table", part["table"]), self.plan).run(inner)
        for step in part.get("steps", []):
            kind = next(iter(step.keys() & {"filter", "derive", "select", "summarize", "top", "pareto", "join"}))
            self.frame = getattr(self, kind)(step).reset_index(drop=True)
        if "value" not in part:
            return Value(self.frame)
        value = self.formula(part["value"])
        if isinstance(value.of, pd.Series):
            if len(value.of) > 1:
                raise ValueError(f"{len(value.of)} rows give the value")
            value.of = next(iter(value.of), None)
        return value

    def filter(self, step: Record) -> pd.DataFrame:
        return self.frame[self.formula(step["filter"]).of.fillna(False).astype(bool)]

    def derive(self, step: Record) -> pd.DataFrame:
        return self.frame.assign(**{name: self.formula(text).of for name, text in step["derive"].items()})

    def select(self, step: Record) -> pd.DataFrame:
        chosen = self.frame[step["select"]]
        return chosen.dropna(how="all").drop_duplicates() if step.get("distinct") else chosen

    def summarize(self, step: Record) -> pd.DataFrame:
        (by,) = step["by"]
        name = by if isinstance(by, str) else next(iter(by))
        keys = self.frame[by] if isinstance(by, str) else self.formula(by[name]).of
        return pd.DataFrame([
            {name: key, **{result: self.formula(text, group).of for result, text in step["summarize"].items()}}
            for key, group in self.frame.groupby(keys)
        ])

    def scores(self, order: Record) -> pd.Series:
        """The lowest is the best."""
        return self.frame[order["column"]] * (-1 if order["order"] == "highest" else 1)

    def top(self, step: Record) -> pd.DataFrame:
        scores, first = self.scores(*step["by"]), step.get("from", 1)
        ranked = scores.groupby([self.frame[name] for name in step["per"]]) if "per" in step else scores
        kept = (ranked.rank(method="min") < first + step["top"]) & (ranked.rank(method="max") >= first)
        return self.frame.loc[scores[kept].sort_values().index]

    def pareto(self, step: Record) -> pd.DataFrame:
        points = pd.concat(map(self.scores, step["pareto"]), axis=1, keys=["a", "b"]).dropna()
        best = points.groupby("a")["b"].min()
        front = best[best < best.cummin().shift(fill_value=float("inf"))]
        return self.frame.loc[points.index[points["a"].map(front) == points["b"]]]

    def join(self, step: Record) -> pd.DataFrame:
        (on,), (other, units) = step["on"], self.read(step["join"])
        ours = self.frame[on["column"]].map(comparable, na_action="ignore")
        theirs = other[on["equals"]].dropna().map(comparable)
        if "keep" in step:
            return self.frame[ours.isin(theirs) == (step["keep"] == "matched")]
        self.units |= {f"{step['join']}.{name}": unit for name, unit in units.items()}
        partners = other.loc[theirs.index].add_prefix(f"{step['join']}.").assign(_key=theirs)
        return self.frame.assign(_key=ours).merge(partners, on="_key")


def steps_fault(tables: Tables, record: Record) -> str | None:
    plan, answer = record["plan"], record["answer"]
    found = Rows(tables, plan["table"], plan).run(plan).of
    if record["tool"] == "making_judge":
        return None if answer == str(found).lower() else f"it is {found}"
    ours = found.to_numpy().tolist() if isinstance(found, pd.DataFrame) else [[found]]
    rows = answer if isinstance(answer, list) else [answer if isinstance(answer, dict) else {"value": answer}]
    theirs = [[row[name] for name in (found.columns if isinstance(found, pd.DataFrame) else row)] for row in rows]
    if not any(step.get("top", 1) > 1 for step in plan.get("steps", [])):
        ours, theirs = sorted(ours), sorted(theirs)
    cells = [[comparable(cell) if isinstance(cell, str) else cell for cell in row] for row in ours]
    agrees = len(cells) == len(theirs) and all(all(map(same, a, b)) for a, b in zip(cells, theirs, strict=True))
    return None if agrees else f"it is {ours}"


def near_miss_fault(tables: Tables, record: Record) -> str | None:
    plan, reason = record["nearest_plan"], record["unanswerable"]
    rows = Rows(tables, plan["table"], plan)
    is_missing = pd.isna(rows.run(plan).of)
    if reason == "no_column":
        headers = [clean(name).lower() for name in tables.frame(plan["table"])]
        holds = len(rows.frame) > 0 and not any(record["lacking"] in header for header in headers)
    else:
        holds = is_missing and len(rows.frame) == (0 if reason == "no_row" else 1)
    return None if holds else "the table answers it"
