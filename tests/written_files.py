"""Writes files as programs do, with `json` and `csv`, from boards and games that are known."""

import csv
import json
from io import StringIO
from typing import NamedTuple

import forward
from inarow import CONNECT_FOUR, Game

GAMES = [Game(), Game(), Game(), Game(4, 4, 3), CONNECT_FOUR, Game(9, 9, 4)]
# One record, and each side of each limit at which a reader stops sampling.
LENGTHS = [1, 1, 1, 2, 2, 3, 3, 4, 6, 9, 10, 18, 19, 20, 21, 40, 41, 199, 200, 201]
LONG = 3000  # records, which is past the first 65,536 characters and the first chunks


class Written(NamedTuple):
    text: str
    options: dict
    truth: list
    is_named: bool  # by a key or a header, so that only the truth will do


def boards(random):
    """A file of boards. The truth is each one's cells."""
    game = random.choice(GAMES)
    pool = [_board(game, random) for _ in range(8)]
    truth = random.choices(pool, k=_length(random))
    symbols = random.choice(["XO.", "XO.", "XO ", "XO-", "xob", "XO_", *_LIST_SYMBOLS])
    options = {"game": game}
    if symbols in _NUMBERS:
        options["symbols"] = symbols
    spellings = ["cells", "matrix"]
    if isinstance(symbols, str):
        spellings += ["flat", "slashes", "rows", "lines"]
    spelling = random.choice(spellings)
    values = [_spelled(cells, game, symbols, spelling) for cells in truth]
    if spelling == "cells" and random.random() < 0.5:
        text, is_named = _spread(values, random.choice(["c{}", "cell_{}", "V{}"]), "", random)
    else:
        text, is_named = _contained(values, "board", "boards", random)
    return Written(text, options, truth, is_named)


def games(random):
    """A file of games. The truth is each one's legal moves, and the number of any that is not."""
    game = random.choice(GAMES)
    notation, spell = random.choice(_notations(game))
    movers = random.choice([None, None, "XO", "xo", (1, 2), ("black", "white"), ("ann", "bo")])
    pool = [_game(game, movers, random) for _ in range(8)]
    played = random.choices(pool, k=_length(random))
    truth = [(moves if bad is None else moves[: bad - 1], bad) for moves, _, bad in played]
    places = [list(map(spell, moves)) for moves, _, _ in played]
    options = {"game": game, "notation": notation}
    are_words = not isinstance(places[0][0], list)
    layout = random.choice(["lists", "objects", "text", "spread", "rows"])
    if movers is not None:
        layout = random.choice(["objects", "objects", "rows", "pairs" if are_words else "rows"])
    if layout in ("objects", "rows"):
        objects = _move_objects(places, [names for _, names, _ in played], game, notation, random)
        if layout == "rows":
            text, is_named = _a_move_a_row(objects, random)
            return Written(text, options, truth, is_named)
        places = objects
    elif layout == "pairs":
        named = zip(played, places, strict=True)
        places = [list(map(list, zip(each[1], moves, strict=True))) for each, moves in named]
    elif layout != "lists":
        words = [[_word(place) for place in moves] for moves in places]
        if layout == "spread":
            name = random.choice(["m{}", "move_{}", "Move {}", "turn {} (cell)"])
            text, is_named = _spread(words, name, random.choice(["", "-", "---"]), random)
            return Written(text, options, truth, is_named)
        places = [" ".join(moves) for moves in words]
    # A list such as ["1,1", "2,2"], or a move a line, is how one game is written. These need a key.
    are_single_words = layout == "text" and all(len(moves) == 1 for moves, _, _ in played)
    never_in = ["a bare list", "bare lines"] if are_single_words else []
    text, is_named = _contained(places, "moves", "games", random, never_in)
    return Written(text, options, truth, is_named)


_NUMBERS = [(1, -1, 0), (1, 2, 0)]
_LIST_SYMBOLS = [("X", "O", ""), ("X", "O", ""), ("X", "O", None), *_NUMBERS]


def _length(random):
    return LONG if random.random() < 0.005 else random.choice(LENGTHS)


def _board(game, random):
    """Often an early board, with blank rows; and now and then one that no game reaches."""
    most = random.choice([1, 2, 3, 5, 20])
    cells, _ = forward.random_game(game, random, most)
    return cells.replace("O", "X") if random.random() < 0.2 else cells


def _spelled(cells, game, symbols, spelling):
    marks = [symbols["XO.".index(cell)] for cell in cells]
    matrix = [marks[start : start + game.cols] for start in range(0, game.area, game.cols)]
    if spelling in ("cells", "matrix"):
        return marks if spelling == "cells" else matrix
    rows = list(map("".join, matrix))
    gap = {"flat": "", "slashes": "/", "lines": "\n"}.get(spelling)
    return rows if gap is None else gap.join(rows)


def _notations(game):
    found = [
        (None, list),
        ("pairs", list),
        ("pairs", lambda cell: f"{cell[0]}-{cell[1]}"),
        ("pairs" if game.gravity else None, lambda cell: f"{cell[0]},{cell[1]}"),
        ("cells0", lambda cell: cell[0] * game.cols + cell[1]),
        ("cells1", lambda cell: cell[0] * game.cols + cell[1] + 1),
        ("letters", lambda cell: f"{'abcdefghi'[cell[1]]}{game.rows - cell[0]}"),
    ]
    if game.gravity:
        found[0] = found[1]  # or else `5,3` would be two columns
        found += [("columns0", lambda cell: cell[1]), ("columns1", lambda cell: cell[1] + 1)] * 2
    return found


