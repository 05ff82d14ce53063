"""Writes known games as logs, under names that may not be known, and damages some of their rows."""

from datetime import UTC, datetime, timedelta, timezone
from typing import NamedTuple

import forward
from inarow import CONNECT_FOUR, Game

START = datetime(2026, 10, 25, 9, 59, 50)
TIMES = {
    "ISO": lambda when: when.isoformat(),
    "slashes": lambda when: f"{when:%Y/%m/%d} {when.hour}:{when:%M:%S.%f}",
    "offsets": lambda when: _in_some_zone(when).isoformat(),
    "epoch": lambda when: when.replace(tzinfo=UTC).timestamp(),
    "clock": lambda when: when.time().isoformat().lstrip("0"),
    "unread": lambda when: f"{when:%d/%m/%Y %H:%M:%S}",
}


class Log(NamedTuple):
    rows: list
    game: Game
    truth: dict  # under each game's id, its legal moves and the number of any that is illegal
    answers: dict  # the options that say truly which field is which
    damaged: set  # the ids of games that have lost a row, or have one twice


def log(random):
    game = random.choice([Game(), Game(), Game(4, 4, 3), CONNECT_FOUR])
    notation, place = _place(game, random)
    game_id = random.choice(["game_id", "Match ID", "gid", "room"])
    number = random.choice([None, "ply", "move_number", "step", "seqno"])
    time = random.choice(["played_at", "when"] if number is None else [None, None, "played_at"])
    mover = random.choice([None, "player", "who", "username"])
    flag = random.choice([None, None, None, "valid", "is_legal"])
    spell_time = TIMES[random.choice(list(TIMES))]
    base = random.choice([0, 1])

    rows, truth, damaged = [], {}, set()
    for index in range(random.choice([2, 3, 8, 50])):
        its_id = f"g{index}"
        _, moves = forward.random_game(game, random, random.choice([5, 7, 12]))
        names = ["X", "O"] if mover != "username" else [f"ann{index}", f"bo{index}"]
        movers = [names[ply % 2] for ply in range(len(moves))]
        truth[its_id] = moves, None
        if mover and random.random() < 0.1:
            movers[3] = movers[2]
            truth[its_id] = moves[:3], 4
        its_rows = []
        for ply, move in enumerate(moves):
            when = START + timedelta(minutes=index, milliseconds=1500 * ply)
            fields = {game_id: its_id, number: base + ply, time: spell_time(when)}
            fields |= {mover: movers[ply], flag: True, **place(move)}
            its_rows.append({name: value for name, value in fields.items() if name})
            if flag and ply > 0 and random.random() < 0.1:
                rows.append(its_rows[-1] | place(moves[0]) | {flag: False})
        # Without a whole game beside it, or a number, nothing could show that a row is lost.
        if number and index > 0 and random.random() < 0.2:
            damaged.add(its_id)
            victim = random.randrange(len(moves) - 1)
            its_rows[victim : victim + 1] = [its_rows[victim]] * random.choice([0, 0, 2])
        rows += its_rows
    random.choice([list, list.reverse, random.shuffle])(rows)

    answers = {"notation": notation, "game_id": game_id, "ply": number, "mover": mover}
    answers |= {"columns": ",".join(place((0, 0))), "sort_by": number or time}
    return Log(rows, game, truth, answers | {"where": flag}, damaged)


def _place(game, random):
    """A notation, and the fields that it gives a cell."""
    base = random.choice([0, 1])
    if game.gravity:
        name = random.choice(["col", "column", "action"])
        return f"columns{base}", lambda cell: {name: cell[1] + base}
    if random.random() < 0.4:
        return ["pairs", "pairs1"][base], lambda cell: {
            "row": cell[0] + base,
            "col": cell[1] + base,
        }
    name = random.choice(["cell", "move", "square"])
    return f"cells{base}", lambda cell: {name: cell[0] * game.cols + cell[1] + base}


def _in_some_zone(when):
    return when.replace(tzinfo=UTC).astimezone(timezone(timedelta(hours=when.second % 3)))
