//! Every variant head to head: one group for each day and part, text in and answer out.
//!
//! Each iteration takes the next of 16 generated inputs. On one repeated input, the branch
//! predictor would learn it and flatter branchy code.

use std::hint::black_box;
use std::time::Duration;

use aoc_lab::registry::{Input, Question, VARIANTS};
use aoc_lab::{Day, Level, Part, Recipe};
use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

const SEEDS: u64 = 16;

fn variants(criterion: &mut Criterion) {
    let level = Level::current().unwrap();
    for &day in Day::ALL {
        let texts: Vec<String> =
            (0..SEEDS).map(|seed| Recipe::new(day, seed).generate().unwrap()).collect();
        let parse = |text: &str| Input::parse(day, black_box(text), None, level).unwrap();

        let mut rotation = texts.iter().cycle();
        criterion.bench_function(&format!("day{}/parse", day.number()), |bencher| {
            bencher.iter(|| rotation.next().map(|text| parse(text)));
        });

        for &part in Part::BOTH {
            let mut group =
                criterion.benchmark_group(format!("day{}/part{}", day.number(), part.number()));
            group.sampling_mode(SamplingMode::Flat);
            let question = Question::of(day, part);
            let variants: Vec<_> = VARIANTS.iter().filter(|v| v.solves(day, part)).collect();
            for variant in &variants {
                let solve = |text: &str| variant.run(&parse(text), black_box(question), level);
                let mut is_verified = false;
                let mut rotation = texts.iter().cycle();
                group.bench_function(variant.name(), |bencher| {
                    if !std::mem::replace(&mut is_verified, true) {
                        for text in &texts {
                            let naive = variants[0].run(&parse(text), question, level).unwrap();
                            assert_eq!(solve(text), Ok(naive), "{} is wrong", variant.name());
                        }
                    }
                    bencher.iter(|| rotation.next().map(|text| solve(text)));
                });
            }
        }
    }
}

criterion_group! {
    name = benches;
    // Few samples, so that even the slowest variant goes round the inputs in each.
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(4));
    targets = variants
}
criterion_main!(benches);
