//! The compiler's errors and warnings.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::Program;

/// The outcome of compiling.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The program, unless there was an error.
    pub program: Option<Program>,
    /// Every error and warning, in the order of the source.
    pub diagnostics: Vec<Diagnostic>,
}

/// Whether a diagnostic stops the program from being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The program is still produced.
    Warning,
    /// No program is produced.
    Error,
}

impl Display for Severity {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// An error or a warning. It is displayed as `3:5: error: mvoe is not an instruction; did you mean move?`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// A suggested fix.
    pub suggestion: Option<String>,
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}: {}", self.line, self.column, self.severity, self.message)?;
        if let Some(suggestion) = &self.suggestion {
            write!(f, "; {suggestion}")?;
        }
        Ok(())
    }
}

impl Diagnostic {
    pub(super) fn error(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, line, column, message: message.into(), suggestion: None }
    }

    pub(super) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn advise(self, suggestion: impl Into<String>) -> Self {
        Self { suggestion: Some(suggestion.into()), ..self }
    }

    /// Suggests what was meant, if there is a guess. That replaces any general advice, being more useful.
    pub(super) fn guess(self, meant: Option<&str>) -> Self {
        match meant {
            Some(meant) => self.advise(format!("did you mean {meant}?")),
            None => self,
        }
    }
}
