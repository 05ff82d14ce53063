"""Seeded boards to measure on."""

from inarow import (
    CONNECT_FOUR,
    GOMOKU,
    STANDARD_GOMOKU,
    Board,
    Game,
    is_valid,
    legal_moves,
    replay,
)
from inarow.game import WORK_LIMIT
from inarow.geometry import complete_lines
from inarow.search.gravity import GravitySearch
from inarow.search.work import Work


def line_free(rows, cols):
    """A full board with no run longer than two."""
    cells = ("XO"[(col // 2 + row) % 2] for row in range(rows) for col in range(cols))
    return Board(rows, cols, "".join(cells))


def gomoku(random, runs):
    """201 stones, with one run of five for X in each of the given rows."""
    while True:
        cells = list(line_free(15, 15).cells)
        fixed = [row * 15 + col for row in runs for col in range(5)]
        for index in fixed:
            cells[index] = "X"
        for player, keep in (("X", 101), ("O", 100)):
            spare = [i for i, mark in enumerate(cells) if mark == player and i not in fixed]
            for index in random.sample(spare, cells.count(player) - keep):
                cells[index] = "."
        board = Board(15, 15, "".join(cells))
        if len(list(complete_lines(board, GOMOKU))) == len(runs):
            return board


def late_connect_four(random):
    """A board of 30 marks or more that keeps every rule, so that only the search can decide."""
    while True:
        heights = [6] * 7
        for _ in range(random.randrange(13)):
            heights[random.choice([col for col in range(7) if heights[col]])] -= 1
        spots = [(5 - level) * 7 + col for col in range(7) for level in range(heights[col])]
        random.shuffle(spots)
        cells = ["."] * 42
        for turn, index in enumerate(spots):
            cells[index] = "XO"[turn % 2]
        if _keeps_the_rules(board := Board(6, 7, "".join(cells))):
            return board


def tangled_connect_four(random):
    """A board with no move order, although its first dozen moves or more can be played."""
    while True:
        board = late_connect_four(random)
        drops = GravitySearch(board, CONNECT_FOUR, "X", Work(WORK_LIMIT))
        if drops.order() is None and len(drops.furthest()) >= 12:
            return board


def climbed_connect_four(random, steps=2000):
    """A late board, with marks swapped for as long as that makes the search work harder."""
    board = late_connect_four(random)
    effort = _effort(board)
    for _ in range(steps):
        x, o = (random.choice([i for i, m in enumerate(board.cells) if m == p]) for p in "XO")
        swapped = board.with_mark(divmod(x, 7), "O").with_mark(divmod(o, 7), "X")
        if _keeps_the_rules(swapped) and (more := _effort(swapped)) >= effort:
            board, effort = swapped, more
    return board


def random_game(random, game, most):
    """The boards of a game of random moves, up to `most` of them."""
    boards = [Board(game.rows, game.cols, "." * game.area)]
    while len(boards) <= most and (moves := legal_moves(boards[-1], game)):
        boards.append(boards[-1].with_mark(random.choice(moves), "OX"[len(boards) % 2]))
    return boards


def misread(random, board, wrong):
    """The board with that many cells changed."""
    for index in random.sample(range(len(board.cells)), wrong):
        mark = random.choice("XO.".replace(board.cells[index], ""))
        board = board.with_mark(divmod(index, board.cols), mark)
    return board


def _keeps_the_rules(board):
    return is_valid(board, Game(6, 7, 4))  # no mark floats, so gravity adds only the search


def _effort(board):
    """The positions that the search visits to decide the board."""
    work = Work(WORK_LIMIT)
    GravitySearch(board, CONNECT_FOUR, "X", work).order()
    return work.spent


def close_gomoku(random):
    """A Standard Gomoku game in which, as in real play, stones go near the last two."""
    moves = [(7, 7)]
    for _ in range(random.randint(20, 100)):
        if not (free := legal_moves(replay(moves, STANDARD_GOMOKU).board, STANDARD_GOMOKU)):
            break
        row, col = random.choice(moves[-2:])
        moves.append(
            min(free, key=lambda c: abs(c[0] - row) + abs(c[1] - col) + 2 * random.random())
        )
    return replay(moves, STANDARD_GOMOKU).board


def dense_overlines(random):
    """A crowded Standard Gomoku board that keeps the rules, with each player's stones massed."""
    order = sorted(range(225), key=lambda index: index + random.gauss(0, 20))
    marks = dict.fromkeys(order[:110], "X") | dict.fromkeys(order[-110:], "O")
    while True:
        board = Board(15, 15, "".join(marks.get(index, ".") for index in range(225)))
        ahead = [
            i for i, mark in marks.items() if 2 * board.count(mark) > board.ply + (mark == "X")
        ]
        if not (spare := next(complete_lines(board, STANDARD_GOMOKU), ahead)):
            return board
        del marks[random.choice(spare)]
