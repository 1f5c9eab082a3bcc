"""Choosing moves in compiled code: the planner, and the search behind `hard`."""
