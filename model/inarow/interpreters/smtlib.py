"""Writes the rules on one game as SMT-LIB, for any solver. Z3 writes each term."""

import re
from collections.abc import Iterator
from textwrap import indent

from ..display.words import printable
from ..expr import Rule
from ..game import Game
from .smt import AnyBoard

MAX_CELLS = 900

# The words of SMT-LIB and of its logic QF_LIA that a rule's name must not be.
_RESERVED = re.compile(
    r"(first|second)_\d+_\d+|_|\d.*|true|false|not|and|x?or|distinct|ite|div|mod|abs|as|let|exists"
    r"|forall|lambda|match|par|assert|echo|exit|pop|push|reset|BINARY|(HEXA)?DECIMAL|NUMERAL|STRING|"
)


def smtlib(rules: tuple[Rule, ...], game: Game) -> Iterator[str]:
    """The lines of a script whose models are the boards that keep the rules."""
    if game.area > MAX_CELLS:
        raise ValueError(
            f"SMT-LIB is limited to {MAX_CELLS} cells, and this game has {game.area:,}"
        )
    board, names = AnyBoard(game), set[str]()
    yield f"; The boards that keep the rules in {game}."
    yield "; first_R_C and second_R_C: who started, or the other, has row R and column C, from 0."
    if not game.rules_suffice:
        yield "; In this game, a board may keep the rules and yet have no move order."
    yield "(set-logic QF_LIA)"
    yield from (cell.decl().sexpr() for cell in (*board.first, *board.second))
    terms = [("one_mark_a_cell", "No cell holds two marks.", board.one_mark_a_cell)]
    terms += [(rule.name, rule.sentence, board.translate(rule.formula)) for rule in rules]
    for given, sentence, term in terms:
        name = re.sub(r"\W", "_", str(given), flags=re.ASCII)
        while name in names or _RESERVED.fullmatch(name):
            name = f"rule_{name}"
        names.add(name)
        yield f"; {printable(str(sentence))}"
        yield f"(assert (!\n{indent(term.sexpr(), '  ')}\n  :named {name}))"
    yield "(check-sat)"
