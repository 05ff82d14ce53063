"""Boards, moves, tables and contests, in and out. Nothing here knows a rule."""
