//! The robots along one axis, and the phases at which they crowd two of its *lines*, which are its
//! columns or its rows.

use crate::day14::Motion;

/// The compiler makes vector code of a step but not of a remainder, so this many steps cost about
/// as much as one jump.
const MOST_STEPS: u32 = 10;

pub(super) struct Axis {
    side: u32,
    speeds: Vec<u32>,
    /// The line of each robot at `phase`.
    lines: Vec<u32>,
    phase: u32,

    /// A phase is busy if two lines that are `apart` hold `needed` robots each.
    apart: usize,
    needed: u32,
    /// For each phase that has been counted: whether it is busy.
    verdicts: Vec<Option<bool>>,
    /// The robots on each line, which are all 0 between counts.
    counts: Vec<u32>,
}

impl Axis {
    pub(super) fn new(
        motions: impl Iterator<Item = Motion>,
        side: u32,
        apart: u32,
        needed: u32,
    ) -> Self {
        let (lines, speeds) = motions.map(|motion| (motion.start, motion.speed)).unzip();
        let verdicts = vec![None; side as usize];
        let counts = vec![0; (side + apart) as usize];
        Self { side, speeds, lines, phase: 0, apart: apart as usize, needed, verdicts, counts }
    }

    /// The line of each robot at `second`.
    pub(super) fn lines_at(&mut self, second: u64) -> &[u32] {
        self.go_to(self.phase_of(second));
        &self.lines
    }

    /// Each phase is counted once, when it is first asked for.
    pub(super) fn is_busy(&mut self, second: u64) -> bool {
        let phase = self.phase_of(second);
        self.verdicts[phase as usize].unwrap_or_else(|| {
            self.go_to(phase);
            let verdict = self.has_full_lines();
            *self.verdicts[phase as usize].insert(verdict)
        })
    }

    fn phase_of(&self, second: u64) -> u32 {
        (second % u64::from(self.side)) as u32
    }

    fn go_to(&mut self, phase: u32) {
        let side = self.side;
        let seconds = (phase + self.side - self.phase) % self.side;
        self.phase = phase;
        if seconds > MOST_STEPS {
            return self.move_each(|motion| motion.at(seconds.into(), side));
        }
        for _ in 0..seconds {
            self.move_each(|mut motion| {
                motion.step(side);
                motion.start
            });
        }
    }

    fn move_each(&mut self, next_line: impl Fn(Motion) -> u32) {
        for (line, &speed) in self.lines.iter_mut().zip(&self.speeds) {
            *line = next_line(Motion { start: *line, speed });
        }
    }

    /// Looks at each line or at each robot's line, whichever are fewer.
    fn has_full_lines(&mut self) -> bool {
        let counts = &mut self.counts[..];
        let apart = self.apart;
        let needed = self.needed;
        let lines = self.lines.iter().map(|&line| line as usize);
        lines.clone().for_each(|line| counts[line] += 1);

        let is_full_pair = |line: usize| counts[line] >= needed && counts[line + apart] >= needed;
        let found;
        if self.side as usize <= lines.len() {
            found = (0..self.side as usize).any(is_full_pair);
            counts.fill(0);
        } else {
            found = lines.clone().any(is_full_pair);
            lines.for_each(|line| counts[line] = 0);
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_phase_is_busy_when_two_lines_are_full() {
        let mut random = Random::new(1);
        for (robots, needed) in [(30, 2), (90, 4)] {
            let mut number = || random.within(0..=39);
            let motions: Vec<_> =
                (0..robots).map(|_| Motion { start: number(), speed: number() }).collect();
            let mut axis = Axis::new(motions.iter().copied(), 40, 30, needed);
            for second in (0..200).map(|_| random.below(1000)) {
                let lines: Vec<u32> = motions.iter().map(|motion| motion.at(second, 40)).collect();
                let is_full =
                    |x| lines.iter().filter(|&&line| line == x).count() >= needed as usize;
                assert_eq!(axis.is_busy(second), (0..10).any(|x| is_full(x) && is_full(x + 30)));
                assert_eq!(axis.lines_at(second), lines);
            }
        }
    }
}
