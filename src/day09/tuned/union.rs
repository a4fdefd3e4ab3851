//! Counting the cells of horizontal and vertical spans.
//!
//! Once the spans of each row and of each column are merged, a cell lies in at most one of either
//! kind. So the count is their total length less their crossings. A sweep from top to bottom keeps
//! the columns that are open in a Fenwick tree, which tells how many of them a row's span crosses.

use crate::day09::geometry::Vector;

/// The cells `first..=last` of one row or one column.
#[derive(Clone, Copy)]
pub(in crate::day09) struct Span {
    pub(in crate::day09) line: i64,
    pub(in crate::day09) first: i64,
    pub(in crate::day09) last: i64,
}

impl Span {
    pub(in crate::day09) fn row(from: Vector, to: Vector) -> Self {
        Self { line: from.y, first: from.x.min(to.x), last: from.x.max(to.x) }
    }

    pub(in crate::day09) fn column(from: Vector, to: Vector) -> Self {
        Self { line: from.x, first: from.y.min(to.y), last: from.y.max(to.y) }
    }
}

/// A set of cells. Each list is sorted, and its spans do not overlap.
pub(in crate::day09) struct Union {
    pub(in crate::day09) rows: Vec<Span>,
    pub(in crate::day09) columns: Vec<Span>,
}

impl Union {
    pub(in crate::day09) fn new(rows: Vec<Span>, columns: Vec<Span>) -> Self {
        Self { rows: merged(rows), columns: merged(columns) }
    }

    pub(in crate::day09) fn count(&self) -> u64 {
        let spans = self.rows.iter().chain(&self.columns);
        spans.map(|span| span.last.abs_diff(span.first) + 1).sum::<u64>() - self.crossings()
    }

    fn crossings(&self) -> u64 {
        let xs: Vec<i64> = self.columns.iter().map(|column| column.line).collect();
        let mut events = Vec::with_capacity(2 * xs.len());
        for (index, column) in (0_u32..).zip(&self.columns) {
            events.extend([(column.first, index, 1), (column.last + 1, index, -1)]);
        }
        events.sort_unstable_by_key(|&(y, ..)| y);

        let mut events = events.into_iter().peekable();
        let mut open = Fenwick(vec![0; xs.len() + 1]);
        let mut crossings = 0;
        for row in &self.rows {
            while let Some((_, index, change)) = events.next_if(|&(y, ..)| y <= row.line) {
                open.add(index as usize, change);
            }
            let left = xs.partition_point(|&x| x < row.first);
            if xs.get(left).is_some_and(|&x| x <= row.last) {
                let right = xs.partition_point(|&x| x <= row.last);
                crossings += (open.sum_before(right) - open.sum_before(left)) as u64;
            }
        }
        crossings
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
        let (mut node, mut sum) = (index, 0);
        while node > 0 {
            sum += self.0[node];
            node &= node - 1;
        }
        sum
    }
}
