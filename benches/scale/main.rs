//! The tuned variants far past puzzle size, text in and answer out.
//!
//! Before a job is timed, its answer is verified against the fastest other variant that takes it.
//! Where none does, the SIMD levels must at least agree with each other.

mod day09;
mod day14;
mod day18;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use aoc_lab::registry::Question::PictureSecond;
use aoc_lab::registry::{Input, Question, VARIANTS, Variant};
use aoc_lab::{Day, Level, Part, Recipe};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};

/// A typical input of `count` moves, robots or tiles, with any other `change`.
fn sample(day: Day, count: u32, change: impl Fn(&mut Recipe)) -> String {
    let mut recipe = Recipe::new(day, 1);
    recipe.count = Some(count);
    change(&mut recipe);
    recipe.generate().unwrap()
}

fn job(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    day: Day,
    question: Question,
    text: impl Fn() -> String,
) {
    let level = Level::current().unwrap();
    let part = if question == PictureSecond { Part::Two } else { Part::One };
    let (tuned, others): (Vec<&Variant>, Vec<_>) =
        VARIANTS.iter().filter(|v| v.solves(day, part)).partition(|v| v.is_tuned());
    let parse = |text: &str| Input::parse(day, text, None, level).unwrap();

    let text = LazyCell::new(|| {
        let text = text();
        let input = parse(&text);
        let mut expected =
            others.iter().rev().find_map(|other| other.run(&input, question, level).ok());
        for level in Level::available() {
            let answer = tuned[0].run(&input, question, level).unwrap();
            assert_eq!(answer, *expected.get_or_insert(answer), "{name} at {level}");
        }
        text
    });
    group.bench_function(format!("day{}/{name}", day.number()), |bencher| {
        let text: &str = &text;
        bencher.iter(|| tuned[0].run(&parse(black_box(text)), black_box(question), level));
    });
}

fn scale(criterion: &mut Criterion) {
    let group = &mut criterion.benchmark_group("scale");
    group.sampling_mode(SamplingMode::Flat);
    day09::jobs(group);
    day14::jobs(group);
    day18::jobs(group);
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = scale
}
criterion_main!(benches);
