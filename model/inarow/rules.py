"""What makes a board valid. Every verdict, message and proof is read off these formulas.

The search's shortcuts restate parts of them, to find move orders quickly, and are tested against
them. Each clause carries, in `otherwise`, what to say of a board that breaks it.
"""

from typing import Literal

from .expr import (
    FIRST,
    GRAVITY,
    SECOND,
    Cells,
    Formula,
    Rule,
    common,
    count,
    lines,
    some,
    supported,
)

# Vocabulary

marks = FIRST | SECOND
floating = marks - supported(marks)
first_moved_last = count(FIRST) == count(SECOND) + 1
second_moved_last = count(FIRST) == count(SECOND)


def has_line(player: Cells) -> Formula:
    """The formula that says that `player`, who is FIRST or SECOND, has a line."""
    return some(lines(player))


nobody_has_a_line = ~has_line(FIRST) & ~has_line(SECOND)


def lines_share_a_cell(player: Cells) -> Formula:
    """The formula that says that some one cell lies on every line that `player` has."""
    return some(common(lines(player))).otherwise(
        "{player} has {lines}, but no cell lies on them all, so no one move completed them",
        player=player,
        lines=lines(player),
    )


# Rules

count_relation = Rule(
    "count_relation",
    "The first player has as many marks as the second, or one more.",
    (count(SECOND) <= count(FIRST)).otherwise("{second} is ahead, but {first} moves first")
    & (count(FIRST) <= count(SECOND) + 1).otherwise(
        "{first} is {lead} marks ahead, but turns alternate", lead=count(FIRST) - count(SECOND)
    ),
)

winner_exclusivity = Rule(
    "winner_exclusivity",
    "At most one player has a line.",
    (~(has_line(FIRST) & has_line(SECOND))).otherwise(
        "{first} has {these} and {second} has {those}, but play stops at the first line",
        these=lines(FIRST),
        those=lines(SECOND),
    ),
)

winner_implies_count = Rule(
    "winner_implies_count",
    "A player who has a line moved last.",
    has_line(FIRST).implies(
        first_moved_last.otherwise(
            "{first} has {lines}, so must have moved last, and be one mark ahead of {second}",
            lines=lines(FIRST),
        )
    )
    & has_line(SECOND).implies(
        second_moved_last.otherwise(
            "{second} has {lines}, so must have moved last, and be level with {first}",
            lines=lines(SECOND),
        )
    ),
)

single_winning_move = Rule(
    "single_winning_move",
    "Some one cell lies on all of a winner's lines.",
    has_line(FIRST).implies(lines_share_a_cell(FIRST))
    & has_line(SECOND).implies(lines_share_a_cell(SECOND)),
)

no_floating_marks = Rule(
    "no_floating_marks",
    "With gravity, every mark rests on the floor or on another mark.",
    GRAVITY.implies(~some(floating)).otherwise(
        "there is an empty cell beneath {floating}", floating=floating
    ),
)

RULES = (
    count_relation,
    winner_exclusivity,
    winner_implies_count,
    single_winning_move,
    no_floating_marks,
)

MOVE_ORDER = "move_order"  # the fault of a gravity board that keeps the rules, but has no order

RuleName = Literal[
    "count_relation", "winner_exclusivity", "winner_implies_count", "single_winning_move",
    "no_floating_marks",
]  # fmt: skip


def without(*dropped: Rule | RuleName) -> tuple[Rule, ...]:
    """The standard rules, less each one in `dropped`, which is a rule or its name.

    >>> [rule.name for rule in without("count_relation", winner_exclusivity)]
    ['winner_implies_count', 'single_winning_move', 'no_floating_marks']
    """
    names = {rule.name if isinstance(rule, Rule) else str(rule) for rule in dropped}
    known = [rule.name for rule in RULES]
    unknown = names.difference(known)
    if unknown:
        raise ValueError(f"no rule is named {min(unknown)!r}; choose from {', '.join(known)}")
    return tuple(rule for rule in RULES if rule.name not in names)
