"""A console game that can be given any of the styles, and any of the faults, seen in real ones.

It shares no code with the engine. `Console(**style).main()` runs it.
"""

import itertools
import random
from functools import cache

WORDS = {
    "english": {
        "turn": "{name} ({mark}), it is your turn.",
        "move": "Your move: ",
        "row": "Row: ",
        "column": "Column: ",
        "bad": "That is not allowed.",
        "win": "{name} ({mark}) wins!",
        "loss": "Sorry {name}, you lose.",
        "draw": "It's a draw.",
        "again": "Play again? (y/n) ",
        "name": "Name of player {number}: ",
        "mark": "Symbol for player {number}: ",
        "size": "Board size: ",
        "players": "How many players? ",
        "both": "Board size and number of players: ",
        "menu": "1. Play the computer\n2. Two players\n3. Quit\nChoice: ",
        "player": "Player {number}",
    },
    "portuguese": {
        "turn": "É a vez de {name}, o dono do {mark}.",
        "move": "Escolha a posição: ",
        "row": "Linha: ",
        "column": "Coluna: ",
        "bad": "Jogada inválida.",
        "win": "O vencedor é o {name}!",
        "loss": "O {name} perdeu.",
        "draw": "Deu velha!",
        "again": "Jogar novamente? (s/n) ",
        "name": "Nome do jogador {number}: ",
        "mark": "Símbolo do jogador {number}: ",
        "size": "Tamanho do tabuleiro: ",
        "players": "Quantos jogadores? ",
        "menu": "[1] Contra o computador\n[2] Dois jogadores\n[3] Sair\nOpção: ",
        "player": "Jogador {number}",
    },
    # The checker knows no word of this one.
    "finnish": {
        "turn": "Vuorossa {name} ({mark}).",
        "move": "Siirtosi: ",
        "row": "Rivi: ",
        "column": "Sarake: ",
        "bad": "Ei käy.",
        "win": "{name} voitti!",
        "loss": "{name} hävisi.",
        "draw": "Tasapeli.",
        "again": "Uudestaan? (k/e) ",
        "name": "Pelaajan {number} kutsumanimi: ",
        "mark": "Pelaajan {number} merkki: ",
        "size": "Laudan koko: ",
        "players": "Montako pelaajaa? ",
        "both": "Laudan koko ja pelaajien määrä: ",
        "menu": "1) Konetta vastaan\n2) Kaksinpeli\n3) Lopeta\nValinta: ",
        "player": "Pelaaja {number}",
    },
}
UNDO_PROMPTS = {
    "u": "Your move, or (u)ndo: ",
    "back": "Your move ('back' to undo, 'q' to quit): ",
    "0": "Feld (0 = Zug zurück): ",
    "-1 -1": "Row and column, or -1 -1 to take your move back: ",
}
CELL_NAMES = ["nw", "up", "ne", "lt", "mid", "rt", "sw", "dn", "se"]


def framed(rows):
    ruler = "┼".join("───" for _ in rows)
    coloured = ([f"\x1b[31m{cell}\x1b[0m" if cell else " " for cell in row] for row in rows)
    return "\x1b[H\x1b[2J" + f"\n{ruler}\n".join(f" {' │ '.join(row)} " for row in coloured)


def numbered(rows):
    numbers = itertools.count(1)
    cells = (
        [f"{cell or number:>2}" for cell, number in zip(row, numbers, strict=False)] for row in rows
    )
    return "\n".join(" |".join(row) for row in cells)


def keycaps(rows):
    numbers = (f"{number}\ufe0f\u20e3 " for number in itertools.count(1))
    marks = {"X": "❌", "O": "⭕"}
    cells = (zip(row, numbers, strict=False) for row in rows)
    return "\n".join("▫".join(marks.get(cell, key) for cell, key in row) for row in cells)


def tall(rows):
    spacer = "|".join("     " for _ in rows)
    lines = ("|".join(f"  {cell or ' '}  " for cell in row) for row in rows)
    return f"\n{spacer.replace(' ', '_')}\n".join(f"{spacer}\n{line}" for line in lines)


