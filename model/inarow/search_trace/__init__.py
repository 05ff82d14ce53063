"""Watches python-constraint search for a move order, and finds the conflict if there is none."""
