"""Things to look at and click in a notebook. `playground` and `funnel` need the notebooks extra."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import TYPE_CHECKING, Any

from .board import Board, Cell
from .drawing import image_tag, report_svg
from .evaluator import broken
from .expr import Rule
from .game import TIC_TAC_TOE, Game, player_at
from .play import replay
from .reading import read_board
from .rules import RULES
from .validator import check
from .wording import counted

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = ["all_boards", "funnel", "gallery", "playground", "strip"]

MAX_CELLS = 12  # for listing every board: 531,441 of them


@dataclass(frozen=True)
class _Pictures:
    svgs: list[str]

    def __repr__(self) -> str:
        return f"<{counted(len(self.svgs), 'board')}>"

    def _repr_html_(self) -> str:
        return f"<div>{''.join(map(image_tag, self.svgs))}</div>"  # Jupyter stacks bare images


def all_boards(game: Game = TIC_TAC_TOE) -> Iterator[Board]:
    """Every way to fill the grid, reachable or not."""
    if game.area > MAX_CELLS:
        raise ValueError(f"listing every board is limited to {MAX_CELLS} cells; try census")
    fillings = product(".XO", repeat=game.area)
    return (Board(game.rows, game.cols, "".join(cells)) for cells in fillings)


def gallery(*boards: object, game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES) -> object:
    """The boards side by side, each with its verdict."""
    rules = tuple(rules)
    return _Pictures([report_svg(check(board, game, rules)) for board in boards])


def strip(moves: object, game: Game = TIC_TAC_TOE) -> object:
    """A game as one board after each move."""
    played = replay(moves, game).witness or []
    pictures = []
    for ply, cell in enumerate(played, 1):
        caption = f"{ply}. {player_at(ply, game.starters[0])} at {cell}"
        pictures.append(report_svg(replay(played[:ply], game), [caption]))
    return _Pictures(pictures)


def funnel(game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES) -> "Figure":
    """A bar chart of the boards that are left as each rule is added."""
    from matplotlib import pyplot

    boards = list(all_boards(game))
    left = {"every board": len(boards)}
    for rule in rules:
        boards = [board for board in boards if not broken([rule], board, game, game.starters[0])]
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


def playground(
    board: object = None, game: Game = TIC_TAC_TOE, rules: Iterable[Rule] = RULES
) -> Any:
    """A grid of buttons beside its verdict. Each click turns a cell to X, to O, then to empty."""
    from ipywidgets import HTML, Button, GridBox, HBox, Layout

    rules = tuple(rules)
    shown = read_board("." * game.area if board is None else board, game)
    square = Layout(width="44px", height="44px", padding="0")
    buttons = {cell: Button(layout=square) for cell in product(range(game.rows), range(game.cols))}
    verdict = HTML()

    def refresh() -> None:
        for cell, button in buttons.items():
            button.description, button.tooltip = shown[cell].strip("."), str(cell)
        report = check(shown, game, rules)
        words = f'<pre style="white-space:pre-wrap;line-height:1.4">{escape(str(report))}</pre>'
        verdict.value = report_svg(report, captions=[]) + words

    def turn(cell: Cell) -> None:
        nonlocal shown
        shown = shown.with_mark(cell, {".": "X", "X": "O", "O": "."}[shown[cell]])
        refresh()

    for cell, button in buttons.items():
        button.on_click(lambda _, cell=cell: turn(cell))
    refresh()
    grid = Layout(
        grid_template_columns=f"repeat({game.cols}, 48px)", flex="none", align_content="flex-start"
    )
    return HBox(
        [GridBox(list(buttons.values()), layout=grid), verdict], layout=Layout(grid_gap="16px")
    )
