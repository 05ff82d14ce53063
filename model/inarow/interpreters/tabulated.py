"""A speed-up for tic-tac-toe: the rules' verdicts as a table, filled in from the trees.

Most of a rule reads one player's marks only. Two sets of marks on which all such parts agree get
the same verdict, so the 512 sets of each player fall into a few classes, and each pair of classes
is judged once.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from ..expr import FIRST, SECOND, Node, Rule, applies
from ..game import Game
from .compiled import keeps_all, values_of


@cache
def verdict_table(rules: tuple[Rule, ...], game: Game) -> list[list[bool]]:
    """Whether a board keeps the rules, by the first player's bitboard and then the second's."""
    formulas = [rule.formula for rule in rules if applies(rule, game.gravity)]
    firsts, seconds = (_examples(formulas, player, game) for player in (FIRST, SECOND))
    keeps, rows = keeps_all(rules, game), {}
    for first in set(firsts):
        verdicts = {second: keeps(first, second) for second in set(seconds)}
        rows[first] = list(map(verdicts.__getitem__, seconds))
    return [rows[first] for first in firsts]


def _examples(formulas: Sequence[Node], player: Node, game: Game) -> list[int]:
    """For each set of the player's marks, the earliest set of its class."""
    parts = {part for formula in formulas for part in _largest_parts(formula, player)}
    values, earliest = values_of(list(parts), game), dict[object, int]()
    return [earliest.setdefault(values(marks, marks), marks) for marks in range(2**game.area)]


def _largest_parts(node: Node, player: Node) -> Iterator[Node]:
    """The largest subtrees that read this player's marks and not the other's."""
    if _players(node) == {player}:
        yield node
    else:
        for part in node.parts:
            yield from _largest_parts(part, player)


@cache
def _players(node: Node) -> frozenset[Node]:
    return frozenset({node} & {FIRST, SECOND}).union(*map(_players, node.parts))
