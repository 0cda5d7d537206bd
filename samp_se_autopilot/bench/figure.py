"""One measured figure."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    baseline: float | None = None  # in the same unit, and measured in the same run
