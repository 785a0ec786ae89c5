use fastrand::Rng;

use super::{LastTree, Tree};
use crate::search::base::Deadline;
use crate::search::base::position::Position;
use crate::search::classify::Class;
use crate::search::player::tree_move;
use crate::search::player::view::View;
use crate::search::specialists::gravity::Stacks;
use crate::search::tests::minimax::evaluate_moves;
use crate::search::tests::samples::{after, connect, game_under, random_variant};
use crate::{Game, Rules};

fn search(game: &Game, games: u64, memory: &mut LastTree) {
    let (rng, deadline) = (&mut Rng::with_seed(1), &mut Deadline::unlimited());
    tree_move(
        &View::true_to(game, &Class::of(game)),
        &[],
        games,
        memory,
        rng,
        deadline,
    )
    .unwrap();
}

/// How many games lie behind the root's moves after `game` is searched with no new ones.
fn games_recalled(game: &Game, memory: &mut LastTree) -> f32 {
    search(game, 0, memory);
    let tree: &Tree<Stacks<u64>> = memory.0.as_ref().unwrap().downcast_ref().unwrap();
    let moves = &tree.nodes[tree.nodes[0].children()];
    moves.iter().map(|node| node.own.count).sum()
}

#[test]
fn what_is_settled_is_what_minimax_finds() {
    let (mut wins, mut draws) = (0, 0);
    for seed in 0..300 {
        let (game, _) = random_variant(&mut Rng::with_seed(seed), 2, 8);
        let memory = &mut LastTree::default();
        search(&game, 2_000, memory);
        let Some(tree) = (memory.0.as_ref()).and_then(|tree| tree.downcast_ref()) else {
            continue;
        };
        let Tree::<Stacks<u64>> {
            position, nodes, ..
        } = tree;
        let expected = evaluate_moves(&game);
        for node in &nodes[nodes[0].children()] {
            let cell = position.cells()[node.spot()];
            let (_, truth) = expected.iter().find(|&&(each, _)| each == cell).unwrap();
            if let Some(outcome) = node.settled() {
                assert_eq!(outcome.winner, truth.winner, "seed {seed}");
                wins += usize::from(truth.plies > Some(2));
                draws += usize::from(truth.winner.is_none());
            }
        }
    }
    assert!(wins.min(draws) > 10, "too one-sided: {wins} {draws}");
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
        let memory = &mut LastTree::default();
        search(&start, 5_000, memory);
        assert_eq!(games_recalled(&next, memory) > 0.0, is_kept);
    }
}
