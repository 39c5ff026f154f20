//! The ways to give a tool a snippet: a file, a built-in name, `-` for standard input, or `-e CODE`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::super::{roms, words};
use crate::machine::storage::Source;
use crate::tools::{ToolContext, ToolError, fetch};

const STANDARD_INPUT: &str = "-";

/// Where a snippet comes from.
#[derive(Clone)]
pub enum Origin {
    /// A file, a built-in name or standard input.
    Word(PathBuf),
    Code(String),
}

/// The snippet of a tool that takes one.
#[derive(Args)]
pub struct OneSnippet {
    /// A file, a built-in name, or - for standard input
    #[arg(required_unless_present = "code", conflicts_with = "code")]
    file: Option<PathBuf>,
    /// The snippet itself, in place of a file
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
}

/// Reads a command's snippets. Standard input is read once, however often it is named.
pub struct Reader<'a> {
    tools: &'a dyn ToolContext,
    input: Option<String>,
}

impl Origin {
    /// The word that would give the snippet again. Standard input has none.
    pub fn lasting_word(&self) -> Option<&Path> {
        match self {
            Self::Word(word) if word.as_os_str() != STANDARD_INPUT => Some(word),
            _ => None,
        }
    }
}

impl OneSnippet {
    pub fn read(&self, tools: &dyn ToolContext) -> Result<String, ToolError> {
        let code = || Origin::Code(self.code.clone().unwrap_or_default());
        Ok(Reader::new(tools).read(&self.file.clone().map_or_else(code, Origin::Word))?.text)
    }
}

impl<'a> Reader<'a> {
    pub fn new(tools: &'a dyn ToolContext) -> Self {
        Self { tools, input: None }
    }

    /// A snippet's name and its code. One given by `-e` is named by its code.
    pub fn read(&mut self, origin: &Origin) -> Result<Source, ToolError> {
        let code_in = |Source { name, text }| Source { name, text: roms::code_in(&text).to_owned() };
        let (what, snippet) = match (origin, origin.lasting_word()) {
            (Origin::Code(code), _) => {
                ("the code after -e".to_owned(), Source { name: code.clone(), text: code.clone() })
            }
            (_, Some(word)) => (word.display().to_string(), code_in(fetch(&roms::library(), word, self.tools)?)),
            (_, None) => {
                let text = self.input.take().map_or_else(|| self.tools.read_input(), Ok)?;
                let source = Source { name: "standard input".to_owned(), text: self.input.insert(text).clone() };
                (source.name.clone(), code_in(source.within_limits().map_err(ToolError::Failed)?))
            }
        };
        if snippet.text.trim().is_empty() {
            return Err(ToolError::failed(format!("{what} is blank")));
        }
        if let Some(padding) = words::padding(&snippet.text) {
            self.tools.warn(&format!("The length of {what} includes {padding}."));
        }
        Ok(snippet)
    }
}