def joined(blank, between, line="{row}", marks=None):
    def draw(rows):
        cells = ([(marks or {}).get(cell, cell) or blank for cell in row] for row in rows)
        return "\n".join(line.format(row=between.join(row), n=n) for n, row in enumerate(cells, 1))

    return draw


def beside_a_map(rows):
    size = len(rows)
    return "\n".join(
        "|".join(" " if cell else str((r * size + c + 1) % 10) for c, cell in enumerate(row))
        + "    "
        + "|".join(cell or " " for cell in row)
        for r, row in enumerate(rows)
    )


BOARDS = {
    "bars": joined(" ", " | "),
    "spaces": joined("-", " "),
    "bare": joined(".", ""),
    "Detail": lambda rows: "  A B C\n" + joined("_", " ", "{n} {row}")(rows),
    "unpadded": joined("", "|", "|{row}|"),
    "tabs": joined("", "\t", "{n}\t{row}"),
    "emoji": joined("⬜", "", marks={"X": "❌", "O": "⭕", "Z": "🔺"}),
    "figures": joined("0", " ", "[{row}]", marks={"X": "1", "O": "-1", "Z": "2"}),
    "words": joined("EMPTY", " ", marks={"X": "CROSS", "O": "NOUGHT", "Z": "STAR"}),
    "lists": lambda rows: "\n".join(map(str, rows)),
    "one line": str,
    "with a key": lambda rows: joined(" ", "|")(rows) + "\n\n1|2|3\n4|5|6\n7|8|9",
    "beside a map": beside_a_map,
    "numbered": numbered,
    "tall": tall,
    "framed": framed,
    "keycaps": keycaps,
}
KEYS = [
    "1-9",
    "0-8",
    "keypad",
    "r c",
    "r c from 0",
    "c r",
    "r,c",
    "rc",
    "a1",
    "apart",
    "each checked",
]
SETUPS = [
    "",
    "menu",
    "names",
    "marks",
    "names marks",
    "unprompted",
    "pause",
    "size",
    "menu size names",
]
ENDS = ["exits", "asks", "pauses", "keeps reading", "restarts"]
QUIRKS = [
    "draws lots",
    "offers undo",
    "fills the last cell",
    "calls dead games early",
    "chatters",
    "keeps score",
    "hides the last board",
    "names the loser",
    "pauses after a refusal",
    "refuses in silence",
    "repeats the move",
    "quits on 0",
    "says game over",
]


class UndoError(Exception):
    pass


