use fastrand::Rng;

use super::{Memory, Tree, best_move};
use crate::search::Deadline;
use crate::search::gravity::Stacks;
use crate::search::tests::minimax::{evaluate_moves, merit};
use crate::search::tests::samples::{after, connect, game_under, random_variant};
use crate::{Cell, Game, Rules};

fn search(game: &Game, games: u64, memory: &mut Memory) -> Cell {
    let (rng, deadline) = (&mut Rng::with_seed(1), &mut Deadline::unlimited());
    let best = best_move(game, &[], games, memory, rng, deadline);
    best.unwrap().unwrap()
}

/// How many games lie behind the root's moves after `game` is searched with no new ones.
fn games_recalled(game: &Game, memory: &mut Memory) -> f32 {
    search(game, 0, memory);
    let tree: &Tree<Stacks<u64>> = memory.0.as_ref().unwrap().downcast_ref().unwrap();
    let moves = &tree.nodes[tree.nodes[0].children()];
    moves.iter().map(|node| node.own.count).sum()
}

#[test]
fn an_ending_is_settled_as_minimax_settles_it() {
    let mut with_a_mistake = 0;
    for seed in 0..300 {
        let (game, _) = random_variant(&mut Rng::with_seed(seed), 2, 7);
        let result = |evaluation| merit(evaluation, game.current_seat()).signum();
        let moves = evaluate_moves(&game);
        let best = moves.iter().map(|&(_, each)| result(each)).max().unwrap();
        // With no end to its games, only a settled root stops the search.
        let chosen = search(&game, u64::MAX, &mut Memory::default());
        let &(_, evaluation) = moves.iter().find(|&&(cell, _)| cell == chosen).unwrap();
        assert_eq!(result(evaluation), best, "seed {seed}\n{}", game.board());
        with_a_mistake += usize::from(moves.iter().any(|&(_, each)| result(each) < best));
    }
    assert!(with_a_mistake > 30, "too few could go wrong");
}

#[test]
fn a_tree_is_kept_only_for_the_same_game_a_round_later() {
    let (start, round) = (connect(6, 7, 4), [(5, 3), (4, 3)]);
    let rules = Rules {
        misere: true,
        ..start.rules().clone()
    };
    let misere = game_under(start.board().size(), 2, rules).unwrap();
    for (next, is_kept) in [
        (after(start.clone(), &round), true),
        (after(connect(6, 7, 5), &round), false),
        (after(misere, &round), false),
        (
            after(after(start.clone(), &[(5, 0), (5, 6)]), &round),
            false,
        ),
    ] {
        let memory = &mut Memory::default();
        search(&start, 5_000, memory);
        assert_eq!(games_recalled(&next, memory) > 0.0, is_kept);
    }
}
