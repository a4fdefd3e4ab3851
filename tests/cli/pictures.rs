//! `render`: the files are decoded, and their pixels held against the solvers' results.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use aoc_lab::day09::Knots;
use aoc_lab::{Level, day09, day14, day18};

use crate::Sandbox;

type Colour = [u8; 3];

const BLANK: Colour = [15, 15, 35];
const TRAIL: Colour = [90, 160, 230];
const KNOT: Colour = [255, 220, 70];
const HEAD: Colour = [255, 60, 60];
const START: Colour = [255, 255, 255];

/// A picture with one colour for each tile.
#[derive(Debug, PartialEq)]
struct Tiles(Vec<Vec<Colour>>);

impl Tiles {
    /// Asserts that each tile is a square of `scale` pixels of one colour.
    fn new(indices: &[u8], palette: &[u8], width: usize, scale: usize) -> Self {
        let rows: Vec<&[u8]> = indices.chunks(width).collect();
        assert_eq!((width % scale, rows.len() % scale), (0, 0));
        for (index, &pixel) in indices.iter().enumerate() {
            assert_eq!(pixel, rows[index / width / scale * scale][index % width / scale * scale]);
        }
        let colour = |&index: &u8| palette.as_chunks().0[usize::from(index)];
        Self(
            rows.iter()
                .step_by(scale)
                .map(|row| row.iter().step_by(scale).map(colour).collect())
                .collect(),
        )
    }

    fn of_png(path: &Path, scale: usize) -> Self {
        let mut reader =
            png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        let mut indices = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut indices).unwrap().width as usize;
        Self::new(&indices, reader.info().palette.as_ref().unwrap(), width, scale)
    }

    fn of_gif(path: &Path, scale: usize) -> Vec<Self> {
        let decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
        let palette = decoder.global_palette().unwrap().to_vec();
        let frames = decoder.into_iter().map(Result::unwrap);
        frames.map(|frame| Self::new(&frame.buffer, &palette, frame.width.into(), scale)).collect()
    }

    fn size(&self) -> (usize, usize) {
        (self.0[0].len(), self.0.len())
    }

    fn count(&self, colour: Colour) -> u64 {
        self.0.iter().flatten().filter(|&&tile| tile == colour).count() as u64
    }

    /// Asserts that this is the room of `robots` at `second`.
    fn assert_shows(&self, robots: &day14::Robots, second: u64) {
        let place = |motion: day14::Motion, side: u64| {
            ((u64::from(motion.start) + u64::from(motion.speed) * second) % side) as usize
        };
        let mut expected = vec![[false; 101]; 103];
        robots.iter().for_each(|robot| expected[place(robot.y, 103)][place(robot.x, 101)] = true);
        let drawn =
            self.0.iter().map(|row| row.iter().map(|&tile| tile != BLANK).collect::<Vec<_>>());
        assert_eq!(drawn.collect::<Vec<_>>(), expected);
    }
}

/// A sandbox that holds the case as `a.txt`, the case's text, and the SIMD level.
fn setting(case: &str) -> (Sandbox, String, Level) {
    let sandbox = Sandbox::new().with_case("a.txt", case);
    let text = fs::read_to_string(sandbox.path().join("a.txt")).unwrap();
    (sandbox, text, Level::current().unwrap())
}

#[test]
fn the_room_is_drawn_at_the_second_of_the_picture() {
    let (sandbox, text, level) = setting("day14_typical");
    let robots = day14::parse(&text, None, level).unwrap();
    let second = day14::tuned::picture_second(&robots, level).unwrap().unwrap();
    sandbox.run("render a.txt --output a.png").exits(0).prints(&format!("second {second}"));
    Tiles::of_png(&sandbox.path().join("a.png"), 4).assert_shows(&robots, second);

    sandbox.run("render a.txt --seconds 7 --scale 3 --output a.png").exits(0);
    Tiles::of_png(&sandbox.path().join("a.png"), 3).assert_shows(&robots, 7);
}

#[test]
fn frames_go_to_a_gif_or_a_folder() {
    let (sandbox, text, level) = setting("day14_typical");
    let robots = day14::parse(&text, None, level).unwrap();
    sandbox.run("render a.txt --frames 8..11 --output a.gif").exits(0);
    sandbox.run("render a.txt --frames 8..11 --output frames/").exits(0);

    let frames = Tiles::of_gif(&sandbox.path().join("a.gif"), 4);
    assert_eq!(
        (frames.len(), fs::read_dir(sandbox.path().join("frames")).unwrap().count()),
        (3, 3)
    );
    for (second, frame) in (8..).zip(frames) {
        frame.assert_shows(&robots, second);
        assert_eq!(
            frame,
            Tiles::of_png(&sandbox.path().join(format!("frames/{second:02}.png")), 4)
        );
    }
}