class Console:
    def __init__(
        self,
        board="bars",
        keys="1-9",
        setup="",
        end="exits",
        language="english",
        quirks=(),
        fault="",
        computer="",
        size=3,
        run=None,
        seed=0,
        undo="",
        words=None,
        second_level=None,
        input=input,
        print=print,
    ):
        self.__dict__.update(locals())
        self.counted, self.games = [], 0
        self.words, self.chance = WORDS[language] | (words or {}), random.Random(seed)
        self.names = [self.words["player"].format(number=number) for number in (1, 2, 3, 4)]
        self.marks, self.players, self.score = list("XOZW"), 2, [0] * 4

    def main(self):
        if "calls O player X" in self.quirks:
            self.marks, self.names = list("OX"), ["Player-x", "Player-y"]
            self.words = self.words | {"turn": "{name} turn", "win": "{name} wins"}
        if "forgets spaces" in self.quirks:
            self.names = ["Player1", "Player2"]
            self.words = self.words | {"turn": "{name}Go on", "win": "It is won by{name}"}
        if "one prompt" in self.quirks:
            ask = self.input
            self.input = lambda text: ask(f"{text}\nAnswer: ")
        self.print("TIC TAC TOE")
        for step in self.setup.split():
            self.set_up(step)
        while True:
            self.play()
            if "says game over" in self.quirks:
                self.print("GAME OVER")
            if self.end == "pauses":
                self.input("Press Enter to leave")
            while self.end == "keeps reading":
                self.input("")
            if self.end != "restarts" and (
                self.end != "asks" or self.input(self.words["again"]) not in ("y", "s", "k")
            ):
                return
            for step in self.setup.split() if "sets up again" in self.quirks else ():
                self.set_up(step)

    def set_up(self, step):
        if step == "menu":
            while (choice := self.input(self.words["menu"])) not in ("1", "2"):
                if choice == "3":
                    raise SystemExit
            versus = "2" if "lists people first" in self.quirks else "1"
            self.computer = (self.computer or "first free") if choice == versus else ""
        elif step == "password":
            while self.input("Password: ") != "sesame":
                pass
        elif step == "start":
            while self.input("\nGioca 1.\n: ") != "1":
                pass
            self.input("Player1, choose your name: ")
            self.input("\n\nWelcome!\tand Player2, what's yours? ")
        elif step == "sizes":
            while (choice := self.input("Board:\n1. 3x3\n2. 4x4\n3. 5x5")) not in ("1", "2", "3"):
                pass
            self.size = int(choice) + 2
        elif step == "sides":
            self.size, _ = map(int, self.input(self.words["size"]).split())
        elif step == "size-or-3":
            answer = self.input(self.words["size"])
            self.size = int(answer) if answer in ("4", "5") else 3
        elif step == "size-by-size":
            while (answer := self.input("Lauta (3x3, 4x4, 5x5): ")) not in ("3x3", "4x4", "5x5"):
                pass
            self.size = int(answer[0])
        elif step == "run":
            self.run = int(self.input("Number in a row needed: "))
        elif step == "level":
            level = "1"
            while self.computer and (level := self.input("Taso (1-2)? ")) not in ("1", "2"):
                pass
            if level == "2":
                self.__dict__.update(self.second_level or {})
        elif step == "both":
            self.size, self.players = map(int, self.input(self.words["both"]).split())
        elif step == "command":
            while self.input("Your command: ").split() != ["start", "user", "user"]:
                pass
        elif step == "dice":
            self.input("Ada pulsa enter para tirar el dado...")
        elif step == "pause":
            self.input("Press Enter to begin")
        elif step in ("size", "players"):
            setattr(self, step, int(self.input(self.words[step])))
            if "grows with its players" in self.quirks:
                self.size = self.players + 1
            if "needs room for everyone" in self.quirks and step == "size":
                self.size *= self.size > self.players
            if "has no even sizes" in self.quirks:
                self.size |= 1
            if self.size < 3 or self.players < 2:
                raise SystemExit
        for seat in range(self.players):
            if step == "names":
                number = ("Eka", "Toka")[seat] if "spells numbers" in self.quirks else seat + 1
                self.names[seat] = self.input(self.words["name"].format(number=number))
            elif step == "marks":
                question = self.words["mark"].format(number=seat + 1)
                while (mark := self.input(question)) not in set("XOZW") - set(self.marks[:seat]):
                    self.print(self.words["bad"])
                self.marks[seat] = mark
            elif step == "unprompted":
                self.marks[seat], self.names[seat] = self.input("").split()

    def play(self):
        if self.fault != "keeps the board" or not self.games:
            kept = self.cells[-1] if self.fault == "keeps a corner" and self.games else None
            self.cells = [None] * (self.size**2 - 1) + [kept]
        if self.fault != "keeps the count" or not self.games:
            self.count = 0
        self.games += 1
        self.seat = self.chance.randrange(self.players) if "draws lots" in self.quirks else 0
        earlier = self.counted if self.fault == "a new game keeps counters" else []
        self.history, self.counted = [], earlier
        if "changes sides" in self.quirks and self.games > 1:
            self.names[:2] = self.names[1::-1]
        if "the starter is X" in self.quirks:
            self.marks = list("OX" if self.seat else "XO")
        self.draw()
        while True:
            try:
                cell = self.think() if self.computer and self.seat == 1 else self.ask()
            except UndoError:
                self.take_back()
                continue
            if cell is None and self.computer and self.seat == 1 and "is terse" not in self.quirks:
                self.draw()
            if cell is not None:
                self.history.append(cell)
                self.cells[cell] = self.marks[self.seat]
                self.count += 1
                verdict = self.verdict(cell)
                if "repeats the move" in self.quirks:
                    self.print(f"{self.names[self.seat]} took cell {cell + 1}.")
                if not (verdict and "hides the last board" in self.quirks):
                    self.draw()
                if "chatters" in self.quirks:
                    self.print(self.chance.choice(["Nice!", "Hmm.", "Bold.", "Who will win?"]))
                if verdict:
                    self.announce(verdict)
                    self.counted = list(enumerate(self.cells))
                    if self.fault != "plays on" or None not in self.cells:
                        return
            self.seat = (self.seat + 1) % self.players

    def take_back(self):
        if not self.history and self.fault != "undoes nothing":
            return
        if "confirms an undo" in self.quirks and self.input("Do you both agree? (y/n) ") != "y":
            return
        moves = self.players if "undoes a round" in self.quirks or self.computer else 1
        for _ in range(min(moves, len(self.history)) or 1):
            cell = self.history.pop(0 if self.fault == "undoes the first" else -1)
            is_kept = self.fault == "undo keeps the centre's counters" and cell == 4
            if is_kept or self.fault in ("undo keeps counters", "undo keeps the cell"):
                self.counted.append((cell, self.cells[cell]))
            if self.fault != "undo keeps the mark":
                self.cells[cell] = None
            self.count -= self.fault != "undo keeps the count"
            if self.fault == "undo passes the turn on":
                self.seat = (self.seat + 1) % self.players
            elif self.fault != "undo keeps the turn":
                self.seat = 0 if self.fault == "undo is for X" else (self.seat - 1) % self.players
        if "undoes in silence" not in self.quirks:
            self.draw()

    def draw(self):
        size = self.size
        cells = self.cells
        if "shows the cells' names" in self.quirks:
            cells = [f"{cell or name:3}" for cell, name in zip(cells, CELL_NAMES, strict=True)]
        self.print(BOARDS[self.board]([cells[n : n + size] for n in range(0, size**2, size)]))
        if "keeps score" in self.quirks or ("scores later" in self.quirks and any(self.score)):
            self.print(f"X wins: {self.score[0]}  O wins: {self.score[1]}")

    def announce(self, verdict):
        other = (self.seat + 1) % self.players
        seat = {"wrong winner": other, "first always wins": 0}.get(self.fault, self.seat)
        if "names the loser" in self.quirks and verdict == "win":
            verdict, seat = "loss", other
        fields = {"name": self.names[seat], "mark": self.marks[seat], "number": seat + 1}
        if self.fault == "forgets the change of sides" and self.games == 2:
            fields["name"] = self.names[other]
        fields |= {"loser": self.marks[other], "index": seat}
        self.score[self.seat] += verdict != "draw"
        if self.fault == "crashes on a draw with its computer" and self.computer:
            assert verdict != "draw"
        if self.fault == "draws a late win too" and verdict == "win" and None not in self.cells:
            win = self.words["win"].format(**fields)
            self.print(win + self.words["draw"])
        elif self.fault != f"silent {verdict}":
            self.print(self.words[verdict].format(**fields))

    def lines(self, last=None):
        size, run = self.size, self.run or self.size
        found = [
            [(row + down * step) * size + col + across * step for step in range(run)]
            for row, col in itertools.product(range(size), repeat=2)
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
            if row + down * (run - 1) < size and 0 <= col + across * (run - 1) < size
        ]
        if self.fault == "only 3x3 lines" and size > 3:
            return [line[:3] for line in found]
        if self.fault == "needs the centre last" and last != 4:
            found.remove([2, 4, 6])
        if self.fault == "misses a column for O" and self.seat == 1:
            found.remove([1, 4, 7])
        if self.fault == "third player never wins" and self.seat == 2:
            return []
        return found + [[0, 4, 5]] * (self.fault == "false line")

    def verdict(self, last):
        cells = self.cells
        if (
            "fills the last cell" in self.quirks
            and cells.count(None) == 1
            and not self.has_won(last)
        ):
            self.seat = (self.seat + 1) % self.players
            last = cells.index(None)
            cells[last], self.count = self.marks[self.seat], self.count + 1
        if self.fault == "O wins with a cell left" and self.count == len(cells) - 1:
            return "win"
        is_full = self.count >= len(cells) - (self.fault == "draws early")
        if self.has_won(last) and not (is_full and self.fault == "draw comes first"):
            return "win"
        is_dead = all(len({cells[cell] for cell in line} - {None}) > 1 for line in self.lines())
        if is_full or (is_dead and "calls dead games early" in self.quirks):
            return {"no draws": None, "draw is a win": "win"}.get(self.fault, "draw")
        return None

    def has_won(self, last):
        mark = self.marks[self.seat]
        held = [cell for cell, each in enumerate(self.cells) if each == mark]
        if self.fault.endswith("counters"):
            held += [cell for cell, each in self.counted if each == mark]
        return any(sum(cell in line for cell in held) >= len(line) for line in self.lines(last))

    def ask(self):
        if "offers undo" in self.quirks:
            self.input("Undo the last move? (y/n) ")
        if self.undo == "asks" and self.history and self.input("Undo? (yes/no) ") == "yes":
            raise UndoError
        while (
            "wants a word" in self.quirks and self.count and self.input("Magic word: ") != "please"
        ):
            pass
        for tries in itertools.count():
            self.print(
                self.words["turn"].format(name=self.names[self.seat], mark=self.marks[self.seat])
            )
            try:
                row, col = self.read_cell()
                if self.fault == "wraps round" and row == -1:
                    row += self.size
                if self.fault == "crashes off the board" and row >= self.size:
                    raise IndexError("list index out of range")
                if 0 <= row < self.size and 0 <= col < self.size:
                    is_careless = self.fault == "overwrites" or (
                        tries > 0 and self.fault == "asks once"
                    )
                    taken = dict(self.counted) if self.fault == "undo keeps the cell" else {}
                    cell = row * self.size + col
                    is_careless |= self.fault == "overwrites Z" and self.cells[cell] == "Z"
                    if is_careless or not (self.cells[cell] or cell in taken):
                        return row * self.size + col
                    if self.fault == "taken costs the turn":
                        return None
                    self.count += self.fault == "counts refusals"
            except ValueError:
                if self.fault == "crashes on text":
                    raise
            if "refuses in silence" not in self.quirks:
                self.print(self.words["bad"])
            if "pauses after a refusal" in self.quirks:
                self.input("")

    def read_cell(self):
        keys, size = self.keys, self.size
        if keys == "apart":
            return int(self.input(self.words["row"])) - 1, int(self.input(self.words["column"])) - 1
        if keys == "each checked":
            return self.read_index("row"), self.read_index("column")
        text = self.input(UNDO_PROMPTS.get(self.undo) or self.words["move"])
        if text == self.undo != "":
            raise UndoError
        if text == "0" and keys in ("1-9", "keypad") and "quits on 0" in self.quirks:
            raise SystemExit
        if keys == "named":
            return divmod(CELL_NAMES.index(text), size)
        if keys in ("1-9", "0-8", "keypad"):
            row, col = divmod(int(text) - (keys != "0-8"), size)
            return size - 1 - row if keys == "keypad" else row, col
        first, second = text if keys in ("rc", "a1") else text.split("," if keys == "r,c" else " ")
        if keys == "a1":
            return int(second) - 1, "abcde".index(first)
        if self.fault == "crashes on two words" and first.isalpha():
            raise TypeError("a number is required")
        row, col = (int(each) - (keys != "r c from 0") for each in (first, second))
        return (col, row) if keys == "c r" else (row, col)

    def read_index(self, word):
        while (text := self.input(self.words[word])) not in map(str, range(self.size)):
            self.print(self.words["bad"])
        return int(text)

    def think(self):
        free = [cell for cell, mark in enumerate(self.cells) if not mark]
        if self.fault.startswith("its computer") and self.chance.random() < 0.15:
            if self.fault == "its computer moves twice" and len(free) > 1:
                self.cells[free.pop()], self.count = self.marks[1], self.count + 1
            elif self.fault == "its computer overwrites":
                self.count -= 1
                return self.chance.choice(
                    [c for c in range(9) if self.cells[c] == self.marks[0]] or free
                )
            elif self.fault == "its computer passes":
                return None
        if self.computer == "perfect":
            return max(free, key=lambda cell: worth(tuple(self.cells), cell, "O"))
        return self.chance.choice(free) if self.computer == "random" else free[0]


@cache
def worth(cells, cell, mark):
    cells = (*cells[:cell], mark, *cells[cell + 1 :])
    if any(all(cells[each] == mark for each in line) for line in Console().lines()):
        return 1
    other = "X" if mark == "O" else "O"
    return -max((worth(cells, c, other) for c in range(9) if not cells[c]), default=0)
