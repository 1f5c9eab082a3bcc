"""Seats, timers and chips as a pure state machine: no I/O, no clock and no global randomness."""
