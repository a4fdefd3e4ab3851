//! `aoc-lab render`.

use std::ops::Range;
use std::path::{self, Path};
use std::{fs, io};

use super::args::Render;
use super::console::Console;
use super::plan::{Claim, Plan};
use super::source::{Loaded, Source, shown};
use super::{Stop, image, terminal};
use crate::canvas::Canvas;
use crate::registry::{Input, Question};
use crate::{Day, Error, Level, Limit, Part, day09, day14, day18};

const FRAMES: Limit = Limit::new(100_000, "frames");
const ALL_PIXELS: Limit = Limit::new(10_000_000_000, "pixels in all frames");

pub(super) fn run(args: &Render, level: Level, console: &mut Console) -> Result<(), Stop> {
    let mut plan = Plan::new(args.puzzle)?;
    plan.claim = Claim::extend(plan.claim, &[(args.frames.is_some(), "--frames", Day::Robots)])?;
    let output =
        args.output.as_deref().map(|path| Output::at(path, args.frames.is_some())).transpose()?;

    let default = || Source::default_of(plan.claim.map_or(Day::Robots, |claim| claim.day));
    let source = args.path.as_deref().map_or_else(default, Source::at);
    let name = source.name();
    let refusal = |error: Error| Stop::Refused(format!("{name}: {error}"));
    let Some(loaded) = source.load(&plan, level).map_err(refusal)? else { return Ok(()) };
    loaded.warn_of_doubt(&source, console);

    let Some(output) = output else {
        let (canvas, caption) = draw(&loaded, &plan, 1, level).map_err(refusal)?;
        terminal::draw(&canvas, console.out)?;
        let shrunk = Some(terminal::tiles_per_dot(&canvas)).filter(|&tiles| tiles > 1);
        let shrunk = shrunk.map(|tiles| format!("; a dot is {tiles}x{tiles} tiles"));
        return Ok(writeln!(console.out, "{name}: {caption}{}", shrunk.unwrap_or_default())?);
    };
    let caption = if let (Some(seconds), Input::Robots(robots)) = (&args.frames, &loaded.input) {
        let count = seconds.end - seconds.start;
        let frame = |second| day14::picture::draw(robots, second, args.scale);
        let first = frame(seconds.start).map_err(refusal)?;
        admit_frames(&first, count).map_err(refusal)?;
        let bar = console.progress("Drawing", count);
        let frames = bar.wrap_iter(seconds.clone()).map(|s| frame(s).map_err(io::Error::other));
        output.save(&first, seconds.clone(), frames)?;
        format!("the room from second {} to {}", seconds.start, seconds.end - 1)
    } else {
        let (canvas, caption) = draw(&loaded, &plan, args.scale, level).map_err(refusal)?;
        output.save(&canvas, 0..1, [Ok(canvas.clone())].into_iter())?;
        caption
    };
    Ok(writeln!(console.out, "{}: {caption}, from {name}", output.name())?)
}

/// The size of `count` frames like `first`, unless they are too many.
fn admit_frames(first: &Canvas, count: u64) -> Result<[u16; 2], Error> {
    FRAMES.refuse_past(count.into())?;
    ALL_PIXELS
        .refuse_past(first.size().map(u128::from).iter().product::<u128>() * u128::from(count))?;
    Ok(first.size())
}

/// The picture for the question asked, and a caption. Day 14 shows part 2 unless told otherwise.
fn draw(loaded: &Loaded, plan: &Plan, scale: u16, level: Level) -> Result<(Canvas, String), Error> {
    let usual = if loaded.day == Day::Robots { Part::Two } else { Part::One };
    let question = plan.question(loaded.day, plan.puzzle.filter.part.unwrap_or(usual));
    Ok(match (&loaded.input, question) {
        (Input::Moves(moves), Question::Visited(knots)) => (
            day09::picture::draw(moves, knots, scale)?,
            format!("the tail's cells with --knots {}", knots.count()),
        ),
        (Input::Row(row), Question::SafeTiles(rows)) => {
            (day18::picture::draw(row, rows, scale)?, format!("the traps in {rows} rows"))
        }
        (Input::Robots(robots), question) => {
            let second = match question {
                Question::SafetyFactor(second) => second,
                _ => day14::tuned::picture_second(robots, level)?.ok_or_else(|| {
                    let advice = "to see the room at some second, pass --seconds N";
                    Error::Refused(format!("there is no picture in this input; {advice}"))
                })?,
            };
            (day14::picture::draw(robots, second, scale)?, format!("the room at second {second}"))
        }
        _ => unreachable!("a plan asks only questions of the input's day"),
    })
}

/// The file or folder that `--output` names.
struct Output<'a> {
    path: &'a Path,
    kind: Kind,
}

enum Kind {
    Png,
    Gif,
    Folder,
}

impl<'a> Output<'a> {
    fn at(path: &'a Path, has_frames: bool) -> Result<Self, Stop> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let extension = path.extension().filter(|_| !is_folder).map(|e| e.to_ascii_lowercase());
        let kind = match (extension, has_frames) {
            (Some(extension), _) if extension == "gif" => Ok(Kind::Gif),
            (Some(extension), false) if extension == "png" => Ok(Kind::Png),
            (None, true) => Ok(Kind::Folder),
            (_, true) => Err("with --frames, expected a .gif file or a folder"),
            (_, false) => Err("expected a .png or .gif file, or with --frames a folder"),
        };
        let name = shown(&path.to_string_lossy());
        Ok(Self { path, kind: kind.map_err(|fault| Stop::Refused(format!("{name}: {fault}")))? })
    }

    fn name(&self) -> String {
        shown(&self.path.to_string_lossy())
    }

    /// Saves `frames` of one `size`. In a folder, they are named by their `seconds`.
    fn save(
        &self,
        like: &Canvas,
        seconds: Range<u64>,
        mut frames: impl Iterator<Item = io::Result<Canvas>>,
    ) -> Result<(), Stop> {
        let digits = (seconds.end - 1).to_string().len();
        let saved = match self.kind {
            Kind::Png => frames.try_for_each(|frame| image::save_png(self.path, &frame?)),
            Kind::Gif => image::save_gif(self.path, like, frames),
            Kind::Folder => fs::create_dir_all(self.path).and_then(|()| {
                frames.zip(seconds).try_for_each(|(frame, second)| {
                    image::save_png(&self.path.join(format!("{second:0digits$}.png")), &frame?)
                })
            }),
        };
        saved.map_err(|cause| Stop::Refused(format!("{}: cannot write it: {cause}", self.name())))
    }
}
