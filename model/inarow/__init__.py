"""Could this k-in-a-row board have come from a legal game? The answer, with evidence."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import expr as expr
    from . import rules as rules
    from . import validator as validator
    from .arithmetic import follows_at_every_size as follows_at_every_size
    from .audit import Entry as Entry
    from .audit import check_file as check_file
    from .batch import is_valid_many as is_valid_many
    from .board import Board as Board
    from .counting import Census as Census
    from .counting import census as census
    from .errors import BoardError as BoardError
    from .errors import IllegalMoveError as IllegalMoveError
    from .errors import WorkLimitError as WorkLimitError
    from .expr import Rule as Rule
    from .game import CONNECT_FOUR as CONNECT_FOUR
    from .game import GOMOKU as GOMOKU
    from .game import TIC_TAC_TOE as TIC_TAC_TOE
    from .game import Game as Game
    from .play import outcome as outcome
    from .play import replay as replay
    from .proofs import Proof as Proof
    from .proofs import prove as prove
    from .reading import read_board as read_board
    from .report import Report as Report
    from .report import Status as Status
    from .report import Violation as Violation
    from .rules import RULES as RULES
    from .search import count_witnesses as count_witnesses
    from .search import sample_witness as sample_witness
    from .search import witness as witness
    from .search import witnesses as witnesses
    from .theorems import Theorem as Theorem
    from .validator import check as check
    from .validator import is_valid as is_valid

# Each name loads on first use, so nobody waits for a SymPy or a NumPy that they do not need.
_EXPORTS = {
    "arithmetic": ["follows_at_every_size"],
    "audit": ["Entry", "check_file"],
    "batch": ["is_valid_many"],
    "board": ["Board"],
    "counting": ["Census", "census"],
    "errors": ["BoardError", "IllegalMoveError", "WorkLimitError"],
    "expr": ["Rule"],
    "game": ["CONNECT_FOUR", "GOMOKU", "TIC_TAC_TOE", "Game"],
    "play": ["outcome", "replay"],
    "proofs": ["Proof", "prove"],
    "reading": ["read_board"],
    "report": ["Report", "Status", "Violation"],
    "rules": ["RULES"],
    "search": ["count_witnesses", "sample_witness", "witness", "witnesses"],
    "theorems": ["Theorem"],
    "validator": ["check", "is_valid"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:  # a type checker should still catch a misspelt name
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name in ("expr", "rules", "validator"):
            return import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
