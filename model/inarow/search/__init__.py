"""Move orders that reach a board. Nothing here reads a rule.

python-constraint's `ordering` model says what an order is, and answers on small boards.
`last_move`, `overlines` and `gravity` are shortcuts for the boards that it is too slow for, and
the tests compare them with it. `orders` chooses among them.
"""
