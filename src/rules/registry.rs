//! The list of the built-in grammars.

use urigram_engine::Grammar;

macro_rules! list_grammars {
    ($($name:ident),+ $(,)?) => {
        // A constant, unlike a static, is compiled only into the programs that use it.
        pub(super) const GRAMMARS: &[Grammar] = &[$(super::$name::GRAMMAR),+];

        /// The name and the ABNF text of each built-in grammar.
        pub const SOURCES: &[(&str, &str)] = &[$((
            stringify!($name),
            include_str!(concat!("../../grammar/", stringify!($name), ".abnf")),
        )),+];
    };
}

list_grammars![
    rfc3986, rfc3987, rfc1738, rfc1808, rfc5234, rfc9112, rfc9110, rfc6455, ftp, rfc8089, rfc6068,
    rfc3966, rfc2397, rfc8141, rfc8254, rfc4246, rfc9562, rfc3061, rfc6570,
];
