"""Groups, seasons and game nights as pure functions: no I/O, no clock and no global randomness."""
