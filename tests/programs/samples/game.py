import os
import time

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]
board = dict.fromkeys("789456123", " ")


def show():
    os.system("cls" if os.name == "nt" else "clear")
    print("{} │ {} │ {}\n{} │ {} │ {}\n{} │ {} │ {}".format(*board.values()))


for turn in range(9):
    mark = "XO"[turn % 2]
    show()
    while board.get(key := input(f"{mark} to move: ")) != " ":
        print("Choose a free cell.")
    board[key] = mark
    time.sleep(1)
    if any(all(board[cell] == mark for cell in line) for line in LINES):
        show()
        print(f"{mark} wins!")
        break
else:
    print("A draw.")
