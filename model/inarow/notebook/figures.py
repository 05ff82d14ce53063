"""Still pictures: rows of boards, and a chart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ..board import MOST_CELLS_LISTED, Board, every_board
from ..display.scene import Scene, Window
from ..display.svg import html
from ..display.words import counted
from ..evaluator import sides
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, Game, check_game, player_at
from ..play import play
from ..referee import replay
from ..report import Report, pictures
from ..rules import RULES
from ..speedups.compiled import keeps_all
from ..validator import check

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class _Pictures:
    each: list[list[Scene]]

    def __repr__(self) -> str:
        return f"<{counted(len(self.each), 'board')}>"

    def _repr_html_(self) -> str:
        return html(*(scene for scenes in self.each for scene in scenes))


def all_boards(game: Game = TIC_TAC_TOE) -> Iterator[Board]:
    """Every way to fill the grid, reachable or not.

    >>> len(list(all_boards(Game(2, 2, 2))))
    81
    """
    check_game(game)
    if game.area > MOST_CELLS_LISTED:
        raise ValueError(f"listing every board is limited to {MOST_CELLS_LISTED} cells; try census")
    return every_board(game.rows, game.cols)


def gallery(
    *boards: object, game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES, verdicts: bool = True
) -> object:
    """The boards side by side, each with its verdict; or without `verdicts`, only numbered.

    A report, such as `replay` gives, is drawn as it is.

    >>> gallery("XO./.../...", "XX./.../...")
    <2 boards>
    """
    rules = rule_tuple(rules)
    reports = [b if isinstance(b, Report) else check(b, game, rules) for b in boards]
    if verdicts:
        return _Pictures(list(map(pictures, reports)))
    scenes = []
    for number, board in enumerate((report.board for report in reports), 1):
        window, captions = Window(list(board)), [str(number)] if len(reports) > 1 else []
        bare = Scene(window, gravity=game.gravity, title=repr(board), layers=game.layers)
        scenes.append([replace(bare, captions=captions)])
    return _Pictures(scenes)


def strip(moves: object, game: Game | None = None, *, notation: str | None = None) -> object:
    """A game as one board after each move. With gravity, a move goes by its column, from 1.

    >>> strip("0,0 1,1 2,2")
    <3 boards>
    """
    report = replay(moves, game, notation=notation)
    game, cells, found = report.game, report.witness or [], []
    for ply, cell in enumerate(cells, 1):
        where = f"in column {cell[1] + 1}" if game.gravity else f"at {cell}"
        played = play(cells[:ply], game)
        caption = f"{ply}. {player_at(ply, game.first)} {where}"
        found.append([scene(played.board, game, [caption], order=played.order)])
    return _Pictures(found)


def funnel(game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES) -> "Figure":
    """A bar chart of the boards that are left as each rule is added.

    >>> [int(bar.get_width()) for bar in funnel(Game(1, 2, 2), RULES[:1]).axes[0].patches]
    [9, 5]
    """
    from matplotlib import pyplot

    boards = list(all_boards(game))
    left = {"every board": len(boards)}
    for rule in rule_tuple(rules):
        keeps = keeps_all((rule,), game)
        boards = [board for board in boards if keeps(*sides(board, game.starters[0]))]
        left[f"+ {rule.name}"] = len(boards)
    # A notebook draws figures only once pyplot has made one, and twice if it is left open.
    figure, axes = pyplot.subplots(figsize=(7, 0.9 + 0.4 * len(left)), layout="constrained")
    pyplot.close(figure)
    bars = axes.barh(list(left), list(left.values()), color="#1a5fb4")
    axes.bar_label(bars, fmt="{:,.0f}", padding=4)
    axes.set(title=f"Boards left after each rule ({game})", xticks=[])
    axes.invert_yaxis()
    axes.spines[["top", "right", "bottom"]].set_visible(False)
    return figure
