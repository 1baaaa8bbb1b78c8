//! Every scanner that this CPU supports, against the scalar one.

use std::prelude::rust_2024::*;
use std::sync::Mutex;

use fastrand::Rng;

use super::dispatch::{Scanner, dispatch};
use super::kernel::{DelimitedSet, Kernel, ParserKernel, Scan, TextParser};
use super::scalar::Scalar;
use crate::char_set::{CharSet, UnicodeSet, chars, range, unicode};

/// Held by each test that selects the scanner, which is global.
static SELECTION: Mutex<()> = Mutex::new(());

const DIGITS: CharSet = range(b'0', b'9');
const COLON: &CharSet = &chars(":");
const ESCAPED: CharSet = CharSet::HEX.union(CharSet::ESCAPES);
const BASIC_PLANE: CharSet =
    unicode(&UnicodeSet::new("", &['\u{A0}'..='\u{D7FF}', '\u{F900}'..='\u{FDCF}']));
const PRIVATE_USE: CharSet = unicode(&UnicodeSet::new("", &['\u{E000}'..='\u{F8FF}', '😀'..='😀']));

const SETS: [CharSet; 11] = [
    DIGITS,
    ESCAPED,
    ESCAPED.with(b'/'),
    ESCAPED.union(BASIC_PLANE),
    ESCAPED.union(BASIC_PLANE).union(PRIVATE_USE).with(b'/'),
    DIGITS.union(PRIVATE_USE),
    // The masks are not exact for these: they hold NUL, or escapes without the hex digits.
    range(0, 0x7F),
    chars("1\0"),
    CharSet::ESCAPES,
    CharSet::ESCAPES.union(chars("1/")),
    CharSet::EMPTY,
];

/// Every kind of scan for a set, from one offset.
#[derive(Clone, Copy)]
struct AllScans<'s>(&'s CharSet, usize);

impl<T: AsRef<[u8]>> Kernel<T> for AllScans<'_> {
    type Output = (usize, (usize, usize), Option<usize>, u32, bool);

    #[inline(always)]
    fn run<S: Scan>(self, text: T, scanner: S) -> Self::Output {
        let (Self(set, offset), text) = (self, text.as_ref());
        let split_set = DelimitedSet::new(&set.difference(*COLON), b':');
        (
            scanner.find_run_end(set, text, offset),
            scanner.find_split_run_ends(&split_set, text, offset),
            scanner.find_member(set, text, offset),
            scanner.compute_member_mask(set, text, offset) as u32,
            scanner.compute_member_masks([set, COLON], text, offset)
                == [set, COLON].map(|set| scanner.compute_member_mask(set, text, offset)),
        )
    }
}

/// Runs a kernel with the scanner that parsers get.
struct Inlined<K>(K);

impl<'a, K: Kernel<&'a str>> TextParser<'a> for Inlined<K> {
    type Output = K::Output;
    const IS_SPECIALIZED: bool = false;

    #[inline(always)]
    fn run_inlined<S: Scan>(self, text: &'a str, scanner: S) -> K::Output {
        self.0.run(text, scanner)
    }

    fn run_uninlined(self, text: &'a str) -> K::Output {
        self.0.run(text, Scalar)
    }
}

/// Mostly members, so that runs get long, with every kind of byte that can end one.
fn generate_text(rng: &mut Rng) -> Vec<u8> {
    const RUN_ENDS: [&str; 14] = [
        "%", "%4", "%g1", "/", ":", " ", "\0", "\u{80}", "\u{A0}", "\u{800}", "\u{D7FF}",
        "\u{E000}", "\u{FFFD}", "😀",
    ];
    let mut text = Vec::new();
    for _ in 0..rng.u8(..7) {
        match rng.u8(..20) {
            ..8 => text.extend(b"1".repeat(rng.usize(1..70))),
            8..16 => {
                text.extend(["%41", "é", "豆"][rng.usize(..3)].repeat(rng.usize(1..30)).bytes())
            }
            16..19 => text.extend(RUN_ENDS[rng.usize(..RUN_ENDS.len())].bytes()),
            _ => text.extend([rng.u8(..), rng.u8(..)]),
        }
        if rng.u8(..4) == 0 {
            text.push(b':');
        }
    }
    text.truncate(text.len().saturating_sub(rng.usize(..3)));
    text
}

