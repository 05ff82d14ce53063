"""Runs the rules backwards: from a goal, to the shortest game that meets it."""