def _game(game, movers, random):
    """Its moves, their movers, and the number of the one that is illegal, if any is."""
    _, moves = forward.random_game(game, random, random.choice([1, 2, 3, 7, 12, 30]))
    names = [movers and movers[ply % 2] for ply in range(len(moves))]
    if len(moves) < 2 or random.random() < 0.7:
        return moves, names, None
    bad = random.randint(2, len(moves))
    if movers is not None:
        names[bad - 1] = names[bad - 2]
    elif game.gravity:
        return moves, names, None
    else:
        moves[bad - 1] = moves[0]
        moves += moves * random.choice([0, 0, 20])
    return moves, names, bad


def _word(place):
    return "{},{}".format(*place) if isinstance(place, list) else str(place)


def _move_objects(places, names, game, notation, random):
    mover = random.choice(["player", "mark", "symbol", "side", "color", "Colour"])
    column = random.choice(["col", "column"])
    key = random.choice(["move", "position", "cell"])
    if notation in ("columns0", "columns1") and random.random() < 0.5:
        key = column
    has_plies = random.random() < 0.3

    def move_object(ply, place, name):
        fields = {"ply": ply} if has_plies else {}
        if name is not None:
            fields[mover] = name
        if isinstance(place, list):
            return fields | {"row": place[0], column: place[1]}
        return fields | {key: place}

    return [
        [move_object(ply, place, its_names[ply % len(its_names)]) for ply, place in enumerate(its)]
        for its, its_names in zip(places, names, strict=True)
    ]


def _a_move_a_row(objects, random):
    key = random.choice(["game_id", "game", "Match ID"])
    ids = random.choice([str, lambda n: 1234 + n, lambda n: f"g-{n:03}"])
    rows = [{key: ids(n)} | move for n, moves in enumerate(objects, 1) for move in moves]
    container = random.choice(["table", "table", "list", "lines"])
    if container == "table":
        # Where no id repeats, the `1235` under `game` could be the game itself.
        is_ambiguous = key == "game" and ids(1) == 1235 and len(rows) == len(objects)
        return _table([list(rows[0]), *(row.values() for row in rows)], random), not is_ambiguous
    text = _json(rows, random) if container == "list" else "\n".join(map(json.dumps, rows))
    return text, True


def _other_fields(random):
    """Makes the fields that go before a record's data, and those that go after."""
    makers = {
        "id": random.choice([lambda n: n + 1, lambda n: 1234 + n, lambda n: f"g{n}"]),
        "winner": lambda n: ["X", "O", "draw"][n % 3],
        "score": lambda n: n % 7 - 3,
        "rating": lambda n: 1511 + n % 5,
        "note": lambda n: ["", "a draw, they said", 'the "best"'][n % 3],
        "checked": lambda n: n % 2 == 0,
    }
    names = random.sample(list(makers), random.choice([0, 1, 1, 2, 3]))
    cut = random.randint(0, len(names))
    return [
        lambda n, side=side: {name: makers[name](n) for name in side}
        for side in (names[:cut], names[cut:])
    ]


def _records(each_data, random):
    before, after = _other_fields(random)
    return [before(n) | data | after(n) for n, data in enumerate(each_data)]


def _contained(values, key, plural, random, never_in=()):
    """The text, and whether it names its data."""
    records = _records([{key: value} for value in values], random)
    match random.choice([each for each in _CONTAINERS if each not in never_in]):
        case "a bare list":
            return _json(values, random), False
        case "bare lines":
            return "\n".join(map(json.dumps, values)), False
        case "objects":
            return _json(records[0] if len(records) == 1 else records, random), True
        case "a wrapper":
            within = random.choice([{plural: values}, {plural: records}, {"data": records}])
            return _json({"version": 2} | within, random), True
        case "keys by id":
            by_id = {f"g{n:04}": record for n, record in enumerate(records)}
            bare = {f"g{n:04}": value for n, value in enumerate(values)}
            return _json(random.choice([by_id, {plural: by_id}, {plural: bare}]), random), True
        case "JSON Lines":
            return "".join(json.dumps(record) + "\n" for record in records), True
    write = random.choice([json.dumps, str])
    rows = [[write(v) if isinstance(v, list) else v for v in each.values()] for each in records]
    return _table([list(records[0]), *rows], random), True


_CONTAINERS = [
    "a bare list", "bare lines", "objects", "objects", "a wrapper", "keys by id", "JSON Lines",
    "a table", "a table", "a table",
]  # fmt: skip


def _spread(values, name, padding, random):
    """A cell or a move in each column, or under each key."""
    base = random.choice([0, 1])
    names = [name.format(base + place) for place in range(max(map(len, values)))]
    padded = [[*value, *[padding] * (len(names) - len(value))] for value in values]
    records = _records([dict(zip(names, row, strict=True)) for row in padded], random)
    if random.random() < 0.2:
        return _json(records, random), True
    return _table([list(records[0]), *(record.values() for record in records)], random), True


def _json(value, random):
    style = random.choice(["compact", "indented", "a record a line"])
    if style == "a record a line" and isinstance(value, list):
        return "[\n" + ",\n".join(map(json.dumps, value)) + "\n]\n"
    indent = None if style == "compact" else random.choice([0, 1, 2, 4, "\t"])
    return json.dumps(value, indent=indent, sort_keys=random.random() < 0.2)


def _table(rows, random):
    text = StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=random.choice(",,;\t"), quoting=quoting)
    writer.writerows(rows)
    return text.getvalue().replace("\r\n", "\n")
