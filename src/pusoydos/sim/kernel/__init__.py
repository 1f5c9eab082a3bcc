"""The rules in compiled code: cards, plays, a deal in progress, and dealing it at random."""
