"""Works out a plan's formulas over a pandas frame, as docs/plans.md defines them."""

import operator
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas_tables import clean, comparable, convert

TOKEN = re.compile(r"`(?:[^`]|``)*`|'(?:[^']|'')*'|\[[^\]]*\]|\d+\.?\d*(?:e[+-]?\d+)?|\$?\w+|[<>!]=|\S")
ORDERS = {"<": operator.lt, "<=": operator.lt, ">": operator.gt, ">=": operator.gt}
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
AGGREGATES: dict[str, Callable[..., Any]] = {
    "mean": pd.Series.mean, "median": pd.Series.median, "min": pd.Series.min, "max": pd.Series.max,
    "sd": pd.Series.std, "count": len, "count_distinct": pd.Series.nunique,
    "sum": lambda x: x.sum(min_count=1),
    "range": lambda x: x.max() - x.min(),
    "percentile": lambda x, percent: x.quantile(percent / 100),
    "share": lambda x: 100 * x.astype(float).mean(),
    "every": lambda x: bool(x.all()) if len(x) else None,
    "pearson": lambda y, x: y.corr(x),
    "spearman": lambda y, x: y.rank().corr(x.rank()),
    "r_squared": lambda y, x: y.corr(x) ** 2,
    "slope": lambda y, x: y.cov(x) / x.var(),
}


@dataclass
class Value:
    """A column or a single value. A spread of temperatures converts with no offset."""

    of: Any
    unit: str | None = None
    is_spread: bool = False


def atoms(formula: str) -> Counter[str]:
    """The atoms of a formula, with its brackets multiplied out."""
    groups: list[Counter[str]] = [Counter()]
    for part, amount in re.findall(r"([A-Z][a-z]?|[()\[\]])(\d*\.?\d*)", formula):
        if part in "([":
            groups.append(Counter())
            continue
        inner = groups.pop() if part in ")]" and len(groups) > 1 else {part: 1}
        for symbol, count in inner.items():
            groups[-1][symbol] += count * float(amount.strip(".") and amount or 1)
    return +groups[0]


def compared(left: Value, op: str, right: Value) -> Any:  # noqa: ANN401 - a truth or a column of them
    """Unknown where a cell is missing."""
    a = left.of
    b = convert(right.of, right.unit, left.unit) if right.unit and left.unit and right.unit != left.unit else right.of
    if isinstance(b, str):
        equal = a.isin([text for text in a.dropna().unique() if comparable(text) == comparable(b)])
    else:
        equal = abs(a - b) <= 1e-12 * abs(b)
    if op in ("=", "!="):
        holds = equal if op == "=" else np.logical_not(equal)
    else:
        beyond = ORDERS[op](a.fillna("") if isinstance(b, str) else a, b)
        holds = beyond | equal if op.endswith("=") else beyond & np.logical_not(equal)
    return holds.astype("boolean").mask(a.isna()) if isinstance(a, pd.Series) else bool(holds)


class Formula:
    """A recursive descent that evaluates as it reads."""

    def __init__(self, text: str, frame: pd.DataFrame, units: dict[str, str | None], inner: dict[str, Value]) -> None:
        self.tokens, self.frame, self.units, self.inner = TOKEN.findall(text), frame, units, inner

    def value(self) -> Value:
        found = self.conjunction()
        if self.tokens:
            raise ValueError(f"unread: {self.tokens}")
        return found

    def takes(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def conjunction(self) -> Value:
        left = self.condition()
        while self.takes("and"):
            left = Value(left.of & self.condition().of)
        return left

    def disjunction(self) -> Value:
        left = self.conjunction()
        while self.takes("or"):
            left = Value(left.of | self.conjunction().of)
        return left

    def condition(self) -> Value:
        if self.takes("not"):
            return Value(~self.condition().of)
        left = self.arithmetic()
        if op := self.takes("=", "!=", *ORDERS):
            return Value(compared(left, op, self.arithmetic()))
        if self.takes("between"):
            low, _, high = self.arithmetic(), self.takes("and"), self.arithmetic()
            return Value(compared(left, ">=", low) & compared(left, "<=", high))
        if self.takes("in") and self.takes("("):
            first, second = self.arguments()[0]
            return Value(compared(left, "=", first) | compared(left, "=", second))
        if self.takes("is") and self.takes("present"):
            return Value(left.of.notna())
        if test := self.takes("contains_element", "same_formula"):
            given = self.arithmetic().of
            if test == "same_formula":
                symbols = set(wanted := atoms(given))
                holds = left.of.map(lambda x: all(s in x for s in symbols) and atoms(x) == wanted, na_action="ignore")
            else:
                holds = left.of.map(lambda x: given in x and given in atoms(x), na_action="ignore")
            return Value(holds.astype("boolean"))
        return left

    def arithmetic(self, signs: str = "+-") -> Value:
        def operand() -> Value:
            return self.arithmetic("*/") if signs == "+-" else self.atom()

        left = operand()
        while sign := self.takes(*signs):
            left = Value(ARITHMETIC[sign](left.of, operand().of), left.unit if sign in "+-" else None, sign == "-")
        return left

    def atom(self) -> Value:
        token = self.tokens.pop(0)
        if token == "(":
            inner, _ = self.disjunction(), self.takes(")")
            return inner
        if token == "-":
            number = self.atom()
            return replace(number, of=-number.of)
        if token[0].isdigit():
            return Value(float(token), self.tokens.pop(0)[1:-1] if self.tokens and self.tokens[0][0] == "[" else None)
        if token[0] == "'":
            return Value(clean(token[1:-1].replace("''", "'")))
        if token[0] == "$":
            return self.inner[token[1:]]
        if self.takes("("):
            return self.call(token, *self.arguments())
        name = token[1:-1].replace("``", "`") if token[0] == "`" else token
        return Value(self.frame[name], self.units.get(name))

    def arguments(self) -> tuple[list[Value], Value | None]:
        found = []
        while self.tokens[0] not in (")", "where"):
            found.append(self.conjunction())
            self.takes(",")
        where = self.conjunction() if self.takes("where") else None
        self.takes(")")
        return found, where

    def call(self, name: str, given: list[Value], where: Value | None) -> Value:
        first, second, *_ = [*given, Value(None), Value(None)]
        if name == "exists":
            return Value(len(first.of) > 0)
        if name == "convert":
            zero = convert(0, first.unit, second.of) if first.is_spread else 0
            return Value(convert(first.of, first.unit, second.of) - zero, second.of)
        if name == "percent_change":
            return Value(100 * (second.of - first.of) / abs(first.of))
        if name == "bin":
            return Value(np.floor(first.of / second.of) * second.of, first.unit)
        kept = pd.Series(True, self.frame.index) if where is None else where.of.fillna(False).astype(bool)
        for one in given:
            kept = kept & one.of.notna() if isinstance(one.of, pd.Series) else kept
        columns = [one.of[kept] if isinstance(one.of, pd.Series) else one.of for one in given] or [kept[kept]]
        return Value(AGGREGATES[name](*columns), first.unit, name in ("sd", "range"))
