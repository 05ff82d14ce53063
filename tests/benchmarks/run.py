"""Times inarow beside its peers. Name benchmarks as arguments, or none for them all."""

import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # for the tests' forward play

from files import columns, files, games, logs
from finding import find
from jobs import kit, marking, models, proofs
from questions import questions, variants
from repairing import repair
from searches import gomoku, gravity
from verdicts import batch, census, judge, scaling, single

EVERY = single, batch, judge, scaling, census, gomoku, gravity, files, games, repair, kit, proofs
EVERY += variants, questions, marking, models, find, logs, columns
BENCHMARKS = {benchmark.__name__: benchmark for benchmark in EVERY}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](Path(folder) / "input")
