//! The options that choose one configuration of the core.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use verite::rtl::{Config, ConfigError, Timing};

use crate::diagnostic;

const TIMINGS: [Timing; 2] = [Timing::V2200, Timing::Fast];

#[derive(clap::Args)]
pub struct ConfigArgs {
    /// The chip's cycles, or the same fragments without its waits
    #[arg(long, default_value = Timing::default().name(), value_parser = timing())]
    timing: Timing,
    /// Fragments a beat; more than 1 need --timing fast
    #[arg(long, value_name = "1|2|4", default_value_t = 1)]
    lanes: usize,
}

fn timing() -> impl TypedValueParser<Value = Timing> {
    PossibleValuesParser::new(TIMINGS.map(Timing::name)).map(|name| {
        let named = TIMINGS.into_iter().find(|timing| timing.name() == name);
        named.expect("the parser takes only these names")
    })
}

impl ConfigArgs {
    /// A wrong combination is a usage error.
    pub fn config(&self) -> anyhow::Result<Config> {
        Config::new(self.timing, self.lanes).map_err(|error| match error {
            ConfigError::NeedsFast(_) => diagnostic::usage(format!("{error}: add --timing fast")),
            ConfigError::Lanes(_) => diagnostic::usage(error),
        })
    }
}
