//! The puzzles' own options, which the registry describes, as arguments for clap.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::options::{Flag, Flagged, Settings};
use crate::scope::{Days, Scope};
use crate::{Day, Error, Level, Part};

/// The options that were given, each with its day and its value, which is valid.
pub(super) struct Flags<T: Flagged>(Vec<(Day, &'static Flag<T>, String)>);

impl<T: Flagged> Flags<T> {
    pub(super) const NONE: Self = Self(Vec::new());

    /// The day of each option, and its name with the dashes.
    pub(super) fn names(&self) -> impl Iterator<Item = (Day, String)> {
        self.0.iter().map(|(day, flag, _)| (*day, format!("--{}", flag.name)))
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

impl Flags<Settings> {
    /// What these options ask for, together with `--day` and `--part`.
    pub(super) fn scope(&self, days: &[u8], part: Option<Part>) -> Result<Scope, Error> {
        let (settings, flag) = (self.applied_to(Settings::default()), self.names().next());
        let days = Days::of(days, self.names())?;
        if let (Some(only), Some(part), Some((_, flag))) = (settings.only_part(), part, &flag)
            && only != part
        {
            return Err(Error::Refused(format!(
                "{flag} belongs to {only}, but --part asks for {part}; drop one of them"
            )));
        }
        let arguments = self.0.iter().map(|(_, flag, value)| format!("--{}={value}", flag.name));
        Ok(Scope {
            days,
            part,
            settings,
            flag,
            arguments: arguments.collect(),
            level: Level::current()?,
        })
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
