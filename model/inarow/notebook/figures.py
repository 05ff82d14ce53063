"""Still pictures: rows of boards, and a chart."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..board import MOST_CELLS_LISTED, Board, BoardLike, every_board
from ..display.scene import Scene, Window
from ..display.svg import html
from ..display.words import counted
from ..errors import MalformedMovesError
from ..evaluator import sides
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..extras import needing
from ..formats.boards import CellOrder, Symbols
from ..formats.moves import MovesLike
from ..formats.notations import NotationName
from ..game import TIC_TAC_TOE, Game, check_game, player_at
from ..play import play, played_game
from ..referee import replay
from ..report import Report, pictures
from ..rules import RULES
from ..speedups.compiled import keeps_all
from ..validator import check

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Pictures:
    """A row of boards, which a notebook draws. Each board has one scene or more."""

    each: list[list[Scene]]

    def __repr__(self) -> str:
        return f"<{counted(len(self.each), 'board')}>"

    def _repr_html_(self) -> str:
        return html(*(scene for scenes in self.each for scene in scenes))


def all_boards(game: Game = TIC_TAC_TOE) -> Iterator[Board]:
    """Every way to fill the grid, reachable or not.

    Args:
        game: A game of up to 12 cells.

    Returns:
        An iterator of each `Board`.

    Raises:
        ValueError: If the game is larger.

    >>> len(list(all_boards(Game(2, 2, 2))))
    81
    """
    check_game(game)
    if game.area > MOST_CELLS_LISTED:
        raise ValueError(f"listing every board is limited to {MOST_CELLS_LISTED} cells; try census")
    return every_board(game.rows, game.cols)


def gallery(
    *boards: BoardLike | Report,
    game: Game = TIC_TAC_TOE,
    rules: Iterable[Rule] = RULES,
    verdicts: bool = True,
    symbols: Symbols | None = None,
    order: CellOrder = "rows",
) -> Pictures:
    """Draw some boards side by side.

    Args:
        boards: Boards in any spelling; or reports, each of which is drawn as of its own game.
        game: The size, the k and the rest.
        rules: What a valid board must keep.
        verdicts: Whether each has its verdict. If not, they are only numbered.
        symbols: What stands for X, O and an empty cell, such as `(1, -1, 0)`.
        order: How the cells are listed: by "rows" or "columns", with "-up" if from the bottom.

    Returns:
        Something that a notebook draws.

    Raises:
        BoardError: If one is not a board of this game.

    >>> gallery("XO./.../...", "XX./.../...")
    <2 boards>
    """
    rules = rule_tuple(rules)

    def report_on(board: BoardLike | Report) -> Report:
        if isinstance(board, Report):
            return board
        return check(board, game, rules, symbols=symbols, order=order)

    reports = list(map(report_on, boards))
    if verdicts:
        return Pictures(list(map(pictures, reports)))
    if len(reports) == 1:
        return Pictures([[_bare(reports[0], captions=[])]])
    return Pictures([[_bare(report, [str(number)])] for number, report in enumerate(reports, 1)])


def strip(
    moves: MovesLike | Report, game: Game | None = None, *, notation: NotationName | None = None
) -> Pictures:
    """Draw a game as one board after each move.

    Args:
        moves: The moves, as `replay` takes them; or a report, which has its game and its moves.
            One with no move to show is drawn as its board, with the verdict.
        game: By default tic-tac-toe, or Gomoku for psq and SGF.
        notation: How the moves are written, such as "cells1" or "letters", where they do not say.

    Returns:
        Something that a notebook draws. With gravity, a move goes by its column, from 1.

    Raises:
        IllegalMoveError: At the first move that cannot be played.

    >>> strip("0,0 1,1 2,2")
    <3 boards>
    """
    if moves is None:
        raise MalformedMovesError(None, "None is no list of moves: there is no witness, or no game")
    if isinstance(moves, Report):
        check_report(moves, game)
        if not moves.witness:
            return Pictures([pictures(moves)])
    report = moves if isinstance(moves, Report) else replay(moves, game, notation=notation)
    cells = report.witness or []
    game = played_game(report.board, cells, report.game)
    scenes = []
    for ply, (row, col) in enumerate(cells, 1):
        where = f"in column {col + 1}" if game.gravity else f"at ({row}, {col})"
        played = play(cells[:ply], game)
        caption = f"{ply}. {player_at(ply, game.starter)} {where}"
        scenes.append([scene(played.board, game, [caption], order=played.order)])
    return Pictures(scenes)


def funnel(game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES) -> Figure:
    """A bar chart of the boards that are left as each rule is added.

    Args:
        game: A game of up to 12 cells. If either may start, a board is left if it is for one.
        rules: The rules, in the order in which they are added.

    Returns:
        A Matplotlib figure.

    Raises:
        ValueError: If the game is larger.
        ImportError: If the `notebooks` extra is not installed.

    >>> [int(bar.get_width()) for bar in funnel(Game(1, 2, 2), RULES[:1]).axes[0].patches]
    [9, 5]
    """
    with needing("matplotlib", "funnel needs Matplotlib"):
        from matplotlib import pyplot

    names, counts = zip(*_boards_left(game, rule_tuple(rules)), strict=True)
    # A notebook draws figures only once pyplot has made one, and twice if it is left open.
    figure, axes = pyplot.subplots(figsize=(7, 0.9 + 0.4 * len(names)), layout="constrained")
    pyplot.close(figure)
    bars = axes.barh(range(len(names)), counts, tick_label=names, color="#1a5fb4")
    axes.bar_label(bars, fmt="{:,.0f}", padding=4)
    axes.set(title=f"Boards left after each rule ({game})", xticks=[])
    axes.invert_yaxis()
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    return figure


def check_report(report: Report, game: Game | None) -> None:
    """Refuse a game that is given beside a report of another."""
    if game is not None and game.started_by(report.game.first) != report.game:
        raise ValueError(f"the report is of {report.game}, but the game given is {game}")


def _boards_left(game: Game, rules: tuple[Rule, ...]) -> Iterator[tuple[str, int]]:
    """Each bar's name and length."""
    left = {first: list(all_boards(game)) for first in game.starters}
    yield "every board", 3**game.area
    for rule in rules:
        keeps = keeps_all((rule,), game)
        for first, boards in left.items():
            left[first] = [board for board in boards if keeps(*sides(board, first))]
        yield f"+ {rule.name}", len(set[Board]().union(*left.values()))


def _bare(report: Report, captions: list[str]) -> Scene:
    """The board alone, with no line struck through and no cell to blame."""
    return Scene(
        Window(list(report.board)),
        gravity=report.game.gravity,
        title=repr(report.board),
        captions=captions,
        layers=report.game.layers,
    )
