//! AVX-512 and AVX2. A value of either scanner type proves that the CPU has its features.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use super::kernel::Kernel;
use super::vector::{Lanes, ROW_BITS, load_padded};

macro_rules! has_features {
    ($($feature:tt),+) => {{
        #[cfg(feature = "std")]
        let is_detected = $(std::is_x86_feature_detected!($feature))&&+;
        #[cfg(not(feature = "std"))]
        let is_detected = cfg!(all($(target_feature = $feature),+));
        is_detected
    }};
}

pub(super) fn has_avx512() -> bool {
    has_avx2() && has_features!("avx512f", "avx512bw")
}

/// The CPUs that lack VBMI, such as Skylake, lower their clock for 64-byte vectors, and so are faster with AVX2.
pub(super) fn has_fast_avx512() -> bool {
    has_features!("avx512vbmi")
}

pub(super) fn has_avx2() -> bool {
    has_features!("avx2", "bmi1", "bmi2", "popcnt")
}

#[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2,popcnt")]
pub(super) fn run_with_avx512<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    kernel.run(text, Avx512)
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run_with_avx2<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    kernel.run(text, Avx2)
}

#[inline(always)]
fn to_vector(bytes: [u8; 16]) -> __m128i {
    // SAFETY: both types are 16 plain bytes.
    unsafe { transmute(bytes) }
}

#[derive(Clone, Copy)]
struct Avx512;

impl Lanes for Avx512 {
    const WIDTH: usize = 64;
    type Window = __m512i;

    #[inline(always)]
    fn load_window(self, text: &[u8], offset: usize) -> __m512i {
        let (start, length) =
            (text.as_ptr().wrapping_add(offset), text.len().saturating_sub(offset));
        // Masked loads alone are five times slower on long texts that are not in the cache.
        if length >= 64 {
            // SAFETY: `self` proves the features, and 64 bytes of `text` follow `start`.
            return unsafe { _mm512_loadu_si512(start.cast()) };
        }
        // SAFETY: `self` proves the features, and the mask covers only bytes of `text`.
        unsafe { _mm512_maskz_loadu_epi8(_bzhi_u64(!0, length as u32), start.cast()) }
    }

    #[inline(always)]
    fn match_table(self, window: __m512i, table: &[u8; 16]) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe {
            let high = _mm512_and_si512(_mm512_srli_epi16(window, 4), _mm512_set1_epi8(15));
            let bit = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(to_vector(ROW_BITS)), high);
            let row = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(to_vector(*table)), window);
            _mm512_test_epi8_mask(row, bit)
        }
    }

    #[inline(always)]
    fn match_range(self, window: __m512i, first: u8, last: u8) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe {
            let distance = _mm512_sub_epi8(window, _mm512_set1_epi8(first as i8));
            _mm512_cmple_epu8_mask(distance, _mm512_set1_epi8((last - first) as i8))
        }
    }
}

#[derive(Clone, Copy)]
struct Avx2;

#[derive(Clone, Copy)]
struct Avx2Vector {
    bytes: __m256i,
    /// The bit of a table's row that each byte selects, which is the same for every set.
    row_bits: __m256i,
}

impl Avx2 {
    #[inline(always)]
    fn create_vector(self, bytes: __m256i) -> Avx2Vector {
        // A byte above ASCII selects an empty row, so any nonzero bit makes it compare unequal.
        const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 1, 1, 1, 1, 1, 1, 1];

        // SAFETY: `self` proves the features.
        let row_bits = unsafe {
            let high = _mm256_and_si256(_mm256_srli_epi16(bytes, 4), _mm256_set1_epi8(15));
            _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(to_vector(BITS)), high)
        };
        Avx2Vector { bytes, row_bits }
    }

    /// The 32 bytes of `rest` from `offset` on, padded with zeros, with no branch on their number.
    ///
    /// AVX2 masks a load in words of four bytes. The word that the text ends in is taken from
    /// `last_word`, the last four bytes of the text. A gather is slower, but touches no other word.
    #[inline(always)]
    fn load_masked(
        self,
        rest: &[u8],
        offset: u8,
        last_word: [u8; 4],
        uses_gather: bool,
    ) -> Avx2Vector {
        let start = rest.as_ptr().wrapping_add(offset.into()).cast();
        // SAFETY: `self` proves the features. A word is loaded only if its `excess_bits` are negative,
        // which means that it ends inside `rest`.
        self.create_vector(unsafe {
            let word_ends = _mm256_setr_epi32(32, 64, 96, 128, 160, 192, 224, 256);
            let word_ends = _mm256_add_epi32(word_ends, _mm256_set1_epi32(8 * i32::from(offset)));
            let excess_bits = _mm256_sub_epi32(word_ends, _mm256_set1_epi32(8 * rest.len() as i32));
            let words = if uses_gather {
                let indexes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
                _mm256_mask_i32gather_epi32(_mm256_setzero_si256(), start, indexes, excess_bits, 4)
            } else {
                _mm256_maskload_epi32(start, excess_bits)
            };
            // A count that is negative or above 31 shifts every bit out.
            let last_word = _mm256_set1_epi32(i32::from_le_bytes(last_word));
            _mm256_or_si256(words, _mm256_srlv_epi32(last_word, excess_bits))
        })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load_vectors(self, bytes: &[u8; 64]) -> [Avx2Vector; 2] {
        let start = bytes.as_ptr().cast::<__m256i>();
        // SAFETY: 64 bytes follow `start`.
        let (low, high) = unsafe { (_mm256_loadu_si256(start), _mm256_loadu_si256(start.add(1))) };
        [self.create_vector(low), self.create_vector(high)]
    }
}

