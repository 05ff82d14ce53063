"""Counts a game's positions and complete games, by ply and result."""
