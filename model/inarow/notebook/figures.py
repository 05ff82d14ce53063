"""Still pictures: rows of boards, and a chart."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from ..board import Board
from ..display.scene import Scene, Window
from ..display.svg import image_tag, svg
from ..display.words import counted
from ..explain.pictures import scene
from ..expr import Rule, rule_tuple
from ..game import TIC_TAC_TOE, Game, check_game, player_at
from ..interpreters.compiled import broken, sides
from ..play import play
from ..referee import replay
from ..report import pictures
from ..rules import RULES
from ..validator import check

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_CELLS = 12  # for listing every board: 531,441 of them


@dataclass(frozen=True)
class _Pictures:
    each: list[list[Scene]]

    def __repr__(self) -> str:
        return f"<{counted(len(self.each), 'board')}>"

    def _repr_html_(self) -> str:
        images = (image_tag(svg(*scenes)) for scenes in self.each)
        return f"<div>{''.join(images)}</div>"  # Jupyter stacks bare images


def all_boards(game: Game = TIC_TAC_TOE) -> Iterator[Board]:
    """Every way to fill the grid, reachable or not.

    >>> len(list(all_boards(Game(2, 2, 2))))
    81
    """
    check_game(game)
    if game.area > MAX_CELLS:
        raise ValueError(f"listing every board is limited to {MAX_CELLS} cells; try census")
    fillings = product(".XO", repeat=game.area)
    return (Board(game.rows, game.cols, "".join(cells)) for cells in fillings)


def gallery(
    *boards: object, game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES, verdicts: bool = True
) -> object:
    """The boards side by side, each with its verdict; or without `verdicts`, only numbered.

    >>> gallery("XO./.../...", "XX./.../...")
    <2 boards>
    """
    rules = rule_tuple(rules)
    reports = [check(board, game, rules) for board in boards]
    if verdicts:
        return _Pictures(list(map(pictures, reports)))
    scenes = []
    for number, board in enumerate((report.board for report in reports), 1):
        window, captions = Window(list(board)), [str(number)] * (len(reports) > 1)
        scenes.append([Scene(window, gravity=game.gravity, title=repr(board), captions=captions)])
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
        boards = [b for b in boards if not broken([rule], sides(b, game.starters[0]), game)]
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
