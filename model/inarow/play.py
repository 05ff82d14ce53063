"""Forward play: make each move in turn. It consults neither the rules nor the search."""

from array import array
from dataclasses import replace

from .board import Board, Cell
from .errors import IllegalMoveError, quote
from .game import TIC_TAC_TOE, Game, player_at
from .moves import read_moves
from .report import WON, Report, Status


def replay(moves: object, game: Game = TIC_TAC_TOE) -> Report:
    """The report on the board that `moves` reach. If either player may start, X does.

    A move is a `(row, col)`. With gravity it may be a column, counted from 0 in a list and from 1
    in a string such as "4453". The first move that cannot be played raises `IllegalMoveError`.
    """
    table = _Table(replace(game, first=game.starters[0]))
    for row, col in read_moves(moves, game):
        table.play(row, col)
    return table.report()


def outcome(moves: object, game: Game = TIC_TAC_TOE) -> str:
    """The result of playing `moves`: "A" (who moves first), "B", "Draw" or "Pending"."""
    return outcome_of(replay(moves, game))


def outcome_of(report: Report) -> str:
    """A replayed game's status, in the words of `outcome`."""
    words = {WON[report.game.first]: "A", Status.DRAW: "Draw", Status.PENDING: "Pending"}
    return words.get(report.status, "B")


class _Table:
    """A game in progress."""

    def __init__(self, game: Game) -> None:
        self.game, self.status = game, Status.PENDING
        self.moves: list[Cell] = []
        self.cells = ["."] * game.area
        self.landings = [game.rows - 1] * game.cols
        # Each end of a run holds the run's length, so a move costs the same whatever k is.
        # A margin round the board keeps a run from wrapping to the next row.
        self.width = width = game.cols + 2
        zeros = array("H", [0]) * (width * (game.rows + 2))
        steps = (1, width - 1, width, width + 1)
        self.runs = {player: [(step, zeros[:]) for step in steps] for player in "XO"}

    def play(self, row: int | None, col: int) -> None:
        number = len(self.moves) + 1
        if fault := self._fault(row, col):
            raise IllegalMoveError(number, fault)
        row = self.landings[col] if row is None else row
        player = player_at(number, self.game.first)
        self.cells[row * self.game.cols + col] = player
        self.landings[col] = row - 1
        self.moves.append((row, col))
        if self._longest_run(player, (row + 1) * self.width + col + 1) >= self.game.k:
            self.status = WON[player]
        elif number == self.game.area:
            self.status = Status.DRAW

    def report(self) -> Report:
        game, pending = self.game, self.status is Status.PENDING
        board = Board(game.rows, game.cols, "".join(self.cells))
        to_move = player_at(board.ply + 1, game.first) if pending else None
        return Report(board, game, self.status, to_move, _played=self.moves)

    def _fault(self, row: int | None, col: int) -> str | None:
        game = self.game
        if self.status is not Status.PENDING:
            last = player_at(len(self.moves), game.first)
            ending = "the board is full" if self.status is Status.DRAW else f"{last} has won"
            return f"the game is over: {ending}"
        if row is None:
            if 0 <= col < game.cols and self.landings[col] >= 0:
                return None
            problem = "full" if 0 <= col < game.cols else f"off the {game.cols}-column board"
            return f"column {quote(col + 1)} (counting from 1) is {problem}"
        if not (0 <= row < game.rows and 0 <= col < game.cols):
            return f"{quote((row, col))} is off the {game.rows}x{game.cols} board"
        if (mark := self.cells[row * game.cols + col]) != ".":
            return f"{(row, col)} is already taken by {mark}"
        if game.gravity and row != self.landings[col]:
            return f"{(row, col)} is in mid-air; a mark falls to {(self.landings[col], col)}"
        return None

    def _longest_run(self, player: str, spot: int) -> int:
        """Join the new mark to its neighbours' runs."""
        longest = 0
        for step, lengths in self.runs[player]:
            before, after = lengths[spot - step], lengths[spot + step]
            lengths[spot - before * step] = lengths[spot + after * step] = before + 1 + after
            longest = max(longest, before + 1 + after)
        return longest
