"""Quicker ways to a tree's value: compiled, tabulated, and on arrays of boards.

Each is derived from the same trees, and the tests compare each with the evaluator.
"""