/// Every offset that is not inside a UTF-8 character.
fn list_start_offsets(text: &[u8]) -> Vec<usize> {
    let lengths = text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().map(char::len_utf8).chain(chunk.invalid().iter().map(|_| 1))
    });
    lengths.fold(std::vec![0], |mut offsets, length| {
        offsets.push(offsets[offsets.len() - 1] + length);
        offsets
    })
}

#[test]
#[cfg_attr(miri, ignore = "it is too slow")]
fn every_scanner_agrees_with_the_scalar_one() {
    let _guard = SELECTION.lock();
    let mut rng = Rng::with_seed(3986);
    // `.ci/run release` runs them all.
    let text_count = if cfg!(debug_assertions) { 40 } else { 400 };
    for text in (0..text_count).map(|_| generate_text(&mut rng)) {
        for offset in list_start_offsets(&text) {
            for set in &SETS {
                let kernel = AllScans(set, offset);
                let expected = kernel.run(&text, Scalar);
                assert_eq!(
                    expected.2,
                    (offset..text.len()).find(|&index| set.contains_byte(text[index]))
                );
                for scanner in Scanner::available() {
                    assert!(scanner.select() && Scanner::current() == scanner);
                    // Rules are inlined only for text that is UTF-8.
                    let cached = str::from_utf8(&text)
                        .map_or(expected, |text| dispatch(text, ParserKernel(Inlined(kernel))));
                    let actual = [dispatch(&text, kernel), cached];
                    assert_eq!(
                        actual,
                        [expected; 2],
                        "{scanner:?} at {offset} in {}",
                        text.escape_ascii()
                    );
                }
            }
        }
    }
}

/// The end of the run of a set at offset 0.
#[derive(Clone, Copy)]
struct RunEnd(&'static CharSet);

impl Kernel<&str> for RunEnd {
    type Output = usize;

    #[inline(always)]
    fn run<S: Scan>(self, text: &str, scanner: S) -> usize {
        scanner.find_run_end(self.0, text.as_bytes(), 0)
    }
}

/// Each text is all of its allocation, so Miri detects a load of any byte before or after it.
#[test]
fn no_load_leaves_the_text() {
    let _guard = SELECTION.lock();
    // Escapes use every kind of test, and "/" makes a parser load its second window.
    let kernel = RunEnd(const { &ESCAPED.with(b'/') });
    assert!(!cfg!(miri) || Scanner::available().count() > 1, "enable SIMD with RUSTFLAGS");
    for scanner in Scanner::available().filter(|&scanner| scanner != Scanner::Scalar) {
        for length in (0..=68).chain(124..=130) {
            let text: Box<str> = "1".repeat(length).into();
            assert!(scanner.select());
            let actual =
                [dispatch(&*text, kernel), dispatch(&*text, ParserKernel(Inlined(kernel)))];
            assert_eq!(actual, [length; 2], "{scanner:?}");
        }
    }
}

/// A CPU passes this with any masked load, so `.ci/run` runs it under QEMU too.
#[test]
#[cfg(all(unix, not(miri)))]
#[allow(unsafe_code)]
fn no_load_reaches_the_page_after_the_text() {
    // A multiple of every page size.
    const SIZE: usize = 1 << 16;

    // SAFETY: the mapping is new and is never unmapped, and the slice covers only its accessible half.
    let memory = unsafe {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        let start = libc::mmap(core::ptr::null_mut(), 2 * SIZE, libc::PROT_NONE, flags, -1, 0);
        assert_eq!(libc::mprotect(start, SIZE, libc::PROT_READ | libc::PROT_WRITE), 0);
        core::slice::from_raw_parts_mut(start.cast::<u8>(), SIZE)
    };
    memory.fill(b'1');
    for (length, gap) in (0..140).flat_map(|length| (0..70).map(move |gap| (length, gap))) {
        let text = str::from_utf8(&memory[SIZE - gap - length..SIZE - gap]).unwrap();
        for kernel in [AllScans(&DIGITS, 0), AllScans(&DIGITS, length)] {
            let actual = [dispatch(text, kernel), dispatch(text, ParserKernel(Inlined(kernel)))];
            assert_eq!(
                actual,
                [kernel.run(text, Scalar); 2],
                "{length} bytes, {gap} before the end"
            );
        }
    }
}
