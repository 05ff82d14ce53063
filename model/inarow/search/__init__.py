"""Move orders that reach a board. The search knows how play goes, and no rule.

Small boards go to python-constraint's `ordering` model. `deals` and `drops` are shortcuts for the
boards that it is too slow for, and the tests hold them equal to it.
"""
