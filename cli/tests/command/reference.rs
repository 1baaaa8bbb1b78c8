//! `urigram reference`.

use std::fs;

use crate::run_urigram;

#[test]
fn overwrites_only_generated_files() {
    let directory = tempfile::tempdir().unwrap();
    let write_site = || run_urigram(&["reference", directory.path().to_str().unwrap()], "").status;
    assert_eq!([write_site(), write_site()], [0, 0]);
    fs::write(directory.path().join("style.css"), "user content").unwrap();
    fs::remove_file(directory.path().join("index.html")).unwrap();
    assert_eq!(write_site(), 2);
    assert_eq!(fs::read_to_string(directory.path().join("style.css")).unwrap(), "user content");
    assert!(!directory.path().join("index.html").exists());
}

#[test]
fn includes_only_a_build_of_the_playground() {
    let directory = tempfile::tempdir().unwrap();
    let [site, script] = ["site", "build.js"].map(|name| directory.path().join(name));
    let write_site = |content: &str| {
        fs::write(&script, content).unwrap();
        let [site, script] = [&site, &script].map(|path| path.to_str().unwrap());
        run_urigram(&["reference", site, "--playground", script], "").status
    };
    assert_eq!((write_site("\0asm"), site.exists()), (2, false));
    assert_eq!(write_site("// urigram playground\nstart();"), 0);
    assert!(fs::read_to_string(site.join("playground.js")).unwrap().ends_with("start();"));
}
