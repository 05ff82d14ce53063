"""Each module gives the rule trees one meaning, as a table with an entry for each primitive."""
