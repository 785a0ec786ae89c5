//! The specialist for small boards: each player's pieces are one word, and so is each line.

use super::{Played, Positions, overwrite};
use crate::{Cell, Game, Result, Shapes, Size};

/// Past this many lines through one cell, asking the rule is as quick.
const MOST_LINES: usize = 64;

pub struct Bitboards {
    /// For each game, the cells of each seat, and then all that are taken.
    words: Vec<u64>,
    starts: Vec<u64>,
    whole_board: u64,
    /// The cells of each action: one, or under gravity a column.
    cells_of_action: Vec<u64>,
    /// For each cell, the lines through it. All have as many, so that no branch is hard to guess.
    lines: Vec<u64>,
    lines_per_cell: usize,
    /// Who wins when each seat makes a line.
    winners: Vec<u8>,
}

impl Bitboards {
    /// `games`, this many `times` over; `None` if too many of `shapes` pass through one cell.
    pub fn new<'a>(
        games: impl Iterator<Item = &'a Game>,
        times: usize,
        shapes: &Shapes,
    ) -> Option<Self> {
        let mut games = games.peekable();
        let game = *games.peek()?;
        let (rules, size) = (game.rules(), game.board().size());
        let all_lines = lines_of(shapes, size);
        let through = |index| all_lines.iter().filter(move |&line| line >> index & 1 == 1);
        let most = (0..size.area()).map(|index| through(index).count()).max()?;
        if most > MOST_LINES {
            return None;
        }
        // Nobody can hold every cell of a board of 64, so that pads the lists.
        let padded = |index| (through(index).copied().chain([u64::MAX; MOST_LINES])).take(most);
        let cells_of = |action| {
            let cells = size.cells().filter(|&cell| game.action_of(cell) == action);
            word(size, cells)
        };
        let starts = Vec::from_iter(games.flat_map(words_of)).repeat(times);
        Some(Self {
            words: starts.clone(),
            starts,
            whole_board: word(size, size.cells()),
            cells_of_action: (0..game.action_count()).map(cells_of).collect(),
            lines: (0..size.area()).flat_map(padded).collect(),
            lines_per_cell: most,
            winners: ((0..game.players().len()).map(|seat| rules.winner(seat) as u8)).collect(),
        })
    }
}

impl Positions for Bitboards {
    fn play(&mut self, actions: &[i64], seats: &[u8], masks: &mut [i8]) -> Result<Vec<Played>> {
        let players = self.winners.len();
        let games = (self.words.chunks_exact_mut(players + 1))
            .zip(masks.chunks_exact_mut(self.cells_of_action.len()));
        let played =
            games
                .zip(actions.iter().zip(seats))
                .map(|((words, mask), (&action, &seat))| {
                    let (action, seat) = (action as usize, usize::from(seat));
                    let open = self.cells_of_action[action] & !words[players];
                    // The lowest cell of a column has the highest bit.
                    let index = 63 - open.leading_zeros();
                    words[seat] |= 1 << index;
                    words[players] |= 1 << index;
                    mask[action] = i8::from(open != 1 << index);
                    let lines =
                        &self.lines[index as usize * self.lines_per_cell..][..self.lines_per_cell];
                    let lacking = !words[seat];
                    let has_line =
                        (lines.iter()).fold(false, |any, line| any | (line & lacking == 0));
                    Played {
                        index,
                        is_over: has_line | (words[players] == self.whole_board),
                        winner: has_line.then_some(self.winners[seat]),
                    }
                });
        Ok(played.collect())
    }

    fn restart(&mut self, number: usize) {
        let width = self.winners.len() + 1;
        overwrite(
            &mut self.words,
            number,
            &self.starts[number * width..][..width],
        );
    }

    fn set(&mut self, number: usize, game: &Game) {
        overwrite(&mut self.words, number, &words_of(game));
    }
}

fn word(size: Size, cells: impl Iterator<Item = Cell>) -> u64 {
    cells.fold(0, |word, cell| word | 1 << size.index(cell))
}

fn words_of(game: &Game) -> Vec<u64> {
    let mut words = vec![0; game.players().len()];
    for (index, number) in game.seat_numbers().enumerate().filter(|&(_, n)| n != 0) {
        words[usize::from(number) - 1] |= 1 << index;
    }
    words.push(words.iter().sum());
    words
}

fn lines_of(shapes: &Shapes, size: Size) -> Vec<u64> {
    let word_of = |cells: &[Cell]| word(size, cells.iter().copied());
    let mut lines: Vec<_> = shapes.patterns.iter().map(|cells| word_of(cells)).collect();
    for run in &shapes.runs {
        for stretch in run.lines.stretches(run.k) {
            lines.extend(stretch.collect::<Vec<_>>().windows(run.k).map(word_of));
        }
    }
    lines
}
