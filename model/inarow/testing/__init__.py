"""A test kit: generate positions, and find where someone's code is wrong."""

from importlib import import_module
from typing import TYPE_CHECKING

from ..generating.edges import Case, edge_cases
from ..generating.estimating import Estimate, estimate_positions
from ..generating.listing import positions
from ..generating.sampling import sample_boards
from ..grading.comparing import compare, compare_source
from ..grading.findings import Comparison, Disagreement
from ..grading.leetcode import leetcode_names

__all__ = [
    "Case", "Comparison", "Disagreement", "Estimate",
    "compare", "compare_source", "edge_cases", "estimate_positions", "leetcode_names",
    "positions", "sample_boards",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name != "strategies":  # it needs Hypothesis, which is optional
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(".strategies", __name__)
