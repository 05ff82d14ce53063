"""The right answers to a contest's input."""

from itertools import compress

from ..board import Board, bitboards
from ..formats.contests import Contest
from ..game import Game
from ..interpreters.compiled import keeps_all
from ..rules import RULES


def answers(contest: Contest, game: Game, boards: list[str]) -> list[str]:
    """The line to print for each board's cells."""
    if contest.words is None:
        distinct = list(set(boards))
        verdicts = map(keeps_all(RULES, game), bitboards(distinct, "X"), bitboards(distinct, "O"))
        valid = set(compress(distinct, verdicts))
        return ["yes" if board in valid else "no" for board in boards]
    from ..validator import check  # the commonest format needs none of what this loads

    reports = (check(Board(game.rows, game.cols, cells), game) for cells in boards)
    return [contest.words[report.to_move or report.status] for report in reports]
