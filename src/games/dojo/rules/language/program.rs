//! Compiled programs and their banks.

use std::sync::Arc;

use super::Instruction;

pub(crate) const MAX_BANKS: usize = 50;
pub(super) const MAX_BANK_LENGTH: usize = 1000;

/// A compiled program, which is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program(pub(super) Arc<Contents>);

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Contents {
    pub name: Option<String>,
    pub author: Option<String>,
    pub banks: Vec<Bank>,
}

impl Program {
    /// What its `Name` header says.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// What its `Author` header says.
    pub fn author(&self) -> Option<&str> {
        self.0.author.as_deref()
    }

    /// Its 1 to 50 banks.
    pub fn banks(&self) -> &[Bank] {
        &self.0.banks
    }
}

/// A run of instructions that is copied from bot to bot as a whole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    pub(super) name: String,
    pub(super) line: usize,
    pub(super) instructions: Vec<Instruction>,
}

impl Bank {
    /// Whatever follows the word `bank`, which may be nothing.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The line of the source that opens it, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its instructions, of which there may be none.
    pub fn instructions(&self) -> &[Instruction] {
        &self.instructions
    }
}
