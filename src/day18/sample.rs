//! Seeded inputs.

use crate::Limit;
use crate::random::Random;

pub(crate) const LIMIT: Limit = Limit::new(10_000_000, "tiles a row");

#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Typical,
    Narrow,
    WordEdge,
    Wide,
    AllSafe,
    AllTraps,
    OneTrap,
}

pub(crate) const SHAPES: &[(&str, Shape)] = &[
    ("typical", Shape::Typical),
    ("narrow", Shape::Narrow),
    ("word-edge", Shape::WordEdge),
    ("wide", Shape::Wide),
    ("all-safe", Shape::AllSafe),
    ("all-traps", Shape::AllTraps),
    ("one-trap", Shape::OneTrap),
];

const REAL_WIDTH: u32 = 100;

pub(crate) fn generate(random: &mut Random, shape: Shape, width: Option<u32>) -> String {
    let width = width.unwrap_or_else(|| match shape {
        Shape::Typical => REAL_WIDTH,
        Shape::Narrow => random.within(1..=8),
        Shape::WordEdge => random.pick(&[63, 64, 65, 127, 128, 129]),
        Shape::Wide => random.within(130..=600),
        Shape::AllSafe | Shape::AllTraps | Shape::OneTrap => random.within(1..=128),
    });
    let lone_trap = random.within(0..=width - 1);
    let tiles = (0..width).map(|column| match shape {
        Shape::AllTraps => '^',
        Shape::OneTrap if column == lone_trap => '^',
        Shape::AllSafe | Shape::OneTrap => '.',
        _ => random.pick(&['.', '^']),
    });
    tiles.chain(['\n']).collect()
}
