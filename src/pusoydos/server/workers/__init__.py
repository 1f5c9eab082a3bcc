"""The bots and the coach, which think in other processes."""
