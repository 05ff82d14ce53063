"""Translations of the rule trees for SymPy, Z3 and CP-SAT, which reason about unknown boards.

Each is a table with a meaning for each primitive, and the tests compare each with the evaluator.
"""
