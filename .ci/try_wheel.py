"""Use an installed wheel as a new user would: no checkout, and no extras."""

import subprocess
import sys
import tempfile
from importlib.resources import files
from pathlib import Path

import noughts
from noughts.testing import check

assert "site-packages" in noughts.__file__, noughts.__file__
for name in ("py.typed", "_core.pyi", "_view/board.js", "web/static/index.html"):
    assert files("noughts").joinpath(name).is_file(), f"the wheel lacks {name}"

toe = noughts.TicTacToe(2)
assert toe.move_many([(0, 1, 1), (1, 1, 2), (1, 0, 1)]) == [0, 0, 1]
assert "<svg" in toe.to_svg()
assert noughts.solve(noughts.Game()).winner is None
assert check(noughts.TicTacToe).passed

played = subprocess.run(
    [sys.executable, "-m", "noughts", "play", "--players", "human,human", "--names", "Ada,Bo"],
    input="1\n4\n2\n5\n3\n",
    capture_output=True,
    text=True,
    errors="replace",
    check=True,
)
assert "Ada (X) wins" in played.stdout, played.stdout
computers = [noughts.AiPlayer(piece, piece, time_limit=0.02) for piece in "XO"]
assert noughts.Game.variant("connect-four", computers).play() is not noughts.Status.ONGOING

with tempfile.TemporaryDirectory() as folder:
    subprocess.run([sys.executable, "-m", "noughts", "lessons", folder, "--answers"], check=True)
    assert len(list(Path(folder).glob("*.ipynb"))) == 6
print(f"The wheel of noughts {noughts.__version__} installs and plays.")
