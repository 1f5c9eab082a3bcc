"""Bots as users write them, sound and broken. Workers import them from here."""

import os
import random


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
