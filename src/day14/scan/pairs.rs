//! Reading one pair of numbers in each lane.
//!
//! A place begins at the start of its window, so it is read forwards. A velocity ends at a known
//! offset of its window but can begin at several, so it is read backwards:
//!
//! ```text
//! offset    6 7 8 9 10 11 12 13 14 15
//! lane 0    v = - 5  ,  8  1  ¶  p  =     y = 81 takes 2 bytes, so the comma is at 10 and x = -5
//! lane 1    v = 9 ,  -  3  3  ¶  p  =     y = -33 takes 3 bytes, so the comma is at 9 and x = 9
//! lane 2    _ v = 1  2  ,  7  ¶  p  =     y = 7 takes 1 byte, so the comma is at 11 and x = 12
//! ```
//!
//! Each column of that table is one vector. Where plain code would move a cursor by the length of a
//! number, each lane selects its next bytes from one of three neighbouring vectors.
//!
//! A number is the longest of these forms at the cursor, where `d` is a digit: `d`, `dd`, `10d`,
//! and in a velocity also `-d` and `-dd`. That is -99 to 109, which fits a signed byte. What comes
//! before a velocity is not looked at here: the caller checks that the lengths add up.

use fearless_simd::prelude::*;

use super::windows::{NEWLINE, WINDOW};

/// The bytes that must follow a place, and a velocity.
const PLACE_LINK: [u8; 3] = *b" v=";
const VELOCITY_LINK: [u8; 3] = *b"\np=";
/// The bytes of a comma and a link.
const PUNCTUATION: u8 = 4;
/// The bits that hold the value of a digit.
const DIGIT_BITS: u8 = 0x0F;

/// A pair for each lane. Negative numbers are in two's complement.
pub(super) struct Pairs<S: Simd> {
    pub(super) x: S::u8s,
    pub(super) y: S::u8s,
    /// The bytes of the pair and its link.
    pub(super) length: S::u8s,
    pub(super) is_valid: S::mask8s,
}

/// The readers take transposed windows: `bytes[offset]` has that byte of each lane's window.
impl<S: Simd> Pairs<S> {
    #[inline(always)]
    pub(super) fn places(bytes: [S::u8s; WINDOW]) -> Self {
        let x = Numbers::<S>::unsigned_from([bytes[0], bytes[1], bytes[2]]);
        let [comma, rest @ ..] = x.after::<{ ",102 v=".len() }>(&bytes);
        let y = Numbers::<S>::unsigned_from([rest[0], rest[1], rest[2]]);
        Self::new(&x, comma, &y, &y.after::<{ PLACE_LINK.len() }>(&rest), PLACE_LINK)
    }

    #[inline(always)]
    pub(super) fn velocities(bytes: [S::u8s; WINDOW]) -> Self {
        let (pair, link) = bytes.split_at(NEWLINE);
        let y =
            Numbers::<S>::signed_up_to([pair[NEWLINE - 3], pair[NEWLINE - 2], pair[NEWLINE - 1]]);
        let [rest @ .., comma] = y.before::<{ "-99,".len() }>(pair);
        Self::new(&Numbers::signed_up_to(rest), comma, &y, link, VELOCITY_LINK)
    }

