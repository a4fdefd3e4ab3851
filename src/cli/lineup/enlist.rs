//! Gathering the variants: those of this binary, or those of a crate and its revision, once built.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use super::{Lineup, Member, Origin};
use crate::cli::args::Choice;
use crate::cli::console::{Console, Stop, shown};
use crate::cli::plan::Plan;
use crate::registry::Variant;
use crate::registry::attributes::{ATTRIBUTES, Attribute, YEAR};
use crate::runner::{Built, Crate, Launch};

/// The time limit of a variant that states no limits of its own.
const PLAIN_LIMIT: Duration = Duration::from_secs(10);
/// The name of our tuned variant among those of another crate.
const GUEST: &str = env!("CARGO_PKG_NAME");

impl Lineup {
    /// Builds what needs building, and chooses the variants that `choice` and `plan` ask for.
    pub(in crate::cli) fn new(
        choice: &Choice,
        against: Option<&str>,
        timeout: Option<Duration>,
        plan: &Plan,
        console: &mut Console,
    ) -> Result<Self, Stop> {
        let mut lineup = Self::own(plan)?;
        let here = nearest_crate();
        let path =
            choice.crate_path.clone().or(against.map(|_| here.clone().unwrap_or(".".into())));
        if let Some(path) = path {
            lineup.enter_crate(path, against, choice.crate_path.is_some(), plan, console)?;
        } else if let Some(here) = here.filter(|here| Crate::is_foreign(here)) {
            let option = format!("--crate {}", shown(here));
            console.note(format_args!(
                "these are aoc-lab's own variants; for those of the cargo-aoc crate here, \
                 add {option}"
            ));
        }
        for member in &mut lineup.members {
            member.entrant.limit = timeout.or(member.row.is_none().then_some(PLAIN_LIMIT));
        }
        lineup.choose(&choice.variants, plan)?;
        Ok(lineup)
    }

    /// The variants of this binary, with none chosen yet.
    pub(in crate::cli) fn own(plan: &Plan) -> Result<Self, Stop> {
        let program = env::current_exe().map_err(|cause| {
            Stop::Refused(format!("cannot find this program's own file: {cause}"))
        })?;
        let member = |attribute @ &Attribute { day, part, name, .. }: &Attribute| {
            let head =
                ["worker".to_owned(), day.to_string(), part.number().to_string(), name.to_owned()];
            let arguments = head.into_iter().chain(plan.arguments.clone()).collect();
            let launch = Launch { program: program.clone(), arguments, folder: None };
            Member::new((day, part, name.to_owned(), launch), Origin::Own, attribute.row(), plan)
        };
        Ok(Self {
            members: ATTRIBUTES.iter().map(member).collect(),
            year: YEAR,
            foreign: None,
            revision: None,
            names: Vec::new(),
        })
    }

    /// Replaces our variants by those of a crate. Ours stay as references, and if `has_guest`, the
    /// tuned ones compete too.
    fn enter_crate(
        &mut self,
        path: PathBuf,
        against: Option<&str>,
        has_guest: bool,
        plan: &Plan,
        console: &mut Console,
    ) -> Result<(), Stop> {
        let foreign = Crate::open(&path)?;
        let revision = against.map(|name| foreign.revision(name)).transpose()?;
        let bar = console.progress("Building", 0);
        let progress = |step: &str| bar.set_message(step.to_owned());
        let current = foreign.build(None, &progress)?;
        let earlier =
            revision.map(|revision| foreign.build(Some(&revision), &progress)).transpose()?;
        let is_ours = foreign.is_ours();
        (self.year, self.foreign, self.revision) =
            (current.year, Some((foreign, path)), against.map(shown));

        let mut own = std::mem::take(&mut self.members);
        let builds = [(Origin::Crate, Some(current)), (Origin::Revision, earlier)];
        for (origin, Built { variants, .. }) in
            builds.into_iter().filter_map(|(origin, built)| Some((origin, built?)))
        {
            for variant in variants {
                let mut member = Member::new(variant, origin, None, plan);
                // In a copy of aoc-lab, a variant with the name of one of ours has its method and
                // limits.
                member.row = own
                    .iter()
                    .find(|own| is_ours && own.is_twin_of(&member))
                    .and_then(|own| own.row);
                if let (Origin::Revision, Some(revision)) = (origin, &self.revision) {
                    member.entrant.name += &format!("@{revision}");
                }
                self.members.push(member);
            }
        }

        own.retain(|own| own.row.is_some() && self.puzzle(own.entrant.day).is_some());
        for member in &mut own {
            let is_tuned = member.row.is_some_and(Variant::is_tuned);
            member.base_name =
                if is_tuned { GUEST.to_owned() } else { format!("{GUEST} {}", member.base_name) };
            member.entrant.name = member.base_name.clone();
            member.is_offered =
                has_guest && is_tuned && self.members.iter().any(|other| other.is_rival_of(member));
        }
        self.members.extend(own);
        self.members.sort_by_key(|m| {
            (m.entrant.day, m.entrant.part, m.origin == Origin::Own, m.base_name.clone())
        });
        Ok(())
    }
}

/// The current folder, or the nearest above it, that has a `Cargo.toml`, as a relative path.
fn nearest_crate() -> Option<PathBuf> {
    let steps = env::current_dir()
        .ok()?
        .ancestors()
        .position(|folder| folder.join("Cargo.toml").exists())?;
    Some(if steps == 0 { ".".into() } else { std::iter::repeat_n("..", steps).collect() })
}
