"""Replays Connect Four games in OpenSpiel, with or without checking each move, and counts wins."""

import sys
from collections import Counter

import pyspiel

engine, results, checked = pyspiel.load_game("connect_four"), Counter(), sys.argv[1] == "checked"
for line in sys.stdin:
    state = engine.new_initial_state()
    for column in line.strip():
        action = int(column) - 1
        if checked and action not in state.legal_actions():
            break
        state.apply_action(action)
    results[state.returns()[0]] += 1
print(*results.values())
