"""What a game must meet, put as formulas on its last board."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..board import Board
from ..evaluator import evaluator
from ..expr import BOARD, FIRST, SECOND, Cells, Formula, cells, common, count, lines, some
from ..game import Game, Player, Status
from ..geometry import cells_on, status_of
from ..play import Played, play
from ..rules import RULES, has_line, marks, nobody_has_a_line
from ..search.base import Order
from ..search.orders import Orders


@dataclass(frozen=True)
class Goal:
    """A goal for one starter, whom `game` names."""

    game: Game
    formulas: Sequence[Formula]
    fixed: dict[int, str]  # the mark that some cells must hold, by index
    opening: Played
    work_limit: int

    def broken_by(self, board: Board) -> list[Formula]:
        """The formulas that the evaluator finds false."""
        value = evaluator(board, self.game, self.game.starter)
        return [formula for formula in self.formulas if not value(formula)]

    def game_reaching(self, board: Board) -> Order | None:
        """The moves of a game that goes through the opening to this board, or None."""
        start = self.opening.board if self.opening.order else None
        rest = Orders(board, self.game, self.work_limit, start).one()
        return None if rest is None else [*self.opening.order, *rest]

    def is_met_by(self, order: Order) -> bool:
        """Whether forward play allows these moves, and the board that they make meets the goal."""
        played = play(cells_on(order, self.game), self.game)
        fits = all(played.board.cells[cell] == mark for cell, mark in self.fixed.items())
        return played.fault is None and fits and not self.broken_by(played.board)


def of_any_game(game: Game, opening: Played) -> list[Formula]:
    """What is true of the last board of every game that has this opening."""
    formulas = [rule.formula for rule in RULES]
    if status_of(opening.board, game) is not Status.PENDING:
        return [*formulas, count(marks) == len(opening.order)]
    if opening.order:  # the move that ends the game comes after the opening
        opened = cells(cells_on(opening.order, game))
        for player in (FIRST, SECOND):
            formulas.append(has_line(player).implies(some(common(lines(player)) - opened)))
    return formulas


def with_status(status: Status, game: Game) -> Formula:
    """The formula that says that a valid board has this status."""
    line_maker = game.line_maker(status)
    if line_maker is not None:
        return has_line(_marks_of(line_maker, game))
    has_room = some(BOARD - marks)
    return nobody_has_a_line & (has_room if status is Status.PENDING else ~has_room)


def _marks_of(player: Player, game: Game) -> Cells:
    return FIRST if player == game.starter else SECOND
