"""`inarow prove`."""

from argparse import Namespace
from textwrap import indent

from ..picture import report_text
from ..proofs import prove
from ..rules import without
from ..validator import check
from .arguments import game_of
from .console import NO, YES


def run(args: Namespace) -> int:
    proof = prove(game_of(args), without(*args.without))
    print(f"{proof.game}{''.join(f', without {name}' for name in args.without)}")
    for theorem in (proof.sound, proof.complete):
        print(theorem, flush=True)
        if theorem.counterexample:
            report = check(theorem.counterexample, proof.game)
            print(indent(f"{report_text(report)}\n{report}", "    "))
    for rule in proof.rules:
        print(proof.redundant(rule), flush=True)
    return YES if proof else NO
