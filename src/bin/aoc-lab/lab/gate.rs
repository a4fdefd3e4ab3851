//! `--fail-if-slower`: holding each side's fastest variant to the other's, whatever their names.
//!
//! Which variant is the fastest may itself be unsettled. So the code is proved slower only if *all*
//! of its variants lose to one of the other side, and proved within the limit only if one of its
//! variants keeps up with all of those.

use super::order::{DIFFERENCE, WIDEST_TIE};
use super::rounds::Rounds;
use super::{Entrant, Side};

/// How a part stands to the slowdown that is allowed.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Gate {
    Passed,
    Failed,
    Unsettled,
}

impl Rounds {
    /// The verdict, if both sides have a right variant, and the pairs that more rounds could
    /// settle.
    pub(super) fn gate(
        &self,
        percent: f64,
        variants: &[Entrant],
    ) -> Option<(Gate, Vec<[usize; 2]>)> {
        let of = |side| {
            let all = 0..self.series.len();
            Vec::from_iter(all.filter(|&place| variants[self.series[place].variant].side == side))
        };
        let (news, olds, bound) = (of(Side::Current), of(Side::Other), 1.0 + percent / 100.0);
        let loses = |new, old| self.pair(new, old).is_above(bound.max(DIFFERENCE));
        let keeps_up = |new, old| self.pair(old, new).is_above(1.0 / bound.max(WIDEST_TIE));

        if news.is_empty() || olds.is_empty() {
            None
        } else if olds.iter().any(|&old| news.iter().all(|&new| loses(new, old))) {
            Some((Gate::Failed, Vec::new()))
        } else if news.iter().any(|&new| olds.iter().all(|&old| keeps_up(new, old))) {
            Some((Gate::Passed, Vec::new()))
        } else {
            let pairs = news.iter().flat_map(|&new| olds.iter().map(move |&old| [new, old]));
            let open = pairs.filter(|&[new, old]| !loses(new, old) && !keeps_up(new, old));
            Some((Gate::Unsettled, open.collect()))
        }
    }
}
