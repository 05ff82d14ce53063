"""Has pandas and polars write tables of known boards and games, under names that are not known."""

import json
from typing import NamedTuple

import pandas as pd
import polars as pl

import forward
from inarow import CONNECT_FOUR, Game

GAMES = [Game(), Game(), Game(4, 4, 3), CONNECT_FOUR]
LENGTHS = [1, 2, 3, 5, 8, 30, 70, 210]


class Table(NamedTuple):
    rows: list
    options: dict
    truth: list
    answers: dict  # the options that say truly which field is which


def boards(random):
    """The truth is each board's cells."""
    game = random.choice(GAMES)
    count = random.choice(LENGTHS)
    truth, rival = ([_cells(game, random) for _ in range(count)] for _ in range(2))
    symbols = random.choice(["XO.", "xob", "XO-", (1, -1, 0), (1, 2, 0)])
    options = {"game": game} if isinstance(symbols, str) else {"game": game, "symbols": symbols}
    is_spread = random.random() < 0.4
    gap = "" if isinstance(symbols, str) else ","

    def fields(cells, name):
        marks = [symbols["XO.".index(cell)] for cell in cells]
        if is_spread:
            return {name(place): mark for place, mark in enumerate(marks)}
        return {name: gap.join(map(str, marks))}

    if is_spread:
        name, other = random.sample(_CELL_NAMES, 2)
        columns = f"{name(0)}-{name(game.area - 1)}"
        has_rival = random.random() < 0.3 and name(0)[-1].isdigit() == other(0)[-1].isdigit()
    else:
        name, other = random.sample(["state", "position", "fen", "Grid", "truth", "obs"], 2)
        columns = name
        has_rival = random.random() < 0.3
    data = [fields(cells, name) for cells in truth]
    if has_rival:
        spoiled = [cells if is_spread or random.random() < 0.8 else "X" for cells in rival]
        spoiled[0] = rival[0]
        sides = [data, [fields(cells, other) for cells in spoiled]]
        random.shuffle(sides)
        data = [left | right for left, right in zip(*sides, strict=True)]
    return Table(_beside_others(data, random), options, truth, {"columns": columns})


def games(random):
    """A game in each row. The truth is each one's moves."""
    game = random.choice(GAMES)
    notation, spell = _notation(game, random)
    truth = [_moves(game, random, fewest=3) for _ in range(random.choice(LENGTHS))]
    name, other = random.sample(["history", "seq", "actions", "line", "opening"], 2)
    gap = "" if notation == "columns1" else " "
    rows = [{name: gap.join(str(spell(move)) for move in moves)} for moves in truth]
    rival = random.choice([None, None, "moves", other])
    for row, moves in zip(rows, truth, strict=True):
        if rival is not None:
            row[rival] = len(moves) if rival == "moves" else spell(moves[-1])
    options = {"game": game, "notation": notation}
    return Table(_beside_others(rows, random), options, truth, {"columns": name})


def log(random):
    """A move in each row. The truth is each game's moves, or None for one that has lost a row."""
    game = random.choice(GAMES)
    notation, spell = _notation(game, random)
    played = [_moves(game, random, fewest=3) for _ in range(random.choice(LENGTHS[1:-1]))]
    game_id = random.choice(["game_id", "Match ID", "gid", "room"])
    order = random.choice(["ply", "move_number", "step", "played_at", "seqno"])
    mover = random.choice([None, "player", "who", "currentPlayer"])
    place = random.choice(["cell", "move", "action", "square"])
    is_numbered = order in ("ply", "move_number")
    base = random.choice([0, 1])
    rows = []
    truth = {}
    for number, moves in enumerate(played):
        its_id = 1000 + number if game_id != "room" else f"room {number}"
        lost = random.randrange(1, len(moves) - 1) if is_numbered and number % 7 == 3 else None
        truth[its_id] = moves if lost is None else None
        for ply, move in enumerate(moves):
            when = f"2024-05-01 10:{ply:02}:00" if order == "played_at" else base + ply
            row = {game_id: its_id, order: when, place: spell(move)}
            if ply != lost:
                rows.append(row if mover is None else row | {mover: "XO"[ply % 2]})
    match random.choice(["as played", "interleaved", "newest first", "shuffled"]):
        case "interleaved":
            rows.sort(key=lambda row: row[order])
        case "newest first":
            rows.reverse()
        case "shuffled":
            random.shuffle(rows)
    in_order = [truth[its_id] for its_id in dict.fromkeys(row[game_id] for row in rows)]
    answers = {"columns": place, "game_id": game_id, "sort_by": order, "mover": mover}
    return Table(rows, {"game": game, "notation": notation}, in_order, answers)


