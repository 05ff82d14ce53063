"""A test kit: generate positions, and find where someone's code is wrong."""

from importlib import import_module
from typing import TYPE_CHECKING

from .comparing import compare
from .edges import Case, edge_cases
from .estimating import Estimate, estimate_positions
from .findings import Comparison, Disagreement
from .leetcode import leetcode_names
from .listing import positions
from .sampling import sample_boards

__all__ = [
    "Case", "Comparison", "Disagreement", "Estimate",
    "compare", "edge_cases", "estimate_positions", "leetcode_names", "positions",
    "sample_boards",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "strategies":  # it needs Hypothesis, which is optional
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(".strategies", __name__)
