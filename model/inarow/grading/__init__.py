"""Finds where someone else's code is wrong: a function, a program, or a class's files."""
