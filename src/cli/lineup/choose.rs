//! Choosing among the variants, and saying why a choice cannot be met.

use super::{Lineup, Member};
use crate::Day;
use crate::cli::console::Stop;
use crate::cli::plan::Plan;
use crate::registry::Variant;
use crate::text::{listed, quoted};

impl Lineup {
    /// Chooses the variants called `names`, or all if there are no names.
    pub(super) fn choose(&mut self, names: &[String], plan: &Plan) -> Result<(), Stop> {
        let refuse = |message| Err(Stop::Refused(message));
        if let Some(claim) = plan.claim.as_ref().filter(|claim| !self.has_day(claim.day)) {
            let days = listed(self.days(), "or");
            return refuse(format!(
                "{} asks for day {}, which has no variants; expected {days}",
                claim.option, claim.day
            ));
        }
        if let Some((day, flag)) =
            plan.flag.as_ref().filter(|(day, _)| self.puzzle(day.number()).is_none())
        {
            return refuse(format!(
                "{flag} belongs to {day} of {}, but this crate is of {}",
                day.year(),
                self.year
            ));
        }
        let is_wanted = |m: &Member| {
            plan.wants_day(m.entrant.day) && plan.parts().any(|part| part == m.entrant.part)
        };
        if !self.offered().any(is_wanted) {
            return refuse("that part has no variants; see `aoc-lab list`".to_owned());
        }
        if let Some(unknown) =
            names.iter().find(|name| !self.offered().any(|m| is_wanted(m) && m.is_called(name)))
        {
            return refuse(self.lack_of(
                std::slice::from_ref(unknown),
                plan.claim.as_ref().map(|claim| claim.day),
                plan,
            ));
        }
        self.names = names.to_vec();
        for member in &mut self.members {
            let is_named = names.is_empty() || names.iter().any(|name| member.is_called(name));
            member.is_chosen = member.is_offered && is_wanted(member) && is_named;
        }
        Ok(())
    }

    /// Says that the parts asked for, of `day` or of any day, have no variant with one of `names`.
    pub(in crate::cli) fn lack_of(&self, names: &[String], day: Option<u8>, plan: &Plan) -> String {
        let of_day =
            self.offered().filter(|member| day.is_none_or(|day| day == member.entrant.day));
        let (inside, outside): (Vec<&Member>, Vec<_>) =
            of_day.partition(|m| plan.parts().any(|part| part == m.entrant.part));
        let mut place = day.map_or("the crate".to_owned(), |day| format!("day {day}"));
        if let [only] = plan.parts().collect::<Vec<_>>()[..] {
            place = if day.is_some() { format!("{place} {only}") } else { only.to_string() };
        }
        let mut known: Vec<&str> = inside.iter().map(|member| member.base_name.as_str()).collect();
        known.sort_unstable();
        known.dedup();
        if known.is_empty() {
            return format!("{place} has no variants");
        }
        let elsewhere =
            outside.iter().find(|member| names.iter().any(|name| member.is_called(name)));
        let elsewhere =
            elsewhere.map(|m| format!(", though {} has", m.entrant.part)).unwrap_or_default();
        let names = listed(names.iter().map(|name| quoted(name)), "or");
        format!("{place} has no variant {names}{elsewhere}; choose from {}", known.join(", "))
    }

    /// Where one of our parts has a tuned variant, leaves only that chosen.
    pub(in crate::cli) fn keep_tuned(&mut self) {
        for member in
            self.members.iter_mut().filter(|member| Day::numbered(member.entrant.day).is_some())
        {
            member.is_chosen &= member.row.is_some_and(Variant::is_tuned);
        }
    }
}
