"""Writes the rules on one game as SMT-LIB, for any solver. Z3 writes each term."""

import re
from collections.abc import Iterator
from textwrap import indent

from ..display.words import printable
from ..expr import FIRST, SECOND, Rule, some
from ..game import Game
from .z3_board import MAX_Z3_CELLS, Z3Board

# The words of SMT-LIB and of its logic QF_LIA that a rule's name must not be.
_RESERVED = re.compile(
    r"(first|second)_\d+_\d+|_|\d.*|true|false|not|and|x?or|distinct|ite|div|mod|abs|as|let|exists"
    r"|forall|lambda|match|par|assert|echo|exit|pop|push|reset|BINARY|(HEXA)?DECIMAL|NUMERAL|STRING|"
)


def smtlib(rules: tuple[Rule, ...], game: Game) -> Iterator[str]:
    """The lines of a script whose models are the boards that keep the rules."""
    if game.area > MAX_Z3_CELLS:
        raise ValueError(
            f"SMT-LIB is limited to {MAX_Z3_CELLS} cells, and this game has {game.area:,}"
        )
    board = Z3Board(game)
    yield f"; The boards that keep the rules in {game}."
    yield "; first_R_C and second_R_C: who started, or the other, has row R and column C, from 0."
    if not game.rules_suffice:
        yield "; In this game, a board may keep the rules and yet have no move order."
    yield "(set-option :produce-models true)"
    yield "(set-logic QF_LIA)"
    yield from (cell.decl().sexpr() for cell in (*board.first, *board.second))
    one_mark = Rule("one_mark_a_cell", "No cell holds two marks.", ~some(FIRST & SECOND))
    names: set[str] = set()
    for rule in (one_mark, *rules):
        name = _new_symbol(str(rule.name), names)
        names.add(name)
        term = indent(board.translate(rule.formula).sexpr(), "  ")
        yield f"; {printable(str(rule.sentence))}"
        yield f"(assert (!\n{term}\n  :named {name}))"
    yield "(check-sat)"


def _new_symbol(name: str, taken: set[str]) -> str:
    """A rule's name as an SMT-LIB symbol that means nothing else."""
    symbol = re.sub(r"\W", "_", name, flags=re.ASCII)
    while symbol in taken or _RESERVED.fullmatch(symbol):
        symbol = f"rule_{symbol}"
    return symbol
