"""Hands the constraints that `ordering` states to python-constraint, and shows them to a reader."""
