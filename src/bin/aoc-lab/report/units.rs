//! Times, sizes and ratios, to a few digits or as a bar.

use crate::lab::Row;
use crate::text::grouped;

fn significant(number: f64) -> String {
    let decimals = [9.995, 99.95].iter().filter(|&&bound| number < bound).count();
    format!("{number:.decimals$}")
}

/// A time as a number and the unit that suits it.
pub(super) fn in_unit(nanoseconds: f64) -> (f64, &'static str) {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| nanoseconds >= 0.9995 * size).unwrap_or((1.0, "ns"));
    (nanoseconds / size, unit)
}

pub(super) fn duration(nanoseconds: f64) -> String {
    let (number, unit) = in_unit(nanoseconds);
    format!("{} {unit}", significant(number))
}

pub(super) fn multiple(ratio: f64) -> String {
    format!("{}×", if ratio < 999.5 { significant(ratio) } else { grouped(ratio.round() as u128) })
}

/// The spread of a row, as a share of its time. A single round has no spread, and then the lab
/// cannot tell how much the time varies.
pub(super) fn spread(row: &Row) -> String {
    match 100.0 * row.spread / row.total() {
        percent if percent >= 1.0 => format!("{percent:.0}%"),
        percent if percent > 0.0 => "<1%".to_owned(),
        _ => "?".to_owned(),
    }
}

/// Such as `512 B` or `5.0 MB`.
pub(super) fn size(bytes: u64) -> String {
    let units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.into_iter().find(|(size, _)| bytes as f64 >= 0.9995 * size) {
        Some((size, unit)) if bytes as f64 >= 9.95 * size => {
            format!("{:.0} {unit}", bytes as f64 / size)
        }
        Some((size, unit)) => format!("{:.1} {unit}", bytes as f64 / size),
        None => format!("{bytes} B"),
    }
}

/// Nanoseconds for JSON.
pub(super) fn rounded(nanoseconds: f64) -> f64 {
    (nanoseconds * 100.0).round() / 100.0
}

/// A bar of this length, to an eighth of a block.
pub(super) fn blocks(length: f64) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (8.0 * length).round() as usize;
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
