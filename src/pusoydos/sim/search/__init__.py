"""Choosing moves in compiled code: plans, the planner, and the search behind `hard`."""