def saved(rows, folder, random):
    """The path of the table, as one library writes it in one format."""
    library = random.choice(["pandas", "polars"])
    kind = random.choice(["csv", "csv", "json", "json", "jsonl", "parquet"])
    path = folder / f"table.{kind}"
    delimiter = random.choice(",,;\t|")
    has_index = random.random() < 0.3
    frame = pd.DataFrame(rows) if library == "pandas" else pl.DataFrame(rows, strict=False)
    match library, kind:
        case "pandas", "csv":
            frame.to_csv(path, sep=delimiter, index=has_index)
        case "pandas", "parquet":
            frame.to_parquet(path, index=has_index)
        case "pandas", "json" if has_index:
            path.write_text(json.dumps({"data": json.loads(frame.to_json(orient="records"))}))
        case "pandas", "json":
            orient = random.choice(["columns", "columns", "index", "split", "table", "records"])
            frame.to_json(path, orient=orient, indent=random.choice([0, 0, 2]))
        case "polars", "json" if has_index:
            path.write_text(json.dumps(frame.to_dict(as_series=False)))
        case "pandas", _:
            frame.to_json(path, orient="records", lines=kind == "jsonl")
        case _, "csv":
            frame.write_csv(path, separator=delimiter)
        case _:
            getattr(frame, f"write_{kind.replace('jsonl', 'ndjson')}")(path)
    return path


_CELL_NAMES = [
    lambda place: f"sq{place}",
    lambda place: f"V{place + 1}",
    lambda place: f"at_{chr(97 + place // 26)}{chr(97 + place % 26)}_cell",
    lambda place: f"pos{chr(65 + place // 26)}{chr(65 + place % 26)}x",
]


def _cells(game, random):
    cells, _ = forward.random_game(game, random, random.choice([2, 3, 5, 20]))
    return cells.replace("O", "X") if random.random() < 0.2 else cells


def _moves(game, random, fewest):
    _, moves = forward.random_game(game, random, random.choice([fewest, 5, 7, 12, 30]))
    return moves if len(moves) >= fewest else _moves(game, random, fewest)


def _notation(game, random):
    if game.gravity:
        return "columns1", lambda cell: cell[1] + 1
    return random.choice(
        [
            ("cells0", lambda cell: cell[0] * game.cols + cell[1]),
            ("letters", lambda cell: f"{'abcd'[cell[1]]}{game.rows - cell[0]}"),
        ]
    )


def _beside_others(rows, random):
    makers = {
        "id": lambda n: 1234 + n,
        "winner": lambda n: ["X", "O", "draw"][n % 3],
        "who": lambda n: "XO"[n % 2],
        "value": lambda n: n % 3 - 1,
        "n_moves": lambda n: 3 + n % 5,
        "agent": lambda n: ["minimax", "random, mostly"][n % 2],
        "temperature": lambda n: n % 4 / 8,
        "reply": lambda n: 'I think "X" wins.\nOr not.',
        "visits": lambda n: 11 * n,
    }
    names = random.sample(list(makers), random.choice([0, 1, 2, 3]))
    cut = random.randint(0, len(names))
    before, after = names[:cut], names[cut:]
    return [
        {name: makers[name](n) for name in before} | row | {name: makers[name](n) for name in after}
        for n, row in enumerate(rows)
    ]
