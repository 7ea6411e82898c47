//! The short cut through RLE: eight bytes of nothing but `b`, `o`, single digits and line ends, as a soup is made of.

use std::sync::LazyLock;

const BYTES: usize = 8;

/// An entry of the table has its run's length in the low byte, this mark in the next, and its cells in the high half.
const PLAIN: u32 = 1 << 8;

/// What a byte adds, by itself and the byte before it. The entries of all other pairs are zero, and never touched.
pub(super) struct PlainRuns(Box<[u32; 1 << 16]>);

pub(super) static PLAIN_RUNS: LazyLock<PlainRuns> = LazyLock::new(PlainRuns::new);

impl PlainRuns {
    fn new() -> PlainRuns {
        let mut table: Box<[u32; 1 << 16]> = vec![0; 1 << 16].try_into().expect("the lengths agree");
        for before in *b"bo\r\n123456789" {
            let length = if before.is_ascii_digit() { u32::from(before - b'0') } else { 1 };
            table[pair(before, b'b')] = PLAIN | length;
            table[pair(before, b'o')] = PLAIN | length | ((1 << length) - 1) << 16;
            if !before.is_ascii_digit() {
                for &byte in b"\r\n123456789" {
                    table[pair(before, byte)] = PLAIN;
                }
            }
        }
        PlainRuns(table)
    }

    /// Takes the start of the text if it is plain and has at most 32 cells: those cells, how many they are, and the
    /// bytes taken. No count may come before the text.
    #[inline(always)]
    pub(super) fn take(&self, text: &[u8]) -> Option<(u64, u64, usize)> {
        let bytes: &[u8; BYTES] = text.first_chunk()?;
        let mut sum = self.0[pair(b'b', bytes[0])];
        let mut cells = u64::from(sum >> 16);
        for &[before, byte] in bytes.array_windows() {
            let entry = self.0[pair(before, byte)];
            cells |= u64::from(entry >> 16).wrapping_shl(sum);
            sum += entry;
        }
        let length = (sum as u16).wrapping_sub(BYTES as u16 * PLAIN as u16);
        (length <= 32).then(|| (cells, length.into(), BYTES - usize::from(bytes[BYTES - 1].is_ascii_digit())))
    }
}

fn pair(before: u8, byte: u8) -> usize {
    u16::from_le_bytes([before, byte]).into()
}
