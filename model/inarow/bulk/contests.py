"""The right answers to a contest's input."""

from ..board import Board, bitboards
from ..formats.contests import Contest
from ..game import Game
from ..rules import RULES
from ..speedups.tabulated import verdict_table


def answers(contest: Contest, game: Game, boards: list[str]) -> list[str]:
    """The line to print for each board's cells."""
    if contest.words is None:
        valid = verdict_table(RULES, game)
        marks = zip(bitboards(boards, "X"), bitboards(boards, "O"), strict=True)
        return ["yes" if valid[xs][os] else "no" for xs, os in marks]
    from ..validator import check  # the commonest format needs none of what this loads

    reports = (check(Board(game.rows, game.cols, cells), game) for cells in boards)
    return [contest.words[report.to_move or report.status] for report in reports]
