//! Selects the instruction set.

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::kernel::Kernel;
use super::scalar::Scalar;

/// An instruction set that the parsers can scan with.
///
/// The fastest one is chosen at first use, and all give the same results. This type is for
/// benchmarks and tests. Without the `std` feature, the choice follows the compiler's target.
///
/// ```
/// use urigram_engine::scan::Scanner;
///
/// assert!(Scanner::available().any(|scanner| scanner == Scanner::current()));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scanner {
    /// 64-byte vectors for long runs, and otherwise AVX2, on x86-64.
    Avx512 = 1,
    /// 32-byte vectors, on x86-64.
    Avx2,
    /// 16-byte vectors, on AArch64.
    Neon,
    /// One character at a time, anywhere.
    Scalar,
    /// 16-byte vectors, on WebAssembly that is compiled with the target feature `simd128`.
    Simd128,
}

/// Zero before first use, and then a scanner that the CPU supports.
static SELECTED: AtomicU8 = AtomicU8::new(0);

impl Scanner {
    const ALL: [Self; 5] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Simd128, Self::Scalar];

    /// The scanners that this CPU can run, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|scanner| scanner.is_supported())
    }

    /// The scanner in use.
    pub fn current() -> Self {
        let selected = SELECTED.load(Relaxed);
        let scanner = Self::ALL.into_iter().find(|&scanner| scanner as u8 == selected);
        let find_default = || Self::available().find(|scanner| scanner.is_worthwhile());
        scanner.or_else(find_default).unwrap_or(Self::Scalar)
    }

    /// Makes the whole process use this scanner. Returns false if the CPU cannot run it.
    pub fn select(self) -> bool {
        let supported = self.is_supported();
        if supported {
            SELECTED.store(self as u8, Relaxed);
        }
        supported
    }

    fn is_worthwhile(self) -> bool {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => super::x86::has_fast_avx512(),
            _ => true,
        }
    }

    fn is_supported(self) -> bool {
        match self {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512 => super::x86::has_avx512(),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2 => super::x86::has_avx2(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon => true,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128 => true,
            other => other == Self::Scalar,
        }
    }
}

/// Runs `kernel` on `text` with the [current](Scanner::current) scanner.
#[inline(always)]
#[allow(unsafe_code)]
pub fn dispatch<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    match SELECTED.load(Relaxed) {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: `select` stores only what the CPU supports, and AVX-512 requires AVX2 here.
        code if code == Scanner::Avx512 as u8 => unsafe {
            kernel.select_copy(
                text,
                #[inline(always)]
                |text, kernel| super::x86::run_with_avx512(text, kernel),
                #[inline(always)]
                |text, kernel| super::x86::run_with_avx2(text, kernel),
            )
        },
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        // SAFETY: as above.
        code if code == Scanner::Avx2 as u8 => unsafe { super::x86::run_with_avx2(text, kernel) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        code if code == Scanner::Neon as u8 => super::neon::run_with_neon(text, kernel),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        code if code == Scanner::Simd128 as u8 => super::wasm::run_with_simd128(text, kernel),
        _ => run_without_simd(text, kernel),
    }
}

#[inline(never)]
fn run_without_simd<T, K: Kernel<T>>(text: T, kernel: K) -> K::Output {
    if SELECTED.load(Relaxed) == 0 {
        Scanner::current().select();
        return dispatch(text, kernel);
    }
    kernel.run(text, Scalar)
}
