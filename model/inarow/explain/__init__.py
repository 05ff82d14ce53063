"""Puts verdicts into words and pictures. The evaluator or the search has already decided."""
