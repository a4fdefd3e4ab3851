//! `aoc-lab render`.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{self, Path};

use crate::canvas::Canvas;
use crate::cli::args::{Render, puzzle_days};
use crate::cli::console::{Console, Stop, explained, shown};
use crate::cli::inputs::{self, Source};
use crate::cli::lineup::Lineup;
use crate::cli::plan::{Claim, Plan};
use crate::cli::reports::{image, save, terminal};
use crate::registry::Input;
use crate::registry::picture::ANIMATED;
use crate::{Error, Level, Limit};

const FRAMES: Limit = Limit::new(100_000, "frames");
const ALL_PIXELS: Limit = Limit::new(10_000_000_000, "pixels in all frames");

pub(super) fn run(args: &Render, level: Level, console: &mut Console) -> Result<(), Stop> {
    let mut plan = Plan::new(args.filter, &args.flags, level)?;
    if args.frames.is_some() {
        plan.claim = Claim::of(
            args.filter.day,
            args.flags.names().chain([(ANIMATED, "--frames".to_owned())]),
        )?;
        if let Some((_, flag)) = plan.flag.as_ref().filter(|_| plan.settings.custom.is_some()) {
            return Err(Stop::Refused(format!("--frames cannot be used with {flag}")));
        }
    }
    let lineup = Lineup::own(&plan)?;
    let undrawable = || {
        Stop::Refused(format!("there is no picture of that day; expected day {}", puzzle_days()))
    };
    let default = || {
        inputs::default_of(
            plan.claim.as_ref().map_or(ANIMATED.number(), |claim| claim.day),
            &lineup,
        )
    };
    let source = args.path.as_deref().map(Source::at).or_else(default).ok_or_else(undrawable)?;
    let output = args
        .output
        .as_deref()
        .map(|path| Output::at(path, args.frames.clone(), &source))
        .transpose()?;

    let name = source.name();
    let loaded = source
        .load(&plan, &lineup)
        .map_err(|message| Stop::Refused(format!("{name}: {message}")))?;
    let (_, input) = loaded.parsed.as_ref().ok_or_else(undrawable)?;
    if let Some(doubt) = input.doubt(&loaded.text, true) {
        console.warn(format_args!("{name}: {doubt}"));
    }
    let refusal = |error: Error| Stop::Refused(format!("{name}: {}", explained(&error)));
    let draw = |scale| input.draw(plan.settings, plan.part, scale, level).map_err(refusal);

    let Some(output) = output else {
        let (canvas, caption) = draw(1)?;
        terminal::draw(&canvas, &mut console.out)?;
        let shrunk = Some(terminal::tiles_per_dot(&canvas)).filter(|&tiles| tiles > 1);
        let shrunk = shrunk.map(|tiles| format!("; a dot is {tiles}x{tiles} tiles"));
        return Ok(writeln!(console.out, "{name}: {caption}{}", shrunk.unwrap_or_default())?);
    };
    let caption = if let Some(seconds) = &args.frames {
        admit_frames(input, seconds, args.scale).map_err(refusal)?;
        let bar = console.progress("Drawing", (seconds.end - seconds.start) as usize);
        output.save(
            bar.wrap_iter(seconds.clone())
                .map(|second| input.frame(second, args.scale).map_err(io::Error::other)),
        )?;
        format!("every second from {} to {}", seconds.start, seconds.end - 1)
    } else {
        let (canvas, caption) = draw(args.scale)?;
        output.save([Ok(canvas)].into_iter())?;
        caption
    };
    Ok(writeln!(console.out, "{}: {caption}, from {name}", shown(output.path))?)
}

fn admit_frames(input: &Input, seconds: &Range<u64>, scale: u16) -> Result<(), Error> {
    let pixels: u128 = input.frame(seconds.start, scale)?.size().map(u128::from).iter().product();
    let count = u128::from(seconds.end - seconds.start);
    FRAMES.refuse_past(count)?;
    ALL_PIXELS.refuse_past(pixels * count)
}

/// The file or folder that `--output` names.
struct Output<'a> {
    path: &'a Path,
    kind: Kind,
    /// The input, which must not be written over.
    source: &'a Source,
}

enum Kind {
    Png,
    Gif,
    /// One PNG for each of these seconds, named by it.
    Folder(Range<u64>),
}

impl<'a> Output<'a> {
    fn at(path: &'a Path, frames: Option<Range<u64>>, source: &'a Source) -> Result<Self, Stop> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let extension = path.extension().filter(|_| !is_folder).map(|e| e.to_ascii_lowercase());
        let kind = match (extension, frames) {
            (Some(extension), _) if extension == "gif" => Ok(Kind::Gif),
            (Some(extension), None) if extension == "png" => Ok(Kind::Png),
            (None, Some(seconds)) => Ok(Kind::Folder(seconds)),
            (_, Some(_)) => Err("with --frames, expected a .gif file or a folder"),
            (_, None) => Err("expected a .png or .gif file, or with --frames a folder"),
        };
        let kind = kind.map_err(|fault| Stop::Refused(format!("{}: {fault}", shown(path))))?;
        if !matches!(kind, Kind::Folder(_)) {
            save::admit(path, source).map_err(|cause| save::unwritable(path, &cause))?;
        }
        Ok(Self { path, kind, source })
    }

    fn save(&self, mut frames: impl Iterator<Item = io::Result<Canvas>>) -> Result<(), Stop> {
        let saved = match &self.kind {
            Kind::Png => frames.try_for_each(|frame| image::save_png(self.path, &frame?)),
            Kind::Gif => image::save_gif(self.path, frames),
            Kind::Folder(seconds) => {
                let digits = (seconds.end - 1).to_string().len();
                let paths =
                    seconds.clone().map(|second| self.path.join(format!("{second:0digits$}.png")));
                fs::create_dir_all(self.path)
                    .and_then(|()| {
                        paths.clone().try_for_each(|path| save::admit(&path, self.source))
                    })
                    .and_then(|()| {
                        frames
                            .zip(paths)
                            .try_for_each(|(frame, path)| image::save_png(&path, &frame?))
                    })
            }
        };
        saved.map_err(|cause| save::unwritable(self.path, &cause))
    }
}
