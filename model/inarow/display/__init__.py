"""Sentences, formulas, text grids and SVG, from plain data. Nothing here decides anything."""
