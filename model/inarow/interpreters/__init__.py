"""Other meanings for the rule trees: speed-ups, which the tests hold equal to the evaluator, and
translations for the provers. Each is a table with an entry for each primitive.
"""
