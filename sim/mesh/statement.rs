//! What OBJ and material files have in common: statements of words, and numbers.

use std::{borrow::Cow, io, path::Path};

use super::{LineError, MeshError};
use crate::limits;

/// Calls `visit` with the keyword and the rest of each statement in a file.
pub fn for_each(
    path: &Path,
    mut visit: impl FnMut(&str, &str) -> Result<(), LineError>,
) -> Result<(), MeshError> {
    let bytes = limits::read_file(path).map_err(|cause| unreadable(path, cause))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut lines = (1..).zip(text.split('\n').flat_map(split_at_returns));
    while let Some((line, first)) = lines.next() {
        let mut statement = Cow::from(uncommented(first));
        while statement.ends_with('\\') {
            let next = lines.next().map_or("", |(_, next)| uncommented(next));
            let joined = statement.to_mut();
            joined.pop();
            joined.extend([" ", next]);
        }
        let split = statement.split_once(char::is_whitespace);
        let (keyword, rest) = split.unwrap_or((&statement, ""));
        visit(keyword, rest.trim()).map_err(|cause| MeshError::Line {
            path: path.into(),
            line,
            cause,
        })?;
    }
    Ok(())
}

pub fn unreadable(path: &Path, cause: io::Error) -> MeshError {
    MeshError::Unreadable {
        path: path.into(),
        cause,
    }
}

/// A carriage return ends a line too, unless the line feed after it does.
fn split_at_returns(line: &str) -> impl Iterator<Item = &str> {
    line.trim_end_matches('\r').split('\r')
}

/// A comment starts at a `#` that starts a word: names such as `Material#25` hold one.
fn uncommented(line: &str) -> &str {
    let starts_word = |&at: &usize| at == 0 || line[..at].ends_with(char::is_whitespace);
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_word);
    line[..comment.unwrap_or(line.len())].trim()
}

/// The words of a statement that holds no name, so that any `#` starts a comment.
pub fn words(rest: &str) -> impl Iterator<Item = &str> + Clone {
    let before_comment = rest.split_once('#').map_or(rest, |(before, _)| before);
    before_comment.split_whitespace()
}

/// Reads a finite number.
pub fn number(word: &str) -> Result<f64, LineError> {
    match word.parse::<f64>() {
        Ok(value) if value.is_finite() => Ok(value),
        _ if word.contains(',') => Err(LineError::Comma(excerpt(word))),
        _ => Err(LineError::Number(excerpt(word))),
    }
}

/// As much of a word as a message should quote.
pub fn excerpt(word: &str) -> String {
    word.chars().take(40).collect()
}
