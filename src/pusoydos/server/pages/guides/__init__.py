"""The rules, tips and FAQ, and the same explanations for the waiting room and the table."""
