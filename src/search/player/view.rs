//! The game as the computer's searches see it.
//!
//! A placement written by a user is slow to ask, and no specialist knows it. Where it leaves many
//! moves, a search that ignores it plays far better than one that asks it at every turn. So the
//! searches get the game without the placement, and are told what it was seen to refuse.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::search::base::{Deadline, Restrictions, nearby};
use crate::search::classify::Class;
use crate::{Cell, Game, Result, Rules, Turn};

/// With this many legal moves or fewer, the placement shapes the game, as gravity does, and a tree
/// search under the true rules gets far enough.
const FEW_MOVES: usize = 16;
/// The placement is asked about this many of the cells nearest the action.
const MOST_ASKED: usize = 4 * nearby::MOST_CELLS;

pub struct View<'a> {
    pub game: Cow<'a, Game>,
    pub class: Cow<'a, Class>,
    pub restrictions: Restrictions,
    /// Whether the view may miss what a user's placement does to a threat.
    pub is_rough: bool,
}

impl<'a> View<'a> {
    /// The game as it is.
    pub fn true_to(game: &'a Game, class: &'a Class) -> Self {
        Self {
            game: Cow::Borrowed(game),
            class: Cow::Borrowed(class),
            restrictions: Restrictions::default(),
            is_rough: false,
        }
    }

    /// The best view for a move among `safe`, or for any move if there are none.
    pub fn of(
        game: &'a Game,
        class: &'a Class,
        safe: &[Cell],
        deadline: &mut Deadline,
    ) -> Result<Self> {
        let Some(plain) = class.without_placement() else {
            return Ok(Self::true_to(game, class));
        };
        let empty = nearby::near_pieces_first(game, 2).filter(|&cell| !game.board().is_taken(cell));
        let empty: Vec<_> = empty.take(MOST_ASKED).collect();
        let (legal, refused) = sort_out(game.rules(), &game.turn(), empty.clone(), deadline)?;
        if legal.len() <= FEW_MOVES {
            let is_rough = true;
            return Ok(Self {
                is_rough,
                ..Self::true_to(game, class)
            });
        }
        let mut reply = game.clone();
        reply.record(legal[0], None)?;
        let is_rough = 3 * legal.len() < 2 * empty.len();
        let (_, mut closed) = sort_out(game.rules(), &reply.turn(), refused, deadline)?;
        if is_rough {
            // So tight a placement may well open the other cells as the pieces spread.
            let beside: FxHashSet<_> = nearby::near_pieces(game, 1).take(MOST_ASKED).collect();
            closed.retain(|cell| beside.contains(cell));
        }
        let choices = if safe.is_empty() { &legal } else { safe };
        Ok(Self {
            game: Cow::Owned(game.under(Rules {
                placement: None,
                ..game.rules().clone()
            })),
            class: Cow::Owned(plain),
            restrictions: Restrictions {
                closed: closed.into_iter().collect(),
                choices: choices.iter().copied().collect(),
            },
            is_rough,
        })
    }
}

/// Those of `cells` that may be played in `turn`, and the others.
fn sort_out(
    rules: &Rules,
    turn: &Turn,
    cells: Vec<Cell>,
    deadline: &mut Deadline,
) -> Result<(Vec<Cell>, Vec<Cell>)> {
    let (mut allowed, mut refused) = (Vec::new(), Vec::new());
    for cell in cells {
        deadline.check()?;
        match rules.allows(turn, cell)? {
            true => allowed.push(cell),
            false => refused.push(cell),
        }
    }
    Ok((allowed, refused))
}