#[test]
fn the_trail_has_the_cells_that_are_counted() {
    // The rope ends taut, so only its tail and the start hide cells of the trail.
    let (sandbox, text, level) = setting("day09_typical");
    let text = text + "R 400\n";
    let sandbox = sandbox.with("a.txt", &text);
    let moves = day09::parse(&text, level).unwrap();
    sandbox.run("render a.txt --knots 5 --scale 1 --output a.png").exits(0);

    let tiles = Tiles::of_png(&sandbox.path().join("a.png"), 1);
    assert_eq!([START, HEAD, KNOT].map(|colour| tiles.count(colour)), [1, 1, 4]);
    assert_eq!(Ok(tiles.count(TRAIL) + 2), day09::naive::visited(&moves, Knots::new(5).unwrap()));
}

#[test]
fn up_is_up() {
    let sandbox = Sandbox::new().with("a.txt", "R 3\nU 2");
    sandbox.run("render a.txt --output a.png").exits(0);
    let expected =
        [[BLANK, BLANK, BLANK, HEAD], [BLANK, BLANK, BLANK, KNOT], [START, TRAIL, TRAIL, BLANK]];
    assert_eq!(Tiles::of_png(&sandbox.path().join("a.png"), 4).0, expected);
}

#[test]
fn the_floor_has_the_safe_tiles_that_are_counted() {
    let (sandbox, text, level) = setting("day18_width_129");
    let row = day18::parse(&text, level).unwrap();
    sandbox.run("render a.txt --rows 77 --output a.png").exits(0);

    let tiles = Tiles::of_png(&sandbox.path().join("a.png"), 4);
    assert_eq!(tiles.size(), (129, 77));
    assert_eq!(Ok(tiles.count(BLANK)), day18::naive::safe_tiles(&row, 77));
    assert!(
        tiles.0[0]
            .iter()
            .map(|&tile| tile == BLANK)
            .eq(row.tiles().map(|t| t == day18::Tile::Safe))
    );
}

#[test]
fn the_terminal_shows_every_robot_on_one_screen() {
    let (sandbox, ..) = setting("day14_typical");
    sandbox.run("render a.txt --output a.png").exits(0);
    let covered = 101 * 103 - Tiles::of_png(&sandbox.path().join("a.png"), 4).count(BLANK);

    let out = sandbox.run("render a.txt").exits(0).out;
    let braille = out.chars().filter_map(|c| u32::from(c).checked_sub(0x2800));
    assert_eq!(u64::from(braille.map(u32::count_ones).sum::<u32>()), covered);
    assert!(out.lines().count() <= 27 && out.lines().all(|line| line.chars().count() <= 80));
}

#[test]
fn a_refused_picture_leaves_the_old_file() {
    let sandbox = setting("day09_huge_moves").0.with("a.png", "old");
    sandbox.run("render a.txt --output a.png").exits(2).remarks("too large");
    assert_eq!(fs::read(sandbox.path().join("a.png")).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn the_input_is_never_written_over_and_a_link_is_kept() {
    let sandbox = Sandbox::new().with("rope.png", "R 4");
    let at = |name| sandbox.path().join(name);
    std::os::unix::fs::symlink("rope.png", at("soft.png")).unwrap();
    fs::hard_link(at("rope.png"), at("hard.png")).unwrap();
    for name in ["rope.png", "soft.png", "hard.png"] {
        sandbox
            .run(&format!("render rope.png --output {name}"))
            .exits(2)
            .remarks("it is the input");
    }
    assert_eq!(fs::read(at("rope.png")).unwrap(), b"R 4");

    std::os::unix::fs::symlink("new.png", at("dangling.png")).unwrap();
    sandbox.run("render rope.png --output dangling.png").exits(0);
    assert!(at("dangling.png").is_symlink());
    assert_eq!(Tiles::of_png(&at("new.png"), 4).size(), (5, 1));
}

/// This search is past the day's limit, so the message shows which was refused first.
#[test]
fn an_oversized_room_is_refused_before_it_is_searched() {
    let sandbox =
        Sandbox::new().with("a.txt", "# 90000x89999\n".to_owned() + &"p=0,0 v=1,1\n".repeat(200));
    sandbox.run("render a.txt --output a.png").exits(2).remarks("the picture is too large");
}
