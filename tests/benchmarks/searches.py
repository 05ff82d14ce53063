"""The search for a move order, beside CP-SAT."""

from random import Random
from statistics import mean, median

import cp_sat
import workloads
from inarow import CONNECT_FOUR, GOMOKU, check, is_valid, witness
from timing import brief, race, seconds, show, timed


def gomoku(scratch):
    for name, runs in (("unfinished", []), ("won", [2]), ("unreachable", [2, 10])):
        board, peers = workloads.gomoku(Random(0), runs), (cp_sat.full_ordering, cp_sat.last_stone)
        assert {bool(f(board, GOMOKU)) for f in (witness, *peers)} == {name != "unreachable"}
        for peer in peers:
            works = [lambda f=f, board=board: f(board, GOMOKU) for f in (witness, peer)]
            show(f"witness, 201 stones, {name}; {peer.__name__}", *race(*works, runs=5))


def gravity(scratch):
    def best(function, board):
        return min(seconds(function, board, CONNECT_FOUR) for _ in range(3))

    def peer(board):
        # A time-out counts as 1 s, which flatters the peer.
        verdict, time = timed(cp_sat.full_ordering, board, CONNECT_FOUR, time_limit=1)
        assert verdict in (None, is_valid(board, CONNECT_FOUR))
        return time

    random = Random(0)
    late = [workloads.late_connect_four(random) for _ in range(3000)]
    groups = {
        "late": late,
        "late and reachable": [board for board in late if is_valid(board, CONNECT_FOUR)],
        "late and unreachable": [board for board in late if not is_valid(board, CONNECT_FOUR)],
        "tangled": [workloads.tangled_connect_four(random) for _ in range(200)],
        "climbed": [workloads.climbed_connect_four(random) for _ in range(10)],
    }
    for name, boards in groups.items():
        ours, theirs = [best(is_valid, board) for board in boards], list(map(peer, boards[:100]))
        explained = max(best(lambda *args: str(check(*args)), board) for board in boards)
        print(
            f"{len(boards):,} Connect Four boards, {name}: is_valid median {brief(median(ours))},"
            f" worst {brief(max(ours))}; check worst {brief(explained)}"
        )
        show(f"  is_valid, mean of the first {len(theirs)}", mean(ours[:100]), mean(theirs))
