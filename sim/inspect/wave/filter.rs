//! Chooses signals by name.

use wildmatch::WildMatch;

use super::layout::RUN;
use crate::record::{RecordError, Taps};
use crate::rtl::hdl::Signal;

/// The places of the signals that a pattern names, or that lie in a block that one names. A pattern
/// that names nothing is an error.
pub fn select(
    taps: &Taps,
    labels: &[Signal],
    patterns: &[String],
) -> Result<Vec<usize>, RecordError> {
    let mut is_kept = vec![patterns.is_empty(); taps.paths.len()];
    for pattern in patterns.iter().map(|pattern| pattern.trim()) {
        // A name that is copied from a viewer has the top scope and a bit range.
        let name = pattern.split('[').next().unwrap_or(pattern);
        let glob = WildMatch::new_case_insensitive(name);
        // A stream's `rows.valid` is the net `rows_valid`.
        let flat = |name: &str| {
            name.rsplit_once('.')
                .map(|(stream, net)| format!("{stream}_{net}"))
        };
        let in_stream = flat(name).map(|name| WildMatch::new_case_insensitive(&name));
        let names = |path: &str| {
            let blocks = path.match_indices('.').map(|(dot, _)| &path[..dot]);
            blocks.chain([path]).any(|name| glob.matches(name))
                || in_stream.as_ref().is_some_and(|glob| glob.matches(path))
        };
        let names_in_core = |path: &str| {
            names(path) || names(Taps::within_core(path)) || names(&format!("{}.{path}", taps.top))
        };
        let mut is_known = names_in_core("clk")
            || (labels.iter()).any(|label| names(&format!("{RUN}.{}", label.name)));
        for (is_kept, path) in is_kept.iter_mut().zip(&taps.paths) {
            if names_in_core(path) {
                (*is_kept, is_known) = (true, true);
            }
        }
        if !is_known {
            return Err(taps.missing(pattern));
        }
    }
    Ok((0..is_kept.len()).filter(|&i| is_kept[i]).collect())
}
