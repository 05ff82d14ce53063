"""Theorems about a set of rules, and the cross-check of the rules against the search."""
