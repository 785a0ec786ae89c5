"""What the interviewer says at each stage. Nothing here gives a later stage away."""

from __future__ import annotations

from typing import NamedTuple

from noughts.testing._problems.interview.calls import Call, Member, Setup
from noughts.testing._problems.interview.stages import Stage


class Term(NamedTuple):
    """One part of the contract. `{true}` and `{false}` are spelled as the language does."""

    python: str
    java: str
    meaning: str


class Question(NamedTuple):
    ask: str
    contract: tuple[Term, ...]
    example: tuple[Call, ...]
    hints: tuple[str, ...]
    """From a nudge to the idea."""
    spoken: tuple[tuple[str, str], ...]
    """What is usually asked aloud once it works, each with a good answer."""


def _option(name: str, meaning: str) -> Term:
    return Term(f'options["{name}"]', f'options.get("{name}")', meaning)


def _example(setup: Setup, *steps: tuple[int, int] | Member | Call) -> tuple[Call, ...]:
    calls = [Call(0, Member.NEW, setup)]
    for step in steps:
        if isinstance(step, Call):
            calls.append(step)
        else:
            calls.append(Call(0, step) if isinstance(step, Member) else Call(0, Member.MOVE, step))
    return tuple(calls)


_RESULT, _TURN = Member.RESULT, Member.TURN

