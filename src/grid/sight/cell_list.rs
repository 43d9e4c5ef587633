//! Turns rows of bits into a list of cells, a byte at a time, since a branch for each bit would be mispredicted.

use crate::grid::Cell;

/// For each byte, the offsets along a row of its set bits, and their number.
static OFFSETS: ([[Cell; 8]; 256], [u8; 256]) = {
    let (mut offsets, mut counts, mut pair) = ([[Cell::ZERO; 8]; 256], [0; 256], 0);
    while pair < 256 * 8 {
        let (byte, bit) = (pair / 8, pair % 8);
        if byte >> bit & 1 != 0 {
            offsets[byte][counts[byte] as usize] = Cell::new(bit as i32, 0);
            counts[byte] += 1;
        }
        pair += 1;
    }
    (offsets, counts)
};

/// A list that always has room to write past its end.
#[derive(Clone, Debug, Default)]
pub(super) struct CellList {
    room: Vec<Cell>,
    length: usize,
}

impl CellList {
    pub fn clear(&mut self) {
        self.length = 0;
    }

    pub fn cells(&self) -> &[Cell] {
        &self.room[..self.length]
    }

    /// Adds the cells of a word's set bits, given the cell of its lowest bit.
    #[inline]
    pub fn add(&mut self, mut first: Cell, mut word: u64) {
        if word == 0 {
            return;
        }
        if self.room.len() < self.length + 64 {
            self.room.resize(self.length + 64, Cell::ZERO);
        }
        first.x += word.trailing_zeros() as i32;
        word >>= word.trailing_zeros();
        let mut length = self.length;
        while word != 0 {
            let byte = usize::from(word as u8);
            self.room[length..length + 8].copy_from_slice(&OFFSETS.0[byte].map(|offset| first + offset));
            length += usize::from(OFFSETS.1[byte]);
            (first.x, word) = (first.x + 8, word >> 8);
        }
        self.length = length;
    }
}

/// Transposes a square of eight by eight bits, by swapping ever larger blocks across its diagonal.
#[inline]
pub(super) fn transposed(lines: [u8; 8]) -> [u8; 8] {
    const SWAPS: [(u64, u32); 3] = [
        (0x00aa_00aa_00aa_00aa, 7),
        (0x0000_cccc_0000_cccc, 14),
        (0x0000_0000_f0f0_f0f0, 28),
    ];
    let mut square = u64::from_le_bytes(lines);
    for (blocks, distance) in SWAPS {
        let differences = (square ^ square >> distance) & blocks;
        square ^= differences | differences << distance;
    }
    square.to_le_bytes()
}
