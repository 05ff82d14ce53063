"""Finds the boards or games in a file, whatever its layout. `boards` and `games` are the ways in.

Every line or JSON element becomes a record, which may hold an error, or is named as passed over.
"""
