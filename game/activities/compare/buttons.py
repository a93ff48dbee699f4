"""The actions of `plugin.py` that Compare, the graph and the proof ask for by name."""

from enum import auto

from game.runs.report import ActionName


class CompareButton(ActionName):
    RIVAL_MENU = auto()
    STOP_COMPARING = auto()
    HIDE_TREE = auto()
    CLOSE_PROOF = auto()
    NEXT_POINT = auto()
    TAKE_MOVE_BACK = auto()
    NEW_PATH = auto()