    /// Checks the bytes that stand where the comma and the link belong.
    #[inline(always)]
    fn new(
        x: &Numbers<S>,
        comma: S::u8s,
        y: &Numbers<S>,
        link: &[S::u8s],
        expected: [u8; 3],
    ) -> Self {
        let mut is_valid = x.is_valid & y.is_valid & comma.simd_eq(b',');
        for (found, expected) in link.iter().zip(expected) {
            is_valid &= found.simd_eq(expected);
        }
        Self { x: x.value, y: y.value, length: x.length() + y.length() + PUNCTUATION, is_valid }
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
    /// Reads the numbers that begin with the first of three bytes.
    #[inline(always)]
    fn unsigned_from([first, second, third]: [S::u8s; 3]) -> Self {
        let first = first - b'0';
        let second = second - b'0';
        let third = third - b'0';
        let has_two_bytes = second.simd_le(9);
        let two_digits = times_ten::<S>(first & DIGIT_BITS) + second;
        let has_three_bytes = has_two_bytes & two_digits.simd_eq(10) & third.simd_le(9);
        let value = has_three_bytes.select(third + 100, has_two_bytes.select(two_digits, first));
        Self { value, has_two_bytes, has_three_bytes, is_valid: first.simd_le(9) }
    }

    /// Reads the numbers that end with the last of three bytes.
    #[inline(always)]
    fn signed_up_to([first, second, last]: [S::u8s; 3]) -> Self {
        let tens = second - b'0';
        let units = last - b'0';
        let has_tens = tens.simd_le(9);
        let has_hundred = first.simd_eq(b'1') & second.simd_eq(b'0');
        let is_minus_d = second.simd_eq(b'-');
        let is_minus_dd = first.simd_eq(b'-') & has_tens;

        let tens = (tens & all_ones::<S>(has_tens)) | (all_ones::<S>(has_hundred) & 10);
        let size = times_ten::<S>(tens) + units;
        let sign = all_ones::<S>(is_minus_d | is_minus_dd);
        Self {
            value: (size ^ sign) - sign,
            has_two_bytes: has_tens | is_minus_d,
            has_three_bytes: has_hundred | is_minus_dd,
            is_valid: units.simd_le(9),
        }
    }

    /// The `N` bytes after the numbers, which begin `bytes`.
    #[inline(always)]
    fn after<const N: usize>(&self, bytes: &[S::u8s]) -> [S::u8s; N] {
        let mut after = [self.value; N];
        for (offset, byte) in after.iter_mut().enumerate() {
            *byte = self.by_length([bytes[offset + 1], bytes[offset + 2], bytes[offset + 3]]);
        }
        after
    }

    /// The `N` bytes before the numbers, which end `bytes`.
    #[inline(always)]
    fn before<const N: usize>(&self, bytes: &[S::u8s]) -> [S::u8s; N] {
        let mut before = [self.value; N];
        for (offset, byte) in (bytes.len() - N..).zip(&mut before) {
            *byte = self.by_length([bytes[offset - 1], bytes[offset - 2], bytes[offset - 3]]);
        }
        before
    }

    /// In each lane, the choice for a number of one, two or three bytes.
    #[inline(always)]
    fn by_length(&self, [one, two, three]: [S::u8s; 3]) -> S::u8s {
        self.has_three_bytes.select(three, self.has_two_bytes.select(two, one))
    }

    #[inline(always)]
    fn length(&self) -> S::u8s {
        let one = S::u8s::splat(self.value.token(), 1);
        one - all_ones::<S>(self.has_two_bytes) - all_ones::<S>(self.has_three_bytes)
    }
}

/// x86 multiplies no bytes, only lanes of two. The bytes are at most 25, so none carries over.
#[inline(always)]
fn times_ten<S: Simd>(bytes: S::u8s) -> S::u8s {
    (bytes.bitcast::<S::u16s>() * 10).bitcast()
}

/// A byte of all ones, which is -1, in the lanes of `mask`, and 0 in the others.
#[inline(always)]
fn all_ones<S: Simd>(mask: S::mask8s) -> S::u8s {
    mask.to_vector().bitcast()
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::simd::at_every_level;

    /// The two numbers and the length, if `window` is valid.
    fn read<S: Simd>(
        simd: S,
        reader: fn([S::u8s; WINDOW]) -> Pairs<S>,
        window: String,
    ) -> Option<(i8, i8, usize)> {
        let pairs = reader(array::from_fn(|i| S::u8s::splat(simd, window.as_bytes()[i])));
        let found = (pairs.x[0] as i8, pairs.y[0] as i8, pairs.length[0].into());
        pairs.is_valid.all_true().then_some(found)
    }

    fn all_pairs(least: i8) -> impl Iterator<Item = (i8, i8)> {
        (least..=109).flat_map(move |x| (least..=109).map(move |y| (x, y)))
    }

    const FAULTY: [&str; 8] = ["1,110", "1,", ",1", "1.2", "1,--2", "1,2-", "1,:", ":,1"];

    #[test]
    fn every_place_is_read_back() {
        at_every_level!(simd => {
            let read = |text: &str| read(simd, Pairs::places, format!("{text:1<WINDOW$}"));
            for (x, y) in all_pairs(0) {
                let text = format!("{x},{y} v=");
                assert_eq!(read(&text), Some((x, y, text.len())));
            }
            for pair in FAULTY.into_iter().chain(["-1,2", "1,-2", "110,1", "0:1,1", "1000,1"]) {
                assert_eq!(read(&format!("{pair} v=")), None, "{pair}");
            }
            assert!(["1,2,v=", "1,2 p=", "1,2 v-"].into_iter().all(|text| read(text).is_none()));
        });
    }

    #[test]
    fn every_velocity_is_read_back() {
        at_every_level!(simd => {
            let read = |text: &str| read(simd, Pairs::velocities, format!("{text:=>WINDOW$}"));
            for (x, y) in all_pairs(-99) {
                let text = format!("{x},{y}\np=");
                assert_eq!(read(&text), Some((x, y, text.len())));
            }
            for pair in FAULTY {
                assert_eq!(read(&format!("{pair}\np=")), None, "{pair}");
            }
            assert!(["1,2 p=", "1,2\nv=", "1,2\np-"].into_iter().all(|text| read(text).is_none()));
        });
    }
}
