//! Boards as text: writing them, and reading them as people write them.

use std::fmt;
use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::piece::{BOX_LINES, EMPTY_MARKS};
use crate::{Board, Cell, Error, Piece, Result, Size, limits};

type Row = Vec<Option<Piece>>;

const BYTE_ORDER_MARK: char = '\u{feff}';

impl Board {
    /// A board from its rows, which must be equally long.
    pub fn from_rows(rows: &[Row]) -> Result<Self> {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some(odd) = rows.iter().position(|row| row.len() != cols) {
            return Err(Error::Invalid(format!(
                "row {odd} has {} cells but row 0 has {cols}: rows must be equally long, \
                 with . for an empty cell",
                rows[odd].len()
            )));
        }
        if cols == 0 {
            return Err(Error::Invalid(
                "the position has no cells: write its rows like X../.O./...".into(),
            ));
        }
        let mut board = Self::new(Size::new(rows.len(), cols)?);
        for (cell, piece) in board.size().cells().zip(rows.iter().flatten()) {
            if let Some(piece) = piece {
                board.place_piece(cell, *piece)?;
            }
        }
        Ok(board)
    }

    /// One row in which every symbol is a cell, a space being an empty one.
    pub fn parse_row(text: &str) -> Result<Row> {
        let text = clean(text)?.trim_end_matches(['\r', '\n']);
        one_side(text.graphemes(true).map(Self::parse_cell))
    }

    /// One cell: a piece, or `None` for a blank or an empty mark.
    pub fn parse_cell(symbol: &str) -> Result<Option<Piece>> {
        match symbol.trim().strip_prefix(EMPTY_MARKS).unwrap_or(symbol) {
            rest if rest.trim().is_empty() => Ok(None),
            _ => Piece::new(symbol).map(Some),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    /// Rows end at a newline or `/`. Spaces, commas and `|` only separate, but a grid drawn with
    /// `|` may leave cells blank.
    fn from_str(text: &str) -> Result<Self> {
        let text = clean(text)?
            .replace('│', "|")
            .replace('─', "-")
            .replace(BOX_LINES, "+");
        let is_drawn = text.contains('|');
        let lines = (text.split(['\n', '\r', '/'])).filter(|line| !line.trim().is_empty());
        let rulers = lines.clone().filter(|line| is_drawn && is_ruler(line));
        let rows = one_side(lines.filter(|line| !(is_drawn && is_ruler(line))).map(Ok))?;
        let has_border = has_border(&rows, rulers);
        let rows: Result<Vec<Row>> = rows.iter().map(|row| read_row(row, has_border)).collect();
        Self::from_rows(&rows?)
    }
}

fn clean(text: &str) -> Result<&str> {
    if text.len() > limits::TEXT_BYTES {
        return Err(Error::Invalid(format!(
            "the board text is too large: {} bytes, where the limit is 64 MB",
            text.len()
        )));
    }
    Ok(text.trim_start_matches(BYTE_ORDER_MARK))
}

/// Collects a board's side, stopping as soon as it is too long.
fn one_side<T>(items: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let items: Vec<T> = items.take(limits::SIDE.max + 1).collect::<Result<_>>()?;
    if items.len() > limits::SIDE.max {
        return Err(limits::SIDE.refuse(format!("{} or more", items.len())));
    }
    Ok(items)
}

/// Whether a line of a drawn grid, such as `--+--`, only separates rows. `-|-|-` is a row.
fn is_ruler(line: &str) -> bool {
    line.chars().all(|c| "-+|: \t".contains(c))
        && (line.contains("--") || line.contains('-') && !line.contains('|'))
}

/// Whether the outermost `|`s are a frame, rather than the sides of blank cells.
fn has_border<'a>(rows: &[&str], mut rulers: impl Iterator<Item = &'a str>) -> bool {
    let is_framed = |row: &&str| row.trim().starts_with('|') && row.trim().ends_with('|');
    if !rows.iter().all(is_framed) {
        return false;
    }
    if let Some(ruler) = rulers.find(|ruler| ruler.contains(['+', '|'])) {
        return ruler.trim().starts_with(['+', '|']);
    }
    // With no ruler to go by, an indent is a blank cell if the row also ends in one, or if that
    // makes the board square.
    !rows.iter().any(|row| {
        row.starts_with(' ') && (row.ends_with(' ') || row.matches('|').count() + 1 == rows.len())
    })
}

fn read_row(line: &str, has_border: bool) -> Result<Row> {
    let line = line.trim();
    let inside = line.strip_prefix('|').and_then(|l| l.strip_suffix('|'));
    let fields = inside.filter(|_| has_border).unwrap_or(line).split('|');
    let symbols = fields.flat_map(|field| {
        let words = field.split(|c: char| c == ',' || c.is_whitespace());
        let blank = field.trim().is_empty().then_some("");
        words.flat_map(|word| word.graphemes(true)).chain(blank)
    });
    one_side(symbols.map(Board::parse_cell))
}

impl fmt::Display for Board {
    /// A grid with `.` for empty, padded so that columns line up beside wide emoji.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths = self.pieces().map(|(_, piece)| piece.symbol().width());
        let width = widths.max().unwrap_or(1);
        for cell @ Cell { row, col } in self.size().cells() {
            if col == 0 && row > 0 {
                f.write_str("\n")?;
            }
            let piece = self.get_piece(cell);
            let symbol = piece.as_ref().map_or(".", Piece::symbol);
            f.write_str(symbol)?;
            if col + 1 < self.size().cols() {
                write!(f, "{:1$}", "", width - symbol.width() + 1)?;
            }
        }
        Ok(())
    }
}
