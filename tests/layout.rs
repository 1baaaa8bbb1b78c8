//! Imports between the library's modules point one way.

use std::fs;
use std::path::{Path, PathBuf};

/// A module imports only from the groups before its own.
const GROUPS: [&[&str]; 11] = [
    &["rules"],
    &["encoding", "scheme_properties"],
    &["text"],
    &["diagnostics"],
    &["uri"],
    &["scheme"],
    &["extract", "interop", "policy", "repair", "request", "rfc1808", "template"],
    &["validator"],
    &["conformance"],
    &["reference"],
    &["macro_support"],
];

/// An exported macro is named from the root, and not from the module that declares it.
fn find_module(name: &str) -> &str {
    match name {
        "__impl_text_traits" => "uri",
        "typed_uri" | "__impl_conversions" | "__impl_typed_operations" => "scheme",
        module => module,
    }
}

fn list_sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| list_sources(entry.unwrap().path())).collect(),
        Err(_) => path
            .extension()
            .is_some_and(|extension| extension == "rs")
            .then_some(path)
            .into_iter()
            .collect(),
    }
}

#[test]
fn modules_import_only_from_earlier_modules() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let find_group = |module: &str| GROUPS.iter().position(|group| group.contains(&module));
    let mut violations = Vec::new();
    for path in list_sources(root.clone()).into_iter().filter(|path| !path.ends_with("src/lib.rs"))
    {
        let top_level = Path::new(path.strip_prefix(&root).unwrap().iter().next().unwrap());
        let module = top_level.file_stem().unwrap().to_str().unwrap();
        let group = find_group(module).unwrap_or_else(|| panic!("{module} is in no group"));
        for line in fs::read_to_string(&path).unwrap().lines().filter(|line| {
            !["//", "#[doc"].iter().any(|start| line.trim_start().starts_with(start))
        }) {
            // A macro's body is code of the module that calls it.
            for rest in line.replace("$crate::", "").split("crate::").skip(1) {
                let imported = rest
                    .split(|character: char| !character.is_alphanumeric() && character != '_')
                    .next()
                    .unwrap();
                let imported = find_module(imported);
                if imported != module && find_group(imported).is_none_or(|other| other >= group) {
                    violations.push(format!("{}: {}", path.display(), line.trim()));
                }
            }
        }
    }
    assert!(violations.is_empty(), "{}", violations.join("\n"));
}

/// `tests/inlined` compares each of these with its rule.
#[test]
fn only_the_tested_fast_paths_are_attached() {
    let mut fast_paths = Vec::new();
    for path in list_sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) {
        let source = fs::read_to_string(path).unwrap();
        let arguments = source.split("@fast_path(").skip(1);
        fast_paths.extend(arguments.map(|rest| rest.split(')').next().unwrap().to_owned()));
    }
    fast_paths.sort();
    assert_eq!(fast_paths, ["fast::HttpUri", "fast::IriReference", "fast::UriReference"]);
}
