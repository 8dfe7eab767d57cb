//! The options that choose one design and its configuration.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use verite::rtl::{Config, ConfigError, Design, Timing};

use crate::diagnostic;

const TIMINGS: [Timing; 2] = [Timing::V2200, Timing::Fast];

#[derive(clap::Args)]
pub struct ConfigArgs {
    /// The Triangle Engine alone, which takes commands, or behind setup, which takes a display list
    #[arg(long, default_value = Design::default().name(), value_parser = one_of(Design::ALL, Design::name))]
    design: Design,
    /// The chip's cycles, or the same fragments without its waits [default: v2200 for core, else fast]
    #[arg(long, value_parser = one_of(TIMINGS, Timing::name))]
    timing: Option<Timing>,
    /// Fragments a beat; more than 1 need --timing fast
    #[arg(long, value_name = "1|2|4", default_value_t = 1)]
    lanes: usize,
}

/// Parses one of `choices` by its name.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(name)).map(move |given| {
        let named = choices.into_iter().find(|&choice| name(choice) == given);
        named.expect("the parser takes only these names")
    })
}

impl ConfigArgs {
    /// A wrong combination is a usage error.
    pub fn config(&self) -> anyhow::Result<Config> {
        let config = Config::new(
            self.timing.unwrap_or(self.design.default_timing()),
            self.lanes,
        );
        config
            .map(|config| config.with_design(self.design))
            .map_err(|error| match error {
                ConfigError::NeedsFast(_) => {
                    diagnostic::usage(format!("{error}: add --timing fast"))
                }
                ConfigError::Lanes(_) => diagnostic::usage(error),
            })
    }
}
