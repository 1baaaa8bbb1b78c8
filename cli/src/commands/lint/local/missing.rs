//! The errors for a missing file and a missing anchor, with the nearest name.

use std::ops::Range;

use urigram::encoding::decode;
use urigram::text::printable;
use urigram_lint::{Problem, ProblemKind, find_nearest_name};

use super::document::Document;
use super::file_tree::{Node, NodeKind};
use super::lookup::LinkPath;
use super::site::Generator;

/// `directory` lacks the segment of `path` at `index`. `span` is the path in the link's text.
pub fn check_missing_path(
    document: &Document<'_>,
    path: LinkPath<'_>,
    directory: &Node,
    index: usize,
    span: Range<usize>,
) -> Option<Problem> {
    let (name, is_last) = (path.segments[index], index + 1 == path.segments.len());
    // Without an extension, the path may be a route, unless only its case is wrong.
    if path.extension.is_none() && (!is_last || document.find_generator().is_some()) {
        return None;
    }
    let children = directory.list_children().iter();
    let names = children.map(|child| {
        if is_last || child.kind == NodeKind::Directory { child.name.as_str() } else { "" }
    });
    let nearest_name = find_nearest_name(name, names);
    let has_wrong_case = nearest_name.is_some_and(|nearest| nearest.eq_ignore_ascii_case(name));
    if path.extension.is_none() && !has_wrong_case
        || document.may_be_supplied(path, directory, index)
    {
        return None;
    }
    let message = if is_last {
        "this file does not exist"
    } else {
        "a directory in this path does not exist"
    };
    Some(create_problem(ProblemKind::MissingFile, message, nearest_name, span))
}

/// Returns a problem if none of `files`, which can each serve the link `text`, has `fragment`.
pub fn check_anchor(
    document: &Document<'_>,
    files: &[&Node],
    text: &str,
    fragment: &str,
) -> Option<Problem> {
    let name = decode(fragment).ok().filter(|name| !name.is_empty())?;
    let mut first_outline = None;
    for file in files {
        let outline = file.read_outline(&document.forest.scopes)?;
        // A browser tries the fragment as it is written too.
        if outline.may_have_anchor(&name) || name != fragment && outline.may_have_anchor(fragment) {
            return None;
        }
        if document.find_generator() == Some(Generator::Maven) && outline.has_doxia_anchor(&name) {
            return None;
        }
        if document.has_custom_slugs() && outline.has_custom_anchor(&name) {
            return None;
        }
        first_outline.get_or_insert(outline);
    }
    let nearest_name = first_outline?.find_nearest_anchor(&name);
    let (message, span) =
        ("the document has no such heading or id", text.len() - fragment.len()..text.len());
    Some(create_problem(ProblemKind::MissingAnchor, message, nearest_name.as_deref(), span))
}

fn create_problem(
    kind: ProblemKind,
    message: &str,
    nearest_name: Option<&str>,
    span: Range<usize>,
) -> Problem {
    match nearest_name.map(printable) {
        Some(name) => Problem::new(kind, &format!("{message}; the nearest name is `{name}`"), span),
        None => Problem::new(kind, message, span),
    }
}
