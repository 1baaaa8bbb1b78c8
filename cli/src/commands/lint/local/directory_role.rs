//! The directories and files whose links do not resolve against their own location.

use super::file_tree::Node;
use super::lookup::has_word;

/// The directories of files that a generator includes in other pages, or copies to a new project.
const PARTIAL_DIRECTORIES: &str = "include includes partial partials snippets fragments reusables \
    layouts shortcodes template templates overrides theme themes issue_template \
    pull_request_template javadoc doc-files archetypes skeleton scaffold boilerplate";
/// The directories of partial copies of other projects.
const VENDOR_DIRECTORIES: &str = "node_modules bower_components vendor vendored third_party \
    third-party thirdparty 3rdparty site-packages deps";
/// The directories to which a build writes HTML.
const OUTPUT_DIRECTORIES: &str = "_site _build _book build dist out target coverage apidocs";
/// The files that Sphinx, MkDocs, Javadoc, Doxygen, pkgdown and rustdoc add to their output.
const OUTPUT_FILES: &str = "searchindex.js sitemap.xml.gz element-list package-list doxygen.css \
    pkgdown.yml static.files";
/// The last word in the name of a directory with the input or the expected output of tests.
const TEST_WORDS: &str = "test tests testdata testfiles testcases fixture fixtures testfixtures \
    snapshots golden goldens cassettes";
/// These name a directory of tests only for data files, since `spec` can also hold a specification.
const TEST_DATA_WORDS: &str = "spec specs e2e mock mocks corpus fuzz testing testsuite expected";

/// The words of a name in `snake_case`, `kebab-case` or `camelCase`.
fn split_words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut rest in name.split(['_', '-', '.']).filter(|part| !part.is_empty()) {
        while let Some(index) = (rest.as_bytes().array_windows())
            .position(|[left, right]| left.is_ascii_lowercase() && right.is_ascii_uppercase())
        {
            words.push(&rest[..=index]);
            rest = &rest[index + 1..];
        }
        words.push(rest);
    }
    words
}

/// Whether a directory called `name`, such as `unit-tests`, `jvmTest` or `__fixtures__`, has the
/// data of tests.
pub fn is_test_directory(name: &str) -> bool {
    let words = split_words(name);
    words.last().is_some_and(|last| has_word(TEST_WORDS, last))
        || has_word(TEST_WORDS, &words.concat())
}

/// Like [`is_test_directory`], for data files. A name such as `test-runner` is enough for those.
pub fn may_have_test_data(name: &str) -> bool {
    is_test_directory(name)
        || (split_words(name).iter())
            .any(|word| has_word(TEST_WORDS, word) || has_word(TEST_DATA_WORDS, word))
}

/// Whether `file`, below `directories`, is a part of other pages or the data of a test.
pub fn is_partial(directories: &[&Node], file: &Node) -> bool {
    let stem = file.name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    // A README describes its own directory, and one further down is a part of the content.
    let content_count = directories.len().saturating_sub(usize::from(stem == "readme"));
    let has_other_base = |directory: &&Node| {
        has_word(PARTIAL_DIRECTORIES, directory.name.trim_matches(['_', '.']))
            || is_test_directory(&directory.name)
            || directory.name.contains("{{")
            // A hidden directory has the input of a tool, but GitHub shows the pages of its own.
            || directory.name.starts_with('.') && directory.name != ".github"
    };
    directories[..content_count].iter().any(has_other_base)
        || stem.rsplit(['_', '-']).next() == Some("template")
        || stem.starts_with('_') && stem != "_index"
}

/// Whether `directory` has a copy of sources that are elsewhere, or what a build made of them.
///
/// Such a copy is often partial or out of date, and its links are not corrected in it.
pub fn is_derived(directory: &Node, is_html: bool) -> bool {
    has_word(VENDOR_DIRECTORIES, &directory.name)
        || is_html
            && (has_word(OUTPUT_DIRECTORIES, &directory.name)
                || directory.find_any_child(OUTPUT_FILES).is_some())
}