QUESTIONS = {
    Stage.CLASSIC: Question(
        "Design tic-tac-toe for me: two players, on a board of three by three. The classes are "
        "up to you. I will reach them through one thin class, Referee, which should only pass my "
        "calls on. For now, every move that I make is legal.",
        (
            Term(
                "Referee(options)",
                "Referee(Map<String, Integer> options)",
                "Starts a game. The options are empty for now. Several referees may be alive at "
                "once, each with its own game.",
            ),
            Term(
                "move(row, col)",
                "boolean move(int row, int col)",
                "Plays for whoever's turn it is, and returns {true}. Rows and columns count "
                "from 0.",
            ),
            Term(
                "cell(row, col)",
                "int cell(int row, int col)",
                "Returns the player on that cell, or 0 if it is empty. It is asked only about "
                "cells on the board.",
            ),
            Term(
                "turn()",
                "int turn()",
                "Returns the player to move. Players count from 1, and player 1 starts. It is not "
                "asked after the end.",
            ),
            Term(
                "result()",
                "int result()",
                "Returns 0 while the game goes on; then the player who has filled a row, a column "
                "or a diagonal; or -1 once the board is full with no winner.",
            ),
        ),
        _example(
            Setup(),
            *((0, 0), (1, 1), Call(0, Member.CELL, (1, 1)), _TURN, _RESULT),
            *((0, 1), (2, 2), (0, 2), _RESULT),
        ),
        (
            "Say the rules aloud, and listen for the nouns. Each is a candidate for a class.",
            "Three things can change apart from each other: what is on the grid, whose turn it "
            "is, and what counts as a win. Who should know each?",
            "Let a board hold pieces and know nothing of winning. Let a game keep the players in "
            "order, and after each move ask a separate rule whether that move won. Referee makes a "
            "game, and turns its answers into numbers.",
        ),
        (
            (
                "Why is the board not part of the game?",
                "They change for different reasons. The board knows what is where; the game knows "
                "whose turn it is and whether play has ended. Each can be tested alone.",
            ),
            (
                "How would you put this on a web page?",
                "Keep printing and reading out of the game. A page is then one more thin layer, "
                "like Referee, which calls move and draws what the board holds.",
            ),
        ),
    ),
    Stage.REFUSALS: Question(
        "Good. Real players make mistakes, though. What happens if I play off the board, or on a "
        "cell that is taken, or after the game has ended?",
        (
            Term(
                "move(row, col)",
                "boolean move(int row, int col)",
                "Returns {false} for any such move, and changes nothing: the same player is still "
                "to move. A negative row or column is off the board. No exception may reach me.",
            ),
        ),
        _example(Setup(), (1, 1), (1, 1), (3, 0), (-1, 0), _TURN),
        (
            "List the three reasons for a refusal. Which class has the facts to judge each?",
            "If a move is refused halfway through, what has already been changed by then?",
            "Check everything first, and change things only afterwards. The board can refuse a "
            "cell and the game can refuse a late move, each with an exception or a status, which "
            "Referee turns into its answer.",
        ),
        (
            (
                "An exception, or a return value?",
                "Either will do if it is one way throughout. An exception carries the reason and "
                "cannot be ignored; a status suits a caller that expects many refusals. What "
                "matters is that a refused move leaves everything as it was.",
            ),
            (
                "Two requests for one game arrive at the same moment. What happens?",
                "Checking and placing are two steps, so both could pass the check. Hold one lock "
                "for each game around the whole move, or send a game's moves through one queue.",
            ),
        ),
    ),
    Stage.ANY_SIZE: Question(
        "Now make it n by n. And I will be watching what a move costs as the board grows.",
        (
            _option(
                "size",
                "The side of the board, from 2 to 100. Without it, the side is 3. A win fills a "
                "row, a column or one of the two long diagonals.",
            ),
            Term(
                "move and result",
                "move and result",
                "Are timed together, as O(1), O(n) or worse. That fails nothing, but it is part of "
                "the debrief.",
            ),
        ),
        _example(Setup(size=2), (0, 1), (0, 0), _RESULT, (1, 0), _RESULT),
        (
            "Where does the number 3 appear in your code, or a list that only fits three?",
            "A new line must pass through the last move. How many lines is that? And must you "
            "look at their cells at all?",
            "Keep a count for each row, each column and each diagonal, and a count of the moves. "
            "A move changes at most four counts, and wins if one of them reaches the size.",
        ),
        (
            (
                "What does a move cost, and can you do better?",
                "Scanning the board is O(n^2), and scanning the lines through the move is O(n). "
                "With a count for each line it is O(1), for O(n) more space. A draw needs a count "
                "of the moves too, or it brings a scan back.",
            ),
            (
                "What if the side is a million?",
                "Then the grid does not fit, but few cells are ever played. Keep those in a hash "
                "map, and the counts too, so that space follows the moves.",
            ),
        ),
    ),
    Stage.PLAYERS: Question(
        "My friends want to join in. Make it work for more than two players.",
        (
            _option(
                "players",
                "How many there are, from 2 to 16, on a board of any size. Without it, there are "
                "2. They move in the order of their numbers, round and round.",
            ),
        ),
        _example(Setup(4, 3), (0, 0), (1, 1), _TURN, (2, 2), Call(0, Member.CELL, (2, 2)), _TURN),
        (
            "Where does your code take it for granted that there is just one other player?",
            "Flipping between two values will not do for the turn. Nor will one number for each "
            "line that goes up for one player and down for the other.",
            "Keep the players in a queue that turns round after each move, and give each player "
            "counts of their own. A piece should be a value, and not one of two fixed names.",
        ),
        (
            (
                "Why do counters of +1 and -1 stop working?",
                "One number can say how far a line leans towards one of two players. With three, "
                "different mixes give the same sum, so each player needs a count for each line.",
            ),
            (
                "A queue, or an index into a list?",
                "Both are O(1). A queue says what it means, and makes it easy for a player to "
                "leave; an index is easier to save.",
            ),
        ),
    ),
    Stage.UNDO: Question(
        "I did not mean to play there. Let me take it back.",
        (
            Term(
                "undo()",
                "boolean undo()",
                "Takes back the last move that stands, even one that ended the game, and returns "
                "{true}. It can be repeated back to the start. With no move left, it returns "
                "{false} and changes nothing.",
            ),
        ),
        _example(Setup(), (1, 1), Member.UNDO, Call(0, Member.CELL, (1, 1)), _TURN, Member.UNDO),
        (
            "List everything that one move changes. It is more than the cell.",
            "The last move made is the first to be taken back. Which structure is that?",
            "Keep a stack of the moves that were played. To take one back, clear its cell, count "
            "its lines back down, turn the order of play back by one, and forget the result.",
        ),
        (
            (
                "A stack of moves, or a stack of snapshots?",
                "A move is O(1) to keep, but everything that a move changes must be able to go "
                "back: that is the Command pattern. A snapshot, or Memento, cannot forget "
                "anything, but costs O(n^2) a move unless boards share their unchanged rows.",
            ),
            (
                "How would you add redo?",
                "With a second stack, onto which undo pushes. Redo plays from it, and any other "
                "move empties it.",
            ),
        ),
    ),
    Stage.K_IN_A_ROW: Question(
        "On a large board nobody ever fills a whole line. Let a shorter run win.",
        (
            _option(
                "k",
                "From 2 to the size. That many of one player's pieces, or more, in an unbroken "
                "line win: across, down or on any diagonal, anywhere. Without it, nothing changes.",
            ),
        ),
        _example(Setup(5, k=3), (1, 2), (0, 0), (3, 4), (0, 1), _RESULT, (2, 3), _RESULT),
        (
            "Does a count for each line still tell you enough? Think of a row with a gap in it.",
            "A new run must pass through the last move, and that may be in its middle.",
            "From the last move, walk both ways along each of the four directions for as long as "
            "the pieces match. Make that a second rule with the same interface as the first, and "
            "choose between them once, as the game is made.",
        ),
        (
            (
                "What does a move cost now?",
                "O(k): four directions, and fewer than k steps each way, or the game would be "
                "over. Keeping the length of each run at its two ends makes it O(1), for more "
                "state to look after.",
            ),
            (
                "Did the game have to change?",
                "It should not. If the game only asks a strategy whether a move won, this is one "
                "new class and one line where games are made.",
            ),
        ),
    ),
    Stage.RULE: Question(
        "I keep thinking of new ways to win, and I do not want to bother you each time. Let me "
        "plug in a rule of my own.",
        (
            Term(
                "use_rule(wins)",
                "void useRule(BiPredicate<int[][], int[]> wins)",
                "Replaces the lines with my rule, so a line no longer wins unless I say so. It is "
                "called before the first move, never with k, and on a side of at most 6.",
            ),
            Term(
                "wins(grid, move)",
                "wins.test(grid, move)",
                "Says whether the piece just put on move, a row and a column, wins. grid holds the "
                "rows of the board, as cell would give them, with that piece on it. I only read "
                "them, and you may ask me about boards that you imagine.",
            ),
        ),
        _example(Setup(), Call(0, Member.USE_RULE, (0,)), (0, 0), _RESULT, (0, 1), _RESULT),
        (
            "How many places in your code decide whether a move wins? There should be one.",
            "My function wants plain numbers, and your design has its own types. Who should "
            "translate?",
            "Wrap my function in a class with the same interface as your other rules, which builds "
            "the grid from the board and asks me. The game need not know the difference.",
        ),
        (
            (
                "Which patterns are at work here?",
                "Strategy, as the game asks an object that can be swapped; and Adapter, as my "
                "function is made to look like one of those objects.",
            ),
            (
                "What if a plugged-in rule changes the grid, or throws?",
                "Give it a copy or a view that it cannot write to. If it throws, take the piece "
                "off again before passing the error on, so that no game is left half moved.",
            ),
        ),
    ),
    Stage.BOT: Question(
        "I have nobody to play with. Can your program suggest a move?",
        (
            Term(
                "suggest()",
                "int[] suggest()",
                "Returns a legal move for the player to move, as a row and a column, and changes "
                "nothing. It may use chance, and is not asked after the end.",
            ),
            Term(
                "With no options",
                "With no options",
                "A player who follows it from the start never loses, as player 1 or as player 2.",
            ),
            Term(
                "In any other game",
                "In any other game",
                "It is asked only on a side of at most 6, with at most 8 cells empty. With two "
                "players it must win at once if it can. If it cannot, and there is just one legal "
                "cell on which the opponent would win, it must take that. A move that keeps as "
                "good a result under perfect play will do too. In every other position, any legal "
                "move will do.",
            ),
        ),
        (
            *_example(Setup(), (0, 0), (1, 1), (0, 1)),
            Call(0, Member.SUGGEST, (1,)),
        ),
        (
            "The games that you are asked about are small. Could you look at every way in which "
            "they can go on?",
            "A move is as good for you as the opponent's best reply to it is bad. Your game can "
            "already try a move, judge it and take it back.",
            "Use minimax: try each legal move, find what it leads to under best play, and take it "
            "back. Put that in a class of its own which only asks the game, so that it works under "
            "every rule. Remembering positions, or alpha-beta, makes it quick.",
        ),
        (
            (
                "How does it scale?",
                "With e empty cells, plain minimax visits about e! games. Alpha-beta and a table "
                "of known positions help a great deal; beyond that, cut the search off and "
                "estimate, or use Monte Carlo tree search.",
            ),
            (
                "How would you add an easy level?",
                "As one more strategy for choosing a move, made by a factory from its name. The "
                "game does not care who chooses.",
            ),
        ),
    ),
    Stage.GRAVITY: Question(
        "Last one. Stand the board on its edge, as in Connect Four, so that pieces fall.",
        (
            _option(
                "gravity",
                "If it is 1, only the lowest empty cell of a column is legal, and move refuses any "
                "other. The bottom is the last row. It always comes with k; if you skipped that "
                "stage, k is the size, and can be ignored. All else goes on working.",
            ),
        ),
        _example(Setup(4, k=4, gravity=1), (0, 1), (3, 1), (2, 1), Call(0, Member.CELL, (2, 1))),
        (
            "This does not change who wins. What does it change?",
            "How many places in your code decide which cells may be played? Do they all agree?",
            "Give the question of whether a cell may be played one home, as you did for winning. A "
            "cell is open if it is empty, and is in the last row or has a piece below it. Anything "
            "that lists moves should ask there too.",
        ),
        (
            (
                "Where does gravity belong?",
                "It is about which moves are legal, so not in the win rule. A second strategy, "
                "for placement, keeps it out of the game and lets it combine with any rule.",
            ),
            (
                "Looking back, what would you have done differently?",
                "Name the follow-up that cost you the most edits, and the assumption that it "
                "broke. Interviewers prefer that to a claim to have foreseen everything.",
            ),
        ),
    ),
}
