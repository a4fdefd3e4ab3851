//! The calls that a worker makes: first calls, later calls, and one that shows what they use.

use std::hint::black_box;

use super::clock::{self, Stopwatch};
use super::protocol::{Heap, Refusal, Reply, Span, Survey, Times};
use super::{Done, Served, Solve, Then, heap, send, stack, threads};

/// The most bytes of an answer.
const LONGEST_ANSWER: usize = 1 << 20;

/// Calls the variant without a clock, and replies with what it used. If it `goes_on`, it then makes
/// a second call, and replies again with what that has shown.
pub fn survey(input: &dyn Served, goes_on: bool) -> Done {
    let stack_before = stack::touched().unwrap_or(0);
    let heap = counted_call(input)?;
    let stack_bytes = stack::touched().unwrap_or(0).saturating_sub(stack_before);
    let threads = threads::were_started();
    let survey = Survey { heap, stack_bytes, threads, is_spared_later: false };
    send(&Reply::Surveyed(survey));
    if let (Some(first), true) = (heap, goes_on) {
        let later = counted_call(input)?.unwrap_or(first);
        let is_spared_later = 2 * later.allocations < first.allocations;
        send(&Reply::Surveyed(Survey { is_spared_later, ..survey }));
    }
    Ok(())
}

fn counted_call(input: &dyn Served) -> Result<Option<Heap>, Refusal> {
    let mut answer = String::with_capacity(LONGEST_ANSWER);
    let mut copy_of_text = 0;
    heap::start();
    input.parse(true, &mut |solve| {
        if !input.has_parser() {
            copy_of_text = heap::live();
            heap::start();
        }
        solve(&mut answer)
    })?;
    Ok(heap::stop(copy_of_text))
}

/// Makes the first call on each input, and if it `goes_on`, later calls too.
pub fn answer(inputs: &[Box<dyn Served>], goes_on: bool) -> Done {
    let mut answers = vec![String::new(); inputs.len()];
    let mut first = Times::default();
    for (input, answer) in inputs.iter().zip(&mut answers) {
        first = first + first_call(&**input, answer)?;
        if answer.len() > LONGEST_ANSWER {
            return Err(Refusal::Error("the answer is longer than 1 MiB".to_owned()));
        }
    }
    let expected = answers.join("\n") + "\n";
    send(&Reply::Answered(first, answers));
    if goes_on {
        let has_parser = first.parse != Span::default();
        send(&later_calls(inputs, has_parser, &expected).map_or(Reply::Differed, Reply::Repeated));
    }
    Ok(())
}

fn first_call(input: &dyn Served, answer: &mut String) -> Result<Times, Refusal> {
    let mut parse = Span::default();
    let mut stopwatch = Stopwatch::start();
    input.parse(false, &mut |solve| {
        if input.has_parser() {
            parse = stopwatch.read();
        }
        stopwatch = Stopwatch::start();
        solve(answer)
    })?;
    Ok(Times { parse, solve: stopwatch.read() })
}

/// Times later calls in batches of *turns*, each of which takes every input once. Gives nothing
/// unless the answers of each turn are the `expected` ones.
fn later_calls(inputs: &[Box<dyn Served>], has_parser: bool, expected: &str) -> Option<Times> {
    let uses_up = inputs[0].uses_up();
    let mut parse = Span::default();
    if has_parser || uses_up {
        let mut skip = |_: Solve| Ok(());
        let skip: Then = black_box(&mut skip);
        parse = best_turn(&mut |_| inputs.iter().try_for_each(|it| it.parse(true, skip)), "")?;
    }

    let mut solve = None;
    if uses_up {
        let mut whole_calls = |answers: &mut String| {
            inputs.iter().try_for_each(|it| it.parse(true, &mut |solve| one_line(solve, answers)))
        };
        let both = best_turn(&mut whole_calls, expected)?;
        let rest = |both: f64, parse: f64| (both - parse).max(1.0);
        solve = Some(Span { wall: rest(both.wall, parse.wall), own: rest(both.own, parse.own) });
    } else {
        let mut time_them = |solve_all: Solve| {
            solve = best_turn(solve_all, expected);
            Ok(())
        };
        parse_all(inputs, &mut |_| Ok(()), &mut time_them).ok()?;
    }
    Some(Times { parse: if has_parser { parse } else { Span::default() }, solve: solve? })
}

/// Parses all `inputs`, and passes `then` a function that solves the `earlier` inputs and these.
fn parse_all(inputs: &[Box<dyn Served>], earlier: Solve, then: Then) -> Done {
    let Some((input, rest)) = inputs.split_first() else { return then(earlier) };
    input.parse(true, &mut |solve| {
        let mut so_far =
            |answers: &mut String| earlier(answers).and_then(|()| one_line(solve, answers));
        parse_all(rest, &mut so_far, then)
    })
}

fn one_line(solve: Solve, answers: &mut String) -> Done {
    black_box(solve)(answers).map(|()| answers.push('\n'))
}

/// The least time of one `turn`. Its answers are checked after the clock has stopped.
fn best_turn(turn: Solve, expected: &str) -> Option<Span> {
    clock::best_turn(&mut |turns| {
        let expected = expected.repeat(turns);
        // A copy has the right size, and its memory has been touched.
        let mut answers = black_box(expected.clone());
        answers.clear();
        let stopwatch = Stopwatch::start();
        let is_done = (0..turns).all(|_| turn(&mut answers).is_ok());
        let span = stopwatch.read();
        (is_done && answers == expected).then_some(span)
    })
}
