//! Every `#[aoc]` function head to head: one group for each day and part, text in and answer out.
//!
//! For our puzzles an iteration goes through the same 16 generated inputs, and its time is that for
//! one of them. On one repeated input, the branch predictor would learn it and flatter branchy
//! code. Any other day is timed on its file in `input/`.

use std::fs;
use std::hint::black_box;
use std::time::{Duration, Instant};

use aoc_lab::registry::attributes::{ATTRIBUTES, ArcStr, Attribute, YEAR};
use aoc_lab::registry::{Input, Question, VARIANTS, Variant};
use aoc_lab::{Answer, Day, Level, Part, Recipe};
use criterion::{
    AxisScale, Bencher, Criterion, PlotConfiguration, SamplingMode, criterion_group, criterion_main,
};

const SEEDS: u64 = 16;

fn variants(criterion: &mut Criterion) {
    for of_day in ATTRIBUTES.chunk_by(|a, b| a.day == b.day) {
        let number = of_day[0].day;
        let puzzle = Day::ALL.iter().copied().find(|day| day.number() == number);
        let texts = inputs(number, puzzle);
        if texts.is_empty() {
            continue;
        }
        if let Some(day) = puzzle {
            criterion.bench_function(&format!("day{number}/parse"), |bencher| {
                time_each(bencher, &texts, |text| parse(day, text));
            });
        }
        for of_part in of_day.chunk_by(|a, b| a.part == b.part) {
            let name = format!("day{number}/part{}", of_part[0].part.number());
            let mut group = criterion.benchmark_group(name);
            group.sampling_mode(SamplingMode::Flat);
            group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
            for attribute in of_part {
                let mut is_verified = false;
                group.bench_function(attribute.name, |bencher| {
                    if let Some(day) = puzzle.filter(|_| !std::mem::replace(&mut is_verified, true))
                    {
                        verify(attribute, day, &texts);
                    }
                    time(bencher, attribute, puzzle, &texts);
                });
            }
        }
    }
}

fn inputs(number: u8, puzzle: Option<Day>) -> Vec<String> {
    if let Some(day) = puzzle {
        return (0..SEEDS).map(|seed| Recipe::realistic(day, seed).generate().unwrap()).collect();
    }
    let path = format!("input/{YEAR}/day{number}.txt");
    let text = fs::read_to_string(&path);
    text.inspect_err(|cause| eprintln!("passed over day {number}: {path}: {cause}"))
        .into_iter()
        .collect()
}

fn parse(day: Day, text: &str) -> Input {
    Input::parse(day, text, None, Level::current().unwrap()).unwrap()
}

fn solve(row: &Variant, day: Day, part: Part, text: &str) -> Answer {
    row.run(&parse(day, text), black_box(Question::of(day, part)), Level::current().unwrap())
        .unwrap()
}

/// Holds a function to the naive variant, since the time of a wrong answer means nothing.
fn verify(attribute: &Attribute, day: Day, texts: &[String]) {
    let naive = VARIANTS.iter().find(|row| row.solves(day, attribute.part)).unwrap();
    for text in texts {
        let answer = (attribute.factory)(ArcStr::from(text)).and_then(|runner| runner.try_run());
        let expected = solve(naive, day, attribute.part, text);
        assert_eq!(
            answer.unwrap().to_string(),
            expected.to_string(),
            "{} is wrong",
            attribute.name
        );
    }
}

/// A typed variant runs after its day's parser, and a plain one after its own generator.
fn time(bencher: &mut Bencher, attribute: &Attribute, puzzle: Option<Day>, texts: &[String]) {
    if let Some((row, day)) = attribute.row().zip(puzzle) {
        return time_each(bencher, texts, |text| solve(row, day, attribute.part, text));
    }
    let texts: Vec<ArcStr> = texts.iter().map(|text| ArcStr::from(text)).collect();
    time_each(bencher, &texts, |text| {
        (attribute.factory)(text.clone()).unwrap().bench(|answer| {
            black_box(answer);
        });
    });
}

fn time_each<T, R>(bencher: &mut Bencher, inputs: &[T], work: impl Fn(&T) -> R) {
    bencher.iter_custom(|iterations| {
        let start = Instant::now();
        for _ in 0..iterations {
            inputs.iter().for_each(|input| drop(black_box(work(black_box(input)))));
        }
        start.elapsed() / inputs.len() as u32
    });
}

criterion_group! {
    name = benches;
    // Few samples, since each takes the slowest variant most of a second.
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4));
    targets = variants
}
criterion_main!(benches);
