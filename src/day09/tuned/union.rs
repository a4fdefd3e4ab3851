//! Counting the cells of a path of line segments.
//!
//! The plain way puts every cell in a set. Here the path is kept as *spans*, which are straight
//! pieces of one row or one column. Once overlapping spans of the same row or column are merged, a
//! cell lies in at most one span of either kind. So the count is their total length, less the
//! crossings:
//!
//! ```text
//! . # . . # .
//! # X # # X #      6 cells in the row + 4 and 3 in the columns - 2 crossings = 11
//! . # . . # .
//! . # . . . .
//! ```
//!
//! A [sweep](https://en.wikipedia.org/wiki/Sweep_line_algorithm) from top to bottom finds the
//! crossings. The column spans are sorted from left to right, and each counts 1 while the sweep is
//! within it and 0 otherwise. A row span then crosses as many as the sum over the columns between
//! its ends, which a [Fenwick tree](https://en.wikipedia.org/wiki/Fenwick_tree) gives.
//!
//! A diagonal counts as a row span of one cell in each of its rows. Only corners make diagonals,
//! and the rope's length bounds them, but all together they can have 25 million cells. So a
//! diagonal is stored once, as a span that slides down and sideways along with the sweep.

use std::iter;

use crate::day09::geometry::Vector;

/// The cells `first..=last` of one row or one column.
#[derive(Clone, Copy)]
pub(in crate::day09) struct Span {
    pub(in crate::day09) line: i64,
    pub(in crate::day09) first: i64,
    pub(in crate::day09) last: i64,
}

impl Span {
    fn between(line: i64, from: i64, to: i64) -> Self {
        Self { line, first: from.min(to), last: from.max(to) }
    }

    fn len(self) -> u64 {
        self.last.abs_diff(self.first) + 1
    }
}

/// A row span that comes again in the next `rows_below` rows, each time `slope` cells to the right.
#[derive(Clone, Copy)]
struct Sliding {
    span: Span,
    rows_below: u32,
    slope: i8,
}

/// A set of cells.
pub(in crate::day09) struct Union {
    /// The horizontal and diagonal segments, sorted by their top row.
    rows: Vec<Sliding>,
    /// Sorted from left to right, and without overlaps.
    pub(in crate::day09) columns: Vec<Span>,
}

impl Union {
    /// The cells of the path from the origin along `ways`, each of them straight or diagonal.
    pub(super) fn of_path(ways: impl Iterator<Item = Vector>) -> Self {
        let flat = |span| Sliding { span, rows_below: 0, slope: 0 };
        let mut rows = vec![flat(Span::between(0, 0, 0))];
        let mut columns = Vec::new();
        let mut from = Vector::ZERO;
        for way in ways {
            let to = from + way;
            if way.y == 0 {
                rows.push(flat(Span::between(to.y, from.x, to.x)));
            } else if way.x == 0 {
                columns.push(Span::between(to.x, from.y, to.y));
            } else {
                // The cell at `from` is in the set already.
                let step = Vector { x: way.x.signum(), y: way.y.signum() };
                let top = if way.y > 0 { from + step } else { to };
                let rows_below = way.y.unsigned_abs() as u32 - 1;
                let slope = (step.x * step.y) as i8;
                rows.push(Sliding { span: Span::between(top.y, top.x, top.x), rows_below, slope });
            }
            from = to;
        }
        rows.sort_unstable_by_key(|row| row.span.line);
        Self { rows, columns: merged(columns) }
    }

    /// Visits the row spans from top to bottom, trimmed so that none overlap.
    pub(in crate::day09) fn for_each_row(&self, mut visit: impl FnMut(Span)) {
        let mut coming = self.rows.iter().peekable();
        let mut current: Vec<Sliding> = Vec::new();
        while let Some(y) = current.first().or(coming.peek().copied()).map(|row| row.span.line) {
            current.extend(iter::from_fn(|| coming.next_if(|row| row.span.line == y)));
            current.sort_unstable_by_key(|row| row.span.first);
            let mut uncovered = i64::MIN;
            for &Sliding { span, .. } in &current {
                if span.last >= uncovered {
                    visit(Span { first: span.first.max(uncovered), ..span });
                    uncovered = span.last + 1;
                }
            }
            current.retain(|row| row.rows_below > 0);
            for row in &mut current {
                let x = row.span.first + i64::from(row.slope);
                (row.span, row.rows_below) = (Span::between(y + 1, x, x), row.rows_below - 1);
            }
        }
    }

    pub(super) fn count(&self) -> u64 {
        let xs: Vec<i64> = self.columns.iter().map(|column| column.line).collect();
        let mut events = Vec::with_capacity(2 * xs.len());
        for (index, column) in (0_u32..).zip(&self.columns) {
            events.extend([(column.first, index, 1), (column.last + 1, index, -1)]);
        }
        events.sort_unstable_by_key(|&(y, ..)| y);

        let mut events = events.into_iter().peekable();
        let mut open = Fenwick(vec![0; xs.len() + 1]);
        let mut cells: u64 = self.columns.iter().map(|column| column.len()).sum();
        self.for_each_row(|row| {
            while let Some((_, index, change)) = events.next_if(|&(y, ..)| y <= row.line) {
                open.add(index as usize, change);
            }
            cells += row.len();
            let left = xs.partition_point(|&x| x < row.first);
            if xs.get(left).is_some_and(|&x| x <= row.last) {
                let right = xs.partition_point(|&x| x <= row.last);
                cells -= (open.sum_before(right) - open.sum_before(left)) as u64;
            }
        });
        cells
    }
}

fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable_by_key(|span| (span.line, span.first));
    spans.dedup_by(|next, kept| {
        let joins = next.line == kept.line && next.first <= kept.last + 1;
        if joins {
            kept.last = kept.last.max(next.last);
        }
        joins
    });
    spans
}

/// Numbers that can be changed, and summed from the first, in logarithmic time.
struct Fenwick(Vec<i32>);

impl Fenwick {
    fn add(&mut self, index: usize, change: i32) {
        let mut node = index + 1;
        while let Some(sum) = self.0.get_mut(node) {
            *sum += change;
            node += 1 << node.trailing_zeros();
        }
    }

    fn sum_before(&self, index: usize) -> i32 {
        let mut node = index;
        let mut sum = 0;
        while node > 0 {
            sum += self.0[node];
            node &= node - 1;
        }
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::super::plain;
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_union_has_each_cell_once() {
        let mut random = Random::new(1);
        for count in [0, 1, 5, 40, 400, 2000] {
            let mut ways = Vec::new();
            let mut steps = Vec::new();
            for _ in 0..count {
                let step = Vector { x: random.pick(&[-1, 0, 1]), y: random.pick(&[-1, 0, 1]) };
                let length = random.within(0..=9);
                ways.push(step * u64::from(length));
                steps.extend(iter::repeat_n(step, length as usize));
            }
            assert_eq!(Union::of_path(ways.into_iter()).count(), plain::cells(&steps));
        }
    }
}
