//! Bit sets with one bit for each tile, which are read a word at a time.

use super::Direction;

/// Spare bits at both ends, so that a window may extend past either end.
const MARGIN: usize = 128;

/// A row of bits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    bytes: Vec<u8>,
}

impl Bits {
    /// How many bits of a [`window`](Self::window) are always valid.
    pub const WINDOW: usize = 57;

    pub fn new(length: usize) -> Self {
        let bytes = vec![0; (length + 2 * MARGIN).div_ceil(8)];
        Self { bytes }
    }

    /// Whether this is the default value, which has room for nothing.
    pub fn is_unallocated(&self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let byte = &mut self.bytes[(index + MARGIN) / 8];
        *byte = *byte & !(1 << (index % 8)) | u8::from(value) << (index % 8);
    }

    /// Replaces `length` bits, at most a [window](Self::WINDOW), with `run`. The higher bits of `run` must be
    /// zero.
    #[inline]
    pub fn set_run(&mut self, first: usize, length: usize, run: u64) {
        let (byte, shift) = ((first + MARGIN) / 8, first % 8);
        let word = self.word_at(byte) & !(((1 << length) - 1) << shift) | run << shift;
        self.bytes[byte..byte + 8].copy_from_slice(&word.to_le_bytes());
    }

    /// The bits from `first` on, lowest first. `first` may have wrapped to just below zero.
    #[inline]
    pub fn window(&self, first: usize) -> u64 {
        self.word_at(first.wrapping_add(MARGIN) / 8) >> (first % 8)
    }

    #[inline]
    fn word_at(&self, byte: usize) -> u64 {
        let bytes = self.bytes[byte..byte + 8].try_into();
        u64::from_le_bytes(bytes.expect("the slice has eight bytes"))
    }
}

/// One bit for each tile, stored both by rows and by columns, so that a scan in any straight direction reads
/// consecutive bits.
#[derive(Clone, Debug, Default)]
pub(super) struct BitGrid {
    pub rows: Bits,
    pub columns: Bits,
}

impl BitGrid {
    pub fn new(length: usize) -> Self {
        let (rows, columns) = (Bits::new(length), Bits::new(length));
        Self { rows, columns }
    }

    /// The rows or the columns, whichever run in a straight direction.
    #[inline]
    pub fn along_mut(&mut self, heading: Direction) -> &mut Bits {
        if heading.offset().y == 0 {
            &mut self.rows
        } else {
            &mut self.columns
        }
    }
}

/// The indices of the set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
