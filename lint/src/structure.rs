//! What the parser finds in Markdown or MDX besides links. The document's outline is made from it.

use std::collections::HashSet;
use std::ops::Range;

#[derive(Default)]
pub(crate) struct Structure {
    pub document: String,
    pub front_matter_length: usize,
    pub headings: Vec<String>,
    /// The text of the open heading, or else of the latest one.
    pub heading: String,
    pub is_in_heading: bool,
    pub code_ranges: Vec<Range<usize>>,
    /// The range of each reference definition, and its label in lower case.
    pub definitions: Vec<(Range<usize>, String)>,
    pub used_labels: HashSet<String>,
}
