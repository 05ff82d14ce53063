"""What makes a board valid. This is the only place that says so."""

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
first_moved_last = count(FIRST).equals(count(SECOND) + 1)
second_moved_last = count(FIRST).equals(count(SECOND))


def has_line(player: Cells) -> Formula:
    return some(lines(player))


def lines_share_a_cell(player: Cells) -> Formula:
    return some(common(lines(player)))


# Rules

count_relation = Rule(
    "count_relation",
    "The first player has as many marks as the second, or one more.",
    (count(SECOND) <= count(FIRST)) & (count(FIRST) <= count(SECOND) + 1),
)

winner_exclusivity = Rule(
    "winner_exclusivity",
    "At most one player has a line.",
    ~(has_line(FIRST) & has_line(SECOND)),
)

winner_implies_count = Rule(
    "winner_implies_count",
    "A player who has a line moved last.",
    has_line(FIRST).implies(first_moved_last) & has_line(SECOND).implies(second_moved_last),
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
    GRAVITY.implies(~some(marks - supported(marks))),
)

RULES = (
    count_relation,
    winner_exclusivity,
    winner_implies_count,
    single_winning_move,
    no_floating_marks,
)


def without(*dropped: Rule | str) -> tuple[Rule, ...]:
    """`RULES`, less the ones given or named."""
    names = {rule if isinstance(rule, str) else rule.name for rule in dropped}
    known = [rule.name for rule in RULES]
    if unknown := names.difference(known):
        raise ValueError(f"no rule is named {min(unknown)!r}; choose from {', '.join(known)}")
    return tuple(rule for rule in RULES if rule.name not in names)
