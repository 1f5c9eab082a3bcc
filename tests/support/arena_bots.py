"""Bots as users write them, sound and broken. Workers import them from here."""

import itertools
import os
import random
import threading
import time


class Chancy:
    """Draws on the global generator, and answers in text."""

    def choose(self, view):
        return str(random.choice(view.legal_moves())).lower()


class Seeded:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, view):
        return self.rng.choice(view.legal_moves())


class Chatty:
    def choose(self, view):
        print("thinking")
        return view.legal_moves()[0]


class Raises:
    def choose(self, view):
        if len(view.hand) == 9:
            raise KeyError("nine")
        return view.legal_moves()[0]


class AlwaysPasses:
    def choose(self, view):
        return "pass"


class Silent:
    def choose(self, view):
        view.legal_moves()


class Exits:
    def choose(self, view):
        raise SystemExit(0)


class Crashes:
    def choose(self, view):
        os._exit(3)


class Slow:
    def choose(self, view):
        time.sleep(0.01)
        return view.legal_moves()[0]


class Hangs:
    """Loops for ever in C, where it holds the GIL and heeds no signal."""

    def choose(self, view):
        if len(view.hand) == 9:
            any(itertools.repeat(False))
        return view.legal_moves()[0]


class CompilesThenHangs:
    """Its function takes Numba more than a second to compile."""

    def __init__(self):
        from numba import extending, njit

        def slow():
            pass

        @extending.overload(slow)
        def compile_slowly():
            time.sleep(1.1)
            return lambda: None

        self.compiled = njit(lambda: slow())

    def choose(self, view):
        self.compiled()
        threading.Event().wait()