/// Whether the 64 bytes at `rest` could include a page that the text has no byte in. If that page
/// is not mapped, a masked load of them is slow on a CPU, and faults under QEMU.
#[inline(always)]
fn may_reach_next_page(rest: &[u8]) -> bool {
    const MIN_PAGE_SIZE: usize = 4096;

    // An empty `rest` may be at the first byte of such a page.
    rest.as_ptr().addr().wrapping_sub(1) % MIN_PAGE_SIZE >= MIN_PAGE_SIZE - 64
}

impl Lanes for Avx2 {
    const WIDTH: usize = 64;
    type Window = [Avx2Vector; 2];

    #[inline(always)]
    fn load_window(self, text: &[u8], offset: usize) -> Self::Window {
        let rest = text.get(offset..).unwrap_or(&[]);
        if rest.len() >= 64 {
            return self.load_full_window(rest);
        }
        let Some(&last_word) = text.last_chunk() else {
            // SAFETY: `self` proves the features.
            let (low, high) = unsafe {
                (
                    _mm256_setr_epi32(load_padded(rest) as i32, 0, 0, 0, 0, 0, 0, 0),
                    _mm256_setzero_si256(),
                )
            };
            return [self.create_vector(low), self.create_vector(high)];
        };
        if may_reach_next_page(rest) {
            core::hint::cold_path();
            return [
                self.load_masked(rest, 0, last_word, true),
                self.load_masked(rest, 32, last_word, true),
            ];
        }
        [self.load_masked(rest, 0, last_word, false), self.load_masked(rest, 32, last_word, false)]
    }

    #[inline(always)]
    fn load_full_window(self, text: &[u8]) -> Self::Window {
        // SAFETY: `self` proves the features.
        unsafe { self.load_vectors(text.first_chunk().expect("`text` has 64 bytes")) }
    }

    #[inline(always)]
    fn match_table(self, window: Self::Window, table: &[u8; 16]) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { match_table_with_avx2(&window, table) }
    }

    #[inline(always)]
    fn match_range(self, window: Self::Window, first: u8, last: u8) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { match_range_with_avx2(&window, first, last) }
    }

    #[inline(always)]
    fn match_byte(self, window: Self::Window, byte: u8) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { match_byte_with_avx2(&window, byte) }
    }
}

// LLVM simplifies each of these once before it inlines them, which it would not with `inline(always)`.

#[inline]
#[target_feature(enable = "avx2")]
fn match_table_with_avx2(window: &[Avx2Vector; 2], table: &[u8; 16]) -> u64 {
    let table = _mm256_broadcastsi128_si256(to_vector(*table));
    compute_mask(window, |Avx2Vector { bytes, row_bits }| {
        _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(table, bytes), row_bits), row_bits)
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn match_range_with_avx2(window: &[Avx2Vector; 2], first: u8, last: u8) -> u64 {
    compute_mask(window, |Avx2Vector { bytes, .. }| {
        let distance = _mm256_sub_epi8(bytes, _mm256_set1_epi8(first as i8));
        let capped = _mm256_min_epu8(distance, _mm256_set1_epi8((last - first) as i8));
        _mm256_cmpeq_epi8(distance, capped)
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn match_byte_with_avx2(window: &[Avx2Vector; 2], byte: u8) -> u64 {
    compute_mask(window, |vector| _mm256_cmpeq_epi8(vector.bytes, _mm256_set1_epi8(byte as i8)))
}

/// `compare` sets all bits of each byte that passes a test.
#[inline]
#[target_feature(enable = "avx2")]
fn compute_mask(&[low, high]: &[Avx2Vector; 2], compare: impl Fn(Avx2Vector) -> __m256i) -> u64 {
    let (low, high) = (_mm256_movemask_epi8(compare(low)), _mm256_movemask_epi8(compare(high)));
    u64::from(low as u32) | u64::from(high as u32) << 32
}
