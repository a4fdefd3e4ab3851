//! How aoc-runner names what it generates. `build.rs` uses this file too.

/// The path of the function that aoc-runner makes for `#[aoc(dayN, partN, name)]` in `library`.
pub fn path(library: &str, day: u8, part: u8, name: Option<&str>) -> String {
    let capitals = name.unwrap_or_default().to_uppercase();
    let suffix = name.map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
    let implementation = format!("{library}::Factory as {library}::Day{day}Part{part}{capitals}");
    format!("<{implementation}>::day{day}_part{part}{suffix}")
}
