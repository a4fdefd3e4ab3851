//! The puzzles' own options, which the registry describes, as arguments for clap.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::Day;
use crate::registry::options::{Flag, Flagged};

/// The options that were given, each with its day and its value, which is valid.
pub(super) struct Flags<T: Flagged>(Vec<(Day, &'static Flag<T>, String)>);

impl<T: Flagged> Flags<T> {
    pub(super) const NONE: Self = Self(Vec::new());

    /// The day of each option, and its name with the dashes.
    pub(super) fn names(&self) -> impl Iterator<Item = (Day, String)> {
        self.0.iter().map(|(day, flag, _)| (*day, format!("--{}", flag.name)))
    }

    /// The options as arguments for another process.
    pub(super) fn arguments(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(_, flag, value)| format!("--{}={value}", flag.name))
    }

    pub(super) fn applied_to(&self, mut target: T) -> T {
        for (_, flag, value) in &self.0 {
            // The value has passed this very function once, when clap read it.
            let _ = (flag.set)(&mut target, value);
        }
        target
    }

    /// The latest day comes first.
    fn all() -> impl Iterator<Item = (Day, &'static Flag<T>)> {
        Day::ALL.iter().rev().flat_map(|&day| T::flags(day).iter().map(move |flag| (day, flag)))
    }
}

impl<T: Flagged> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::all().map(|(day, flag)| {
            let check =
                move |text: &str| (flag.set)(&mut T::usual(day), text).map(|()| text.to_owned());
            let argument = Arg::new(flag.name).long(flag.name).value_name(flag.value);
            let help = format!("Day {}: {}", day.number(), flag.help);
            argument.help(help).allow_negative_numbers(true).value_parser(check)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Flagged> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(day, flag): (Day, &'static Flag<T>)| {
            Some((day, flag, matches.get_one::<String>(flag.name)?.clone()))
        };
        Ok(Self(Self::all().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
