"""A small app, as a user would write one. `test_editor.py` runs it, and checks its types."""

import json
from typing import Literal

from noughts import VARIANTS, AiPlayer, Game, GameDict, IllegalMoveError, Player, Status


class ChatBot:
    def __init__(self, level: Literal["easy", "medium", "hard"] = "easy") -> None:
        self.computer = AiPlayer("Computer", "O", level=level, time_limit=0.1, seed=1)
        self.saved: dict[str, str] = {}

    def reply(self, room: str, user: str, text: str) -> str:
        try:
            if text.startswith("new "):
                game = Game.variant(text.removeprefix("new "), [Player(user, "X"), self.computer])
            elif room not in self.saved:
                return f"Say new, and one of {', '.join(VARIANTS)}."
            else:
                game = Game.from_json(self.saved[room])
                if game.move(*game.parse_move(text), player=user) is Status.ONGOING:
                    game.move(*self.computer.choose_move(game), player=self.computer)
        except IllegalMoveError as why:
            return f"Sorry, {why}."
        except ValueError as why:
            return str(why)
        self.saved[room] = game.to_json()
        return str(game)

    def scoreboard(self, room: str) -> str:
        game = Game.from_json(self.saved[room])
        state: GameDict = game.to_dict()
        names = {player["piece"]: player["name"] for player in state["players"]}
        waiting_for = None if state["to_move"] is None else names[state["to_move"]]
        return json.dumps({"status": game.status, "waiting_for": waiting_for})
