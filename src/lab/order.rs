//! Telling from noisy times whether one variant is slower than another.
//!
//! Both ran in the same rounds, moments apart, so whatever slowed the machine for a while slowed
//! both. Each round thus gives a ratio, and the median ratio is the estimate. The
//! [sign test](https://en.wikipedia.org/wiki/Sign_test) gives an interval for that median which
//! assumes nothing about the noise. The interval must then *prove* either a difference or a tie.
//! Noise only widens it, so a busy machine can lead to neither by mistake: it leads to no verdict.

/// The least ratio that counts as a difference. Moving the same code in memory changes this much.
const DIFFERENCE: f64 = 1.025;
/// For a tie, the whole interval must lie within this ratio of 1.
const WIDEST_TIE: f64 = 1.04;
/// For a difference, the whole interval must lie above this ratio.
const NARROWEST_GAP: f64 = 1.01;
/// With fewer rounds than this, no tie is called.
pub(super) const ROUNDS_FOR_A_TIE: usize = 7;
/// The interval reaches this many standard deviations each way, which is about 99% sure.
const DEVIATIONS: f64 = 2.5;
/// Interference only adds time, so best times this far apart are a difference whatever the rest.
pub(super) const FAR_APART: f64 = 1.5;
/// The rounds that it takes to trust the best times.
const ROUNDS_FOR_THE_BEST: usize = 3;
/// The rounds that it takes to trust a ratio within rounds more than the variants' own figures.
const ROUNDS_FOR_A_RATIO: usize = 5;

/// A variant's time in each round in which it ran.
pub(super) type Times = [Option<f64>];

/// How a variant compares with another.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Order {
    Faster,
    Same,
    Slower,
    /// The times are too noisy, or too few, to tell.
    Unsettled,
}

impl Order {
    /// How `this` compares with `that`.
    pub(super) fn of(this: &Times, that: &Times) -> Self {
        if is_slower(this, that) {
            Self::Slower
        } else if is_slower(that, this) {
            Self::Faster
        } else if is_tied(&ratios(this, that)) {
            Self::Same
        } else {
            Self::Unsettled
        }
    }
}

/// The time of `this` as a multiple of `that`, unless they share too few rounds to say.
pub(super) fn ratio(this: &Times, that: &Times) -> Option<f64> {
    let ratios = ratios(this, that);
    (ratios.len() >= ROUNDS_FOR_A_RATIO).then(|| median(&ratios))
}

/// The ratio of `this` to `that` in each round that has both, from the least.
fn ratios(this: &Times, that: &Times) -> Vec<f64> {
    let pairs = this.iter().zip(that).filter_map(|(this, that)| this.zip(*that));
    let mut ratios: Vec<f64> = pairs.map(|(this, that)| this / that).collect();
    ratios.sort_by(f64::total_cmp);
    ratios
}

/// The median of some sorted ratios, which must be one or more.
fn median(ratios: &[f64]) -> f64 {
    (ratios[(ratios.len() - 1) / 2] * ratios[ratios.len() / 2]).sqrt()
}

/// The bounds between which the true median lies. Each ratio is below it as often as a coin shows
/// heads, so of `n` ratios `n / 2` are, with a standard deviation of `sqrt(n) / 2`.
fn interval(ratios: &[f64]) -> (f64, f64) {
    let count = ratios.len() as f64;
    let outside = ((count - DEVIATIONS * count.sqrt()) / 2.0).max(0.0) as usize;
    (ratios[outside], ratios[ratios.len() - 1 - outside])
}

fn is_slower(this: &Times, that: &Times) -> bool {
    let ratios = ratios(this, that);
    if ratios.is_empty() {
        return false;
    }
    let best = |times: &Times| times.iter().flatten().copied().fold(f64::INFINITY, f64::min);
    let is_far = ratios.len() >= ROUNDS_FOR_THE_BEST
        && best(this) > FAR_APART * best(that)
        && median(&ratios) > FAR_APART;
    // A few rounds can all lean one way by chance, so they must show more: twice the time in one
    // round, 12% more in three and 2% more in ten.
    let gap = NARROWEST_GAP + (ratios.len() as f64).powi(-2);
    is_far || (interval(&ratios).0 > gap && median(&ratios) > DIFFERENCE)
}

fn is_tied(ratios: &[f64]) -> bool {
    let is_within = |ratio: f64, most: f64| (1.0 / most..=most).contains(&ratio);
    ratios.len() >= ROUNDS_FOR_A_TIE && {
        let (low, high) = interval(ratios);
        is_within(low, WIDEST_TIE)
            && is_within(high, WIDEST_TIE)
            && is_within(median(ratios), DIFFERENCE)
    }
}
