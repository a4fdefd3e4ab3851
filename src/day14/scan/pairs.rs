//! Reading one pair of numbers in each lane.
//!
//! A place begins at a known offset of its window, so it is read forwards. A velocity ends at a
//! known offset of its window but can begin at several, so it is read backwards:
//!
//! ```text
//! offset    8  9 10 11 12 13 14 15
//! lane 0    v  =  -  5  ,  8  1  ¶     y = 81 takes 2 bytes, so the comma is at 12 and x = -5
//! lane 1    v  =  9  ,  -  3  3  ¶     y = -33 takes 3 bytes, so the comma is at 11 and x = 9
//! lane 2    _  v  =  1  2  ,  7  ¶     y = 7 takes 1 byte, so the comma is at 13 and x = 12
//! ```
//!
//! Each column of that table is one vector. Where plain code would move a cursor by the length of a
//! number, each lane selects its next bytes from one of three neighbouring vectors. A velocity
//! needs only the second half of its window, which spares a third of the work of transposing it.
//!
//! A number is the longest of these forms at the cursor, where `d` is a digit: `d`, `dd`, `10d`,
//! and in a velocity also `-d` and `-dd`. That is -99 to 109, which fits a signed byte. What comes
//! before a velocity is not looked at here: the caller checks that the lengths add up.

use fearless_simd::prelude::*;

use super::windows::WINDOW;

/// The labels before and after a place.
const PLACE_LABEL: [u8; 2] = *b"p=";
const VELOCITY_LABEL: [u8; 3] = *b" v=";
/// The bits that hold the value of a digit.
const DIGIT_BITS: u8 = 0x0F;

/// A pair for each lane. Negative numbers are in two's complement.
pub(super) struct Pairs<S: Simd> {
    pub(super) x: S::u8s,
    pub(super) y: S::u8s,
    /// The bytes of the pair and its labels.
    pub(super) length: S::u8s,
    pub(super) is_valid: S::mask8s,
}

/// The readers take transposed windows: `bytes[offset]` has that byte of each lane's window.
impl<S: Simd> Pairs<S> {
    #[inline(always)]
    pub(super) fn places(bytes: [S::u8s; WINDOW]) -> Self {
        let (label, pair) = bytes.split_at(PLACE_LABEL.len());
        let x = Numbers::<S>::unsigned_from([pair[0], pair[1], pair[2]]);
        let [comma, rest @ ..] = x.after::<{ ",102 v=".len() }>(pair);
        let y = Numbers::<S>::unsigned_from([rest[0], rest[1], rest[2]]);
        let mut places = Self::new(&x, comma, &y);
        places.expect(label, &PLACE_LABEL);
        places.expect(&y.after::<{ VELOCITY_LABEL.len() }>(&rest), &VELOCITY_LABEL);
        places
    }

    /// The newline needs no check, since it is what the window was found by.
    #[inline(always)]
    pub(super) fn velocities(bytes: [S::u8s; WINDOW]) -> Self {
        let [pair @ .., _newline] = bytes;
        let [.., first, second, last] = pair;
        let y = Numbers::<S>::signed_up_to([first, second, last]);
        let [rest @ .., comma] = y.before::<{ "-99,".len() }>(&pair);
        let mut velocities = Self::new(&Numbers::signed_up_to(rest), comma, &y);
        velocities.length += "\n".len() as u8;
        velocities
    }

    #[inline(always)]
    fn new(x: &Numbers<S>, comma: S::u8s, y: &Numbers<S>) -> Self {
        let is_valid = x.is_valid & y.is_valid;
        let mut pairs = Self { x: x.value, y: y.value, length: x.length() + y.length(), is_valid };
        pairs.expect(&[comma], b",");
        pairs
    }

    /// Checks the bytes that stand where `text` belongs, and adds them to the length.
    #[inline(always)]
    fn expect(&mut self, found: &[S::u8s], text: &[u8]) {
        for (found, &expected) in found.iter().zip(text) {
            self.is_valid &= found.simd_eq(expected);
        }
        self.length += text.len() as u8;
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
                let text = format!("p={x},{y} v=");
                assert_eq!(read(&text), Some((x, y, text.len())));
            }
            for pair in FAULTY.into_iter().chain(["-1,2", "1,-2", "110,1", "0:1,1", "1000,1"]) {
                assert_eq!(read(&format!("p={pair} v=")), None, "{pair}");
            }
            for text in ["v=1,2 v=", "p-1,2 v=", "p=1,2,v=", "p=1,2 p=", "p=1,2 v-"] {
                assert_eq!(read(text), None, "{text}");
            }
        });
    }

    #[test]
    fn every_velocity_is_read_back() {
        at_every_level!(simd => {
            let read = |text: &str| read(simd, Pairs::velocities, format!("{text:=>WINDOW$}"));
            for (x, y) in all_pairs(-99) {
                let text = format!("{x},{y}\n");
                assert_eq!(read(&text), Some((x, y, text.len())));
            }
            for pair in FAULTY {
                assert_eq!(read(&format!("{pair}\n")), None, "{pair}");
            }
        });
    }
}
