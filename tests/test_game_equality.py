"""Games under a user's rule are equal only if the rules are."""

import copy
import pickle
import random
import threading
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

from noughts import Game, PlacementStrategy, RowWinStrategy, StandardWinStrategy, WinStrategy


class Holding(WinStrategy, PlacementStrategy):
    def __init__(self, setting):
        self.setting = setting

    def check_win(self, board, move):
        return False

    def allows(self, board, move, last):
        return True


class InSlots(Holding):
    __slots__ = ("setting",)


class OnABuiltIn(StandardWinStrategy):
    def __init__(self, setting):
        super().__init__(3)
        self.setting = setting


GAMES = {
    "strategy": lambda setting: Game(4, strategy=Holding(setting)),
    "placement": lambda setting: Game(4, placement=Holding(setting)),
    "joined": lambda setting: Game(4, strategy=RowWinStrategy() | Holding(setting)),
    "slots": lambda setting: Game(4, strategy=InSlots(setting)),
    "subclass": lambda setting: Game(4, strategy=OnABuiltIn(setting)),
}
SETTINGS = {
    "number": lambda k: k,
    "cells": lambda k: {(0, k), (k, 0)},
    "nested": lambda k: {"lengths": [deque([k]), ()]},
    "array": lambda k: np.full((2, 2), k),
    "object": lambda k: SimpleNamespace(inner=Holding(k)),
    "built-in rule": lambda k: RowWinStrategy(k, wrap=True),
    "function": {2: min, 4: max}.get,
    "generator of numbers": random.Random,
}


@pytest.mark.parametrize("make", GAMES.values(), ids=GAMES)
def test_rules_are_compared_by_what_they_hold(make):
    for name, setting in SETTINGS.items():
        game = make(setting(2))
        assert game != make(setting(4)), name
        assert game == make(setting(2)) == copy.deepcopy(game), name
        assert game == pickle.loads(pickle.dumps(game)), name


def test_a_rule_may_hold_its_own_game():
    def make(k):
        game = GAMES["strategy"](None)
        game.strategy.setting = game, k
        return game

    assert make(2) == copy.deepcopy(make(2)) != make(4)


def test_what_cannot_be_copied_equals_only_itself():
    make, lock = GAMES["strategy"], threading.Lock()
    assert make(lock) == make(lock) != make(threading.Lock())
    assert make(lambda: 2) != make(lambda: 4)


def test_settings_of_different_kinds_are_compared_without_an_error():
    make = GAMES["strategy"]
    assert make(np.arange(2)) != make([0, 1, 2])
    assert make(2) == make(2.0)


def test_a_rules_own_eq_decides():
    class Cached(Holding):
        def __eq__(self, other):
            return True

    assert Game(strategy=Cached(2)) == Game(strategy=Cached(4))
