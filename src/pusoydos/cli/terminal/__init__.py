"""The terminal game: a `Game` supplies scenes, and `screen` or `lines` shows them."""
