//! File names and anchor names.

/// The extensions of documents, images, media, archives, data and source code.
///
/// A list is needed because `v1.2`, `Foo.bar` and `example.com` are not file names.
const FILE_EXTENSIONS: &str = "md markdown mdown mkd mdx rst adoc asciidoc txt html htm xhtml \
    pdf tex bib rtf epub doc docx xls xlsx ppt pptx odt ods odp ipynb rmd qmd \
    png jpg jpeg gif svg webp avif bmp ico tif tiff eps psd drawio puml mmd \
    mp3 mp4 m4a wav ogg webm mov avi vtt woff woff2 ttf otf eot zip tar gz tgz bz2 xz zst 7z jar \
    json jsonc jsonl yaml yml toml xml xsd csv tsv ini cfg conf properties lock proto graphql sql \
    ttl abnf cff diff patch css scss less js mjs cjs jsx ts mts tsx vue svelte wasm \
    c h cc cpp cxx hpp cu cs fs rs go py pyi rb php java kt kts scala groovy gradle swift dart lua \
    pl r jl hs ml ex exs erl clj zig nix sol tf hcl sh bash zsh ps1 bat cmake mk bzl bazel";

/// A longer name or list gets no suggestion, which keeps the time for many missing names linear.
const MAX_NAME_LENGTH: usize = 128;
const MAX_CANDIDATE_COUNT: usize = 1000;
const MIN_SIMILARITY: f64 = 0.66;

/// Returns the extension of the last segment of `path`, if it is that of a common type of file.
///
/// ```
/// assert_eq!(urigram_lint::find_file_extension("../logo@2x.PNG"), Some("png"));
/// assert_eq!(urigram_lint::find_file_extension("releases/v1.2"), None);
/// ```
pub fn find_file_extension(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.').filter(|(_, suffix)| !suffix.contains('/'))?;
    FILE_EXTENSIONS.split_ascii_whitespace().find(|known| known.eq_ignore_ascii_case(extension))
}

/// Returns the item of `candidates` that is most similar to `name`, if one is similar enough.
pub fn find_nearest_name<'c>(
    name: &str,
    candidates: impl ExactSizeIterator<Item = &'c str>,
) -> Option<&'c str> {
    if name.len() > MAX_NAME_LENGTH || candidates.len() > MAX_CANDIDATE_COUNT {
        return None;
    }
    let name = name.to_lowercase();
    let compute_similarity = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let length = name.chars().count().max(candidate.chars().count());
        let to_similarity = |distance: usize| 1.0 - distance as f64 / length as f64;
        // The bound excludes most candidates in linear time.
        match to_similarity(compute_min_distance(&name, &candidate)) {
            bound if bound < MIN_SIMILARITY => bound,
            _ => to_similarity(strsim::osa_distance(&name, &candidate)),
        }
    };
    let scored = candidates
        .filter(|candidate| (name.len() / 2..=name.len() * 2).contains(&candidate.len()))
        .map(|candidate| (compute_similarity(candidate), candidate))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY);
    let nearest = scored.max_by(|left, right| left.0.total_cmp(&right.0).then(right.1.cmp(left.1)));
    nearest.map(|(_, candidate)| candidate)
}

/// A lower bound of the edit distance: the characters of one text that the other lacks.
fn compute_min_distance(first: &str, second: &str) -> usize {
    let mut balances = [0_isize; 64];
    first.chars().for_each(|character| balances[character as usize % 64] += 1);
    second.chars().for_each(|character| balances[character as usize % 64] -= 1);
    let sum_excess =
        |sign: isize| balances.iter().map(|balance| (sign * balance).max(0)).sum::<isize>();
    sum_excess(1).max(sum_excess(-1)).unsigned_abs()
}
