//! The table and the symmetries, which both searches and the counter rely on.

use std::sync::Arc;

use super::samples::{after, in_a_row, new_game, patterns};
use crate::search::base::Deadline;
use crate::search::base::cell_set::CellSet;
use crate::search::base::transpositions::Transpositions;
use crate::search::classify::Class;
use crate::search::specialists::duel::symmetry::Symmetries;
use crate::{Cell, Game, LineWinStrategy};

/// How many first moves are left when symmetric ones are counted once.
fn distinct_moves(game: &Game) -> usize {
    let layout = Class::of(game)
        .layout(game, &mut Deadline::unlimited())
        .unwrap()
        .unwrap();
    let symmetries = Symmetries::of(&layout);
    let canonical = |cell: CellSet| {
        let ([image], turn) = symmetries.canonical([cell]);
        assert_eq!(turn.map_or(image, |turn| turn.undo(image)), cell);
        image
    };
    let images = layout.numbering.all().singles().map(canonical);
    images.collect::<CellSet>().len()
}

#[test]
fn symmetries_come_from_the_board_the_rule_and_the_pieces() {
    let square = new_game(4, 4, 2, in_a_row(4));
    assert_eq!(distinct_moves(&square), 3);
    assert_eq!(distinct_moves(&new_game(3, 4, 2, in_a_row(3))), 4);
    let rows_only = Arc::new(LineWinStrategy::rows(None).unwrap());
    assert_eq!(distinct_moves(&new_game(4, 4, 2, rows_only)), 4);
    assert_eq!(distinct_moves(&after(square.clone(), &[(0, 0)])), 9);
    assert_eq!(distinct_moves(&after(square, &[(0, 1)])), 15);
    let cells = |cols: &[usize]| cols.iter().map(|&col| Cell::new(0, col)).collect();
    let lopsided = patterns(vec![cells(&[0, 1]), cells(&[1, 2, 3])]);
    assert_eq!(distinct_moves(&new_game(1, 4, 2, lopsided)), 4);
}

#[test]
fn the_table_grows_to_keep_what_it_is_given() {
    let (mut table, deadline) = (Transpositions::new(), &mut Deadline::unlimited());
    for key in 0..50_000_u64 {
        table.insert(key, key * 3, 1, deadline).unwrap();
    }
    let kept = (0..50_000).filter(|key| table.get(key) == Some(key * 3));
    assert!(kept.count() > 45_000);
}

#[test]
fn a_full_table_forgets_cheap_results_and_never_confuses_keys() {
    let (mut table, deadline) = (Transpositions::within(4_096), &mut Deadline::unlimited());
    table.insert(0, 0, 1_000, deadline).unwrap();
    for key in 1..10_000_u64 {
        table.insert(key, key * 3, 1, deadline).unwrap();
    }
    let kept: Vec<_> = (0..20_000)
        .filter_map(|key| Some((key, table.get(&key)?)))
        .collect();
    assert!(kept.iter().all(|&(key, value)| value == key * 3));
    assert!(kept.len() <= 4_096 / 16);
    assert_eq!((kept[0].0, kept[kept.len() - 1].0), (0, 9_999));
}
