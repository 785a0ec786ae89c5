//! What a player puts on the board.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::{Cell, Error, Result};

/// What stands for an empty cell in a board's text.
pub(crate) const EMPTY_MARKS: [char; 3] = ['.', '-', '_'];
/// What stands between the cells and rows of a board's text.
const SEPARATORS: [char; 3] = [',', '|', '/'];
/// The lines of a drawn grid, which read as `|`, `-` and `+` do.
pub(crate) const BOX_LINES: [char; 11] = ['│', '─', '┼', '┌', '┬', '┐', '├', '┤', '└', '┴', '┘'];
/// Letters and signs that draw nothing, and the two characters that XML cannot hold.
const BLANKS: [char; 4] = ['\u{115f}', '\u{2800}', '\u{fffe}', '\u{ffff}'];
/// The longest standard emoji takes 35 bytes.
const MAX_BYTES: usize = 40;

/// One visible symbol. Its bytes are held inline, so a piece is as cheap to copy as a number.
///
/// ```
/// use noughts::Piece;
///
/// assert_eq!(Piece::new("x")?, Piece::X);
/// assert_eq!(Piece::new("🐈")?.symbol(), "🐈");
/// assert!(Piece::new("XO").is_err());
/// # Ok::<(), noughts::Error>(())
/// ```
#[derive(Clone, Copy, Eq)]
pub struct Piece([u8; MAX_BYTES]);

impl Piece {
    /// The first player's default piece.
    pub const X: Self = Self::ascii(b'X');
    /// The second player's default piece.
    pub const O: Self = Self::ascii(b'O');
    /// The third player's default piece, `*`.
    pub const STAR: Self = Self::ascii(b'*');
    /// The fourth player's default piece, `#`.
    pub const HASH: Self = Self::ascii(b'#');

    /// The piece drawn as `symbol`; `x` and `o` mean `X` and `O`.
    pub fn new(symbol: &str) -> Result<Self> {
        match symbol {
            "x" | "X" => Ok(Self::X),
            "o" | "O" => Ok(Self::O),
            _ if symbol.starts_with(EMPTY_MARKS) || symbol.starts_with(SEPARATORS) => {
                Err(refuse(symbol, "board text uses . - _ , | and / itself"))
            }
            _ if symbol.starts_with(BOX_LINES) => {
                Err(refuse(symbol, "it is a line of a drawn grid"))
            }
            _ if !is_one_visible_symbol(symbol) => Err(refuse(
                symbol,
                "a piece is one visible symbol, such as X, # or an emoji",
            )),
            _ => {
                let mut bytes = [0; MAX_BYTES];
                bytes[..symbol.len()].copy_from_slice(symbol.as_bytes());
                Ok(Self(bytes))
            }
        }
    }

    pub(crate) const fn ascii(symbol: u8) -> Self {
        let mut bytes = [0; MAX_BYTES];
        bytes[0] = symbol;
        Self(bytes)
    }

    /// How the piece is drawn.
    pub fn symbol(&self) -> &str {
        let len = self.0.iter().position(|&b| b == 0).unwrap_or(MAX_BYTES);
        str::from_utf8(&self.0[..len]).expect("the bytes came from a str")
    }
}

fn is_one_visible_symbol(symbol: &str) -> bool {
    symbol.len() <= MAX_BYTES
        && symbol.width() > 0
        && !symbol.contains(|c: char| c.is_control() || c.is_whitespace() || BLANKS.contains(&c))
        // A lone accent or skin tone would merge with its neighbour in a board's text.
        && format!(" {symbol} ").graphemes(true).eq([" ", symbol, " "])
}

fn refuse(symbol: &str, why: &str) -> Error {
    let start: String = symbol.chars().take(20).collect();
    Error::Invalid(format!("{start:?} cannot be a piece: {why}"))
}

impl PartialEq for Piece {
    /// In two halves, which compile to a few instructions where the whole would call `memcmp`.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0[..16] == other.0[..16] && self.0[16..] == other.0[16..]
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl fmt::Debug for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Piece({:?})", self.symbol())
    }
}

/// A piece put on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where it was put.
    pub cell: Cell,
    /// What was put there.
    pub piece: Piece,
}
