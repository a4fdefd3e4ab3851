//! Reading one pair of numbers in each lane.
//!
//! A pair ends at a known offset of its window but can begin at several, so it is read backwards:
//!
//! ```text
//! offset    0 1 2 3 4 5 6 7 8 9
//! lane 0    v = - 5 , 8 1 ¶ p =       y = 81 takes 2 bytes, so the comma is at 4 and x = -5
//! lane 1    v = 9 , - 3 3 ¶ p =       y = -33 takes 3 bytes, so the comma is at 3 and x = 9
//! lane 2    _ v = 1 2 , 7 ¶ p =       y = 7 takes 1 byte, so the comma is at 5 and x = 12
//! ```
//!
//! Each column of that table is one vector. Where plain code would move a cursor back by the length
//! of `y`, each lane selects its next bytes from one of three neighbouring vectors.
//!
//! A number is the longest of these forms that ends at the cursor, where `d` is a digit: `d`, `dd`,
//! `10d`, and in a velocity also `-d` and `-dd`. That is -99 to 109, which fits a signed byte. What
//! comes before `x` is not looked at here: the caller checks that the lengths add up.

use fearless_simd::prelude::*;

use super::windows::{LINK, WINDOW};

/// Which of a line's two pairs is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Field {
    Place,
    Velocity,
}

impl Field {
    /// The bytes that must follow the pair.
    const fn link(self) -> [u8; 3] {
        match self {
            Self::Place => *b" v=",
            Self::Velocity => *b"\np=",
        }
    }
}

/// A pair for each lane. Negative numbers are in two's complement.
pub(super) struct Pairs<S: Simd> {
    pub(super) x: S::u8s,
    pub(super) y: S::u8s,
    /// The bytes of the pair and its link.
    pub(super) length: S::u8s,
    pub(super) is_valid: S::mask8s,
}

impl<S: Simd> Pairs<S> {
    /// Reads windows that are transposed: `bytes[offset]` has that byte of each lane's window.
    #[inline(always)]
    pub(super) fn read(bytes: [S::u8s; WINDOW], field: Field) -> Self {
        let y = Numbers::<S>::read([bytes[LINK - 3], bytes[LINK - 2], bytes[LINK - 1]], field);
        let mut before_y = [bytes[0]; 4];
        for (offset, byte) in before_y.iter_mut().enumerate() {
            let if_shorter = y.has_two_bytes.select(bytes[offset + 1], bytes[offset + 2]);
            *byte = y.has_three_bytes.select(bytes[offset], if_shorter);
        }
        let [x @ .., comma] = before_y;
        let x = Numbers::<S>::read(x, field);

        let mut is_valid = x.is_valid & y.is_valid & comma.simd_eq(b',');
        for (found, expected) in bytes[LINK..].iter().zip(field.link()) {
            is_valid &= found.simd_eq(expected);
        }
        let length = x.length() + y.length() + (",".len() + field.link().len()) as u8;
        Self { x: x.value, y: y.value, length, is_valid }
    }
}

/// A number for each lane.
struct Numbers<S: Simd> {
    value: S::u8s,
    /// Two or more, that is.
    has_two_bytes: S::mask8s,
    has_three_bytes: S::mask8s,
    is_valid: S::mask8s,
}

impl<S: Simd> Numbers<S> {
    /// Reads the numbers that end with the last of three bytes.
    #[inline(always)]
    fn read([first, second, last]: [S::u8s; 3], field: Field) -> Self {
        let (tens, units) = (second - b'0', last - b'0');
        let has_tens = tens.simd_le(9);
        let has_hundred = first.simd_eq(b'1') & second.simd_eq(b'0');
        let takes_sign = S::mask8s::splat(last.token(), field == Field::Velocity);
        let is_minus_d = takes_sign & second.simd_eq(b'-');
        let is_minus_dd = takes_sign & first.simd_eq(b'-') & has_tens;

        // x86 multiplies no bytes, only lanes of two. No product is past 100, so none carries over.
        let tens = (tens & all_ones::<S>(has_tens)) | (all_ones::<S>(has_hundred) & 10);
        let size = (tens.bitcast::<S::u16s>() * 10).bitcast::<S::u8s>() + units;
        let sign = all_ones::<S>(is_minus_d | is_minus_dd);
        Self {
            value: (size ^ sign) - sign,
            has_two_bytes: has_tens | is_minus_d,
            has_three_bytes: has_hundred | is_minus_dd,
            is_valid: units.simd_le(9),
        }
    }

    #[inline(always)]
    fn length(&self) -> S::u8s {
        let one = S::u8s::splat(self.value.token(), 1);
        one - all_ones::<S>(self.has_two_bytes) - all_ones::<S>(self.has_three_bytes)
    }
}

/// A byte of all ones, which is -1, in the lanes of `mask`, and 0 in the others.
#[inline(always)]
fn all_ones<S: Simd>(mask: S::mask8s) -> S::u8s {
    mask.to_vector().bitcast()
}

#[cfg(test)]
mod tests {
    use std::array;

    use fearless_simd::dispatch;

    use super::*;
    use crate::Level;

    /// The two numbers and the length, if the window that ends with `text` is valid.
    fn read<S: Simd>(simd: S, text: &str, field: Field) -> Option<(i8, i8, usize)> {
        let window = format!("{text:=>10}======").into_bytes();
        let pairs = Pairs::<S>::read(array::from_fn(|i| S::u8s::splat(simd, window[i])), field);
        let found = (pairs.x[0] as i8, pairs.y[0] as i8, pairs.length[0].into());
        pairs.is_valid.all_true().then_some(found)
    }

    #[test]
    fn every_pair_is_read_back() {
        for level in Level::available() {
            let read = |text: &str, field| dispatch!(level.proof, simd => read(simd, text, field));
            for (field, least, link) in [(Field::Place, 0, " v="), (Field::Velocity, -99, "\np=")] {
                for (x, y) in (least..=109).flat_map(|x| (least..=109).map(move |y| (x, y))) {
                    let text = format!("{x},{y}{link}");
                    assert_eq!(read(&text, field), Some((x, y, text.len())));
                }
                for pair in ["1,110", "1,", ",1", "1.2", "1,--2", "1,2-", "1,:"] {
                    assert_eq!(read(&format!("{pair}{link}"), field), None, "{pair}");
                }
                assert_eq!(read("1,2 p=", field), None);
            }
        }
    }
}
