//! The log, for those who work on gabarito. `GABARITO_LOG=debug` turns it on.

use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::time::uptime;
use tracing_subscriber::prelude::*;

/// Sends to standard error what `GABARITO_LOG` asks for: a level, or `gabarito_runner=debug` for one part.
pub fn start() {
    let Ok(wanted) = std::env::var("GABARITO_LOG") else { return };
    match wanted.parse::<Targets>() {
        Ok(filter) => {
            let lines = tracing_subscriber::fmt::layer().with_timer(uptime()).with_writer(std::io::stderr);
            tracing_subscriber::registry().with(lines).with(filter).init();
        }
        Err(error) => crate::terminal::tell(&format!("GABARITO_LOG: {error}")),
    }
}
