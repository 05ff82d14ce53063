"""Finds the boards or games in a file. `board_files` and `game_files` are the ways in.

Each container (delimited text, JSON, Parquet, rows from Python) only gives a `Table` of named
fields. `choosing` says which fields hold the data, `logs` puts moves together into games, and
`hints` tries each option before a message offers it.
"""
