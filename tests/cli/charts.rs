//! `compare --chart`.

use std::fs;

use svg::parser::Event;

use crate::Sandbox;

/// Runs `compare` on ropes of these lengths, and returns the chart's texts and the names of its
/// shapes.
fn chart(lengths: &[usize]) -> (Vec<String>, Vec<String>) {
    let with_rope = |all: Sandbox, moves: &usize| {
        all.with(&format!("a&b{moves}.txt"), "R 4\nU 3\n".repeat(*moves))
    };
    let sandbox = lengths.iter().fold(Sandbox::new(), with_rope);
    sandbox.run("compare . --part 1 --variant v1,v2 --chart times.svg").exits(0);
    let content = fs::read_to_string(sandbox.path().join("times.svg")).unwrap();
    let (mut texts, mut shapes) = (Vec::new(), Vec::new());
    for event in svg::read(&content).unwrap() {
        match event {
            Event::Text(text) => texts.push(text.to_owned()),
            Event::Tag(name, ..) => shapes.push(name.to_owned()),
            Event::Error(error) => panic!("{error}"),
            _ => {}
        }
    }
    (texts, shapes)
}

fn count(items: &[String], part: &str) -> usize {
    items.iter().filter(|item| item.contains(part)).count()
}

#[test]
fn a_ranking_is_a_bar_for_each_variant_with_its_name_as_text() {
    let (texts, shapes) = chart(&[10]);
    for words in [
        "Day 9 (2022): rope, part 1",
        "v1 (fold, hash set)",
        "v2 (bitmap)",
        "a&amp;b10.txt, 80 bytes",
    ] {
        assert_eq!(count(&texts, words), 1, "{words} in {texts:?}");
    }
    // One rectangle is the background.
    assert_eq!([count(&shapes, "rect"), count(&shapes, "polyline")], [3, 0]);
}

#[test]
fn three_sizes_add_a_line_for_each_variant() {
    let (texts, shapes) = chart(&[2, 20, 200]);
    assert_eq!([count(&texts, "Time against size"), count(&texts, "1 kB")], [1, 1], "{texts:?}");
    // Each line has three points, and one more in the legend.
    assert_eq!([count(&shapes, "polyline"), count(&shapes, "circle")], [2, 8]);
}

#[test]
fn a_chart_that_cannot_be_written_is_refused_before_any_timing() {
    let sandbox = Sandbox::new().with("rope.svg", "R 4");
    for (path, cause) in
        [("rope.svg", "it is the input"), ("a.png", ".svg"), ("no/a.svg", "cannot write")]
    {
        assert_eq!(
            sandbox.run(&format!("compare rope.svg --chart {path}")).exits(2).remarks(cause).out,
            ""
        );
    }
}
