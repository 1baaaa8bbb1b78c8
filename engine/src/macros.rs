//! The macros that declare grammars, rules and captures.

/// Declares the rules of one grammar in the current module.
///
/// ```text
/// grammar! {
///     "NAME";
///     use PATH::TO::GRAMMAR::{rule, ...};
///     =>
///     KIND rust_name "ABNF-name" = BODY;
///     KIND rust_name "ABNF-name" as Part::Variant = BODY;
/// }
/// ```
///
/// `rust_name` must not be that of a combinator that the module uses, such as `range`.
/// A `use` path starts with `crate` or with a crate's name. `BODY` is written with the
/// [`combinators`](crate::combinators), and can name any item of the module. `as` makes the rule's
/// match a [capture](crate::captures).
///
/// | `KIND` | For a rule that matches | `BODY` |
/// |---|---|---|
/// | `class` | one character | [`one_of!`](crate::one_of) |
/// | `run` | a repeated character set | `take_while0` or `take_while1` |
/// | `escape` | `%` and two hex digits, which `one_of!` then takes as one character | that sequence |
/// | `rule` | anything else | any combinator |
///
/// For each rule, it declares a nom function `rust_name` and a type `syntax::rust_name` that
/// implements [`NamedRule`](crate::NamedRule). It also declares `GRAMMAR`, a
/// [`Grammar`](crate::Grammar). A rule must not refer to itself, directly or indirectly.
///
/// One annotation may stand before a `rule`, after its doc comment. Trees and errors ignore it.
///
/// | Annotation | Effect |
/// |---|---|
/// | `@cold` | Keeps a large and rare body out of the code for the common case. The body cannot have a capture. |
/// | `@fast_path(PARSER)` | Tries `PARSER` before the body. It must fail, or give the body's match and captures. |
///
/// The [crate's documentation](crate) has an example.
#[macro_export]
macro_rules! grammar {
    (
        $grammar:literal;
        $(use $($segment:ident ::)+ {$($import:ident),+ $(,)?};)*
        => $(
            $(#[$doc:meta])* $(@$annotation:ident $(($argument:expr))?)?
            $kind:ident $name:ident $abnf_name:literal $(as $part:path)? = $body:expr;
        )+
    ) => {
        $(#[doc(no_inline)] pub use $($segment ::)+ {$($import),+};)*

        /// The rules as types, to use in the bodies of other rules.
        #[allow(non_camel_case_types, non_upper_case_globals, unused_imports)]
        pub mod syntax {
            use super::*;
            use $crate::__private::Misuse as _;
            use $crate::combinators::*;
            $(#[doc(no_inline)] pub use $($segment ::)+ syntax::{$($import),+};)*

            #[doc(hidden)]
            pub mod __rule {
                $(pub enum $name {})+
            }

            $(
                $(#[$doc])*
                pub type $name = $crate::Declared<__rule::$name>;
                #[doc(hidden)]
                pub const $name: $name = $crate::Declared::NEW;

                $crate::__declare_rule!(
                    $kind $name, $grammar, $abnf_name, [$($part)?],
                    $crate::__annotate!([$($annotation $($argument)?)?] $body)
                );
            )+
        }

        /// The rules of this module, as values.
        pub const GRAMMAR: $crate::Grammar = $crate::Grammar {
            name: $grammar,
            rules: &[$(<syntax::$name as $crate::NamedRule>::RULE),+],
            imports: &[$($(<syntax::$import as $crate::NamedRule>::RULE,)+)*],
        };

        $(
            $(#[$doc])*
            ///
            /// # Errors
            ///
            /// `ErrorKind::Verify` if no prefix of `input` matches.
            pub fn $name<I, E>(input: I) -> $crate::nom::IResult<I, I, E>
            where
                I: $crate::nom::Input + $crate::nom::AsBytes,
                E: $crate::nom::error::ParseError<I>,
            {
                $crate::__private::recognize::<syntax::$name, I, E>(input)
            }
        )+
    };
}

/// Declares an enum whose variants name the parts of a match.
///
/// Mark a part with [`capture`](crate::combinators::capture), or with `as` in
/// [`grammar!`](crate::grammar). The [crate's documentation](crate) has an example.
#[macro_export]
macro_rules! captures {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident { $($(#[$variant_attribute:meta])* $variant:ident),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant),+
        }

        impl $crate::Capture for $name {
            type Storage = [[u32; 2]; [$($name::$variant),+].len()];
            const ABSENT: Self::Storage = [[1, 0]; _];

            #[inline(always)]
            fn to_index(self) -> usize {
                self as usize
            }
        }
    };
}

/// Declares a type that implements [`Syntax`](crate::Syntax) for an expression that is not a rule
/// of a grammar. It does not appear in trees. It may have a `@fast_path`, as a rule may.
///
/// ```
/// use urigram_engine::combinators::{lit, opt};
/// use urigram_engine::{Syntax, syntax};
///
/// syntax!(Scheme = (lit("http"), opt(lit("s"))));
/// assert!(Scheme::matches("HTTPS") && !Scheme::matches("ftp"));
/// ```
#[macro_export]
macro_rules! syntax {
    ($(#[$doc:meta])* $(@fast_path($fast:expr))? $visibility:vis $name:ident = $body:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        $visibility struct $name;

        impl $crate::Syntax for $name {
            #[inline(always)]
            fn match_prefix<O: $crate::Observer, S: $crate::scan::Scan>(
                __input: $crate::Cursor<'_, O, S>,
            ) -> Option<$crate::Cursor<'_, O, S>> {
                $crate::Step::step(&mut $crate::__annotate!([$(fast_path $fast)?] $body), __input)
            }
        }

        $crate::__impl_parser! {
            impl<'a, O, S> for $name,
            |_, __input| if S::INLINES_RULES {
                <Self as $crate::Syntax>::match_prefix(__input)
            } else {
                $crate::__private::match_prefix_uninlined::<Self, O, S>(__input)
            }
        }
    };
}

/// Matches one character out of several sets. Each member is a `class` rule, an `escape` rule or
/// a [`CharSet`](crate::CharSet).
///
/// The sets are merged at compile time, so this is a single test unless a tree must show which
/// member matched.
#[macro_export]
macro_rules! one_of {
    ($($member:expr),+ $(,)?) => {{
        struct MemberList;

        impl $crate::__private::Members for MemberList {
            const UNION: &'static $crate::CharSet =
                &$crate::CharSet::EMPTY$(.union($crate::__private::Member($member).to_char_set()))+;

            fn match_any<O: $crate::Observer, S: $crate::scan::Scan>(
                __input: $crate::Cursor<'_, O, S>,
            ) -> Option<$crate::Cursor<'_, O, S>> {
                $(if let __end @ Some(_) = $crate::Step::step(&mut const { $member }, __input) {
                    return __end;
                })+
                None
            }
        }

        $crate::__private::OneOf::<MemberList>::NEW
    }};
}

/// Applies the annotation in the brackets, if there is one, to a body.
#[doc(hidden)]
#[macro_export]
macro_rules! __annotate {
    ([] $body:expr) => {
        $body
    };
    ([$annotation:ident $($argument:expr)?] $body:expr) => {{
        // A type of its own lets the body run under another observer and scanner than its rule.
        $crate::syntax!(__Body = $body);
        $crate::__private::$annotation($($argument,)? __Body)
    }};
}

/// Implements `Definition`, and `HasCharSet` for the kinds that have a character set.
#[doc(hidden)]
#[macro_export]
macro_rules! __declare_rule {
    (rule $name:ident, $($rest:tt)+) => {
        $crate::__declare_rule!(@named $name, ByBody, false, false, $($rest)+);
    };
    (run $name:ident, $grammar:literal, $abnf_name:literal, $part:tt, $body:expr) => {
        $crate::__declare_rule!(@named $name, ByCharSet, false, false, $grammar, $abnf_name, $part, $body);
        $crate::__declare_rule!(@char_set $name, false, $part, Self::RUN.0, Self::RUN.1);

        impl __rule::$name {
            const RUN: (&'static $crate::CharSet, bool) = $body.describe_run();
        }
    };
    (class $name:ident, $grammar:literal, $abnf_name:literal, $part:tt, $body:expr) => {
        $crate::__declare_rule!(@named $name, ByCharSet, true, true, $grammar, $abnf_name, $part, $body);
        $crate::__declare_rule!(@char_set $name, true, $part, &$crate::__private::Member($body).to_char_set(), false);
    };
    (escape $name:ident, $grammar:literal, $abnf_name:literal, $part:tt, $body:expr) => {
        $crate::__declare_rule!(@named $name, ByBody, false, true, $grammar, $abnf_name, $part, $body);
        $crate::__declare_rule!(@char_set $name, true, $part, &$crate::CharSet::ESCAPES, false);
    };
    // Only the body records a capture.
    (@named $name:ident, ByCharSet, $is_character:literal, $is_single:literal, $grammar:literal, $abnf_name:literal, [$part:path], $body:expr) => {
        $crate::__declare_rule!(@named $name, ByBody, $is_character, $is_single, $grammar, $abnf_name, [$part], $body);
    };
    (@named $name:ident, $matcher:ident, $is_character:literal, $is_single:literal, $grammar:literal, $abnf_name:literal, [$($part:path)?], $body:expr) => {
        impl $crate::__private::Definition for __rule::$name {
            const DECLARATION: &'static $crate::__private::Declaration = &$crate::__private::Declaration {
                info: $crate::RuleInfo {
                    name: concat!($grammar, ":", $abnf_name),
                    grammar: $grammar,
                    is_character: $is_character,
                },
                identifier: stringify!($name),
                is_member: $is_single && stringify!($($part)?).is_empty(),
            };

            type Matcher = $crate::__private::$matcher;

            #[inline(always)]
            fn match_body<O: $crate::Observer, S: $crate::scan::Scan>(
                __input: $crate::Cursor<'_, O, S>,
            ) -> Option<$crate::Cursor<'_, O, S>> {
                let __body = $body;
                $(let __body = $crate::combinators::capture($part, __body);)?
                // A pointer leaves inlining to LLVM. rustc would do it for every rule, used or not.
                let __step: fn(&mut _, _) -> _ = $crate::Step::step;
                __step(&mut { __body }, __input)
            }
        }
    };
    (@char_set $name:ident, $is_single:literal, [$($part:path)?], $set:expr, $allows_empty:expr) => {
        impl $crate::HasCharSet for __rule::$name {
            const CHAR_SET: &'static $crate::CharSet = $set;
            const IS_SINGLE: bool = $is_single;
            const ALLOWS_EMPTY: bool = $allows_empty;
            $(const HAS_CAPTURE: bool = { _ = $part; true };)?
        }
    };
    ($kind:ident $name:ident, $($rest:tt)+) => {
        compile_error!(concat!(
            "`", stringify!($kind), "` is not a kind of rule; write `rule`, `class`, `run` or `escape`"
        ));
        $crate::__declare_rule!(rule $name, $($rest)+);
    };
}

/// Implements `nom::Parser` from a body that gives the cursor after a match.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_parser {
    (
        impl<$a:lifetime, $O:ident, $S:ident $(, $T:ident)*> for $type:ty $(where [$($bounds:tt)*])?,
        |$this:pat_param, $input:ident| if tracing $traced:block else $untraced:block
    ) => {
        $crate::__impl_parser! {
            impl<$a, $O, $S $(, $T)*> for $type $(where [$($bounds)*])?,
            |parser, input| $O::select_branch(
                parser,
                input,
                #[inline(always)] |#[allow(unused_variables)] $this, $input| $traced,
                #[inline(always)] |#[allow(unused_variables)] $this, $input| $untraced,
            )
        }
    };
    (
        impl<$a:lifetime, $O:ident, $S:ident $(, $T:ident)*> for $type:ty $(where [$($bounds:tt)*])?,
        |$this:pat_param, $input:ident| $body:expr
    ) => {
        impl<$a, $O: $crate::Observer, $S: $crate::scan::Scan $(, $T)*>
            $crate::nom::Parser<$crate::Cursor<$a, $O, $S>> for $type
        $(where $($bounds)*)?
        {
            type Output = ();
            type Error = $crate::NoMatch;

            #[inline(always)]
            fn process<M: $crate::nom::OutputMode>(
                &mut self,
                $input: $crate::Cursor<$a, $O, $S>,
            ) -> $crate::nom::PResult<M, $crate::Cursor<$a, $O, $S>, (), Self::Error> {
                let $this = self;
                $crate::__private::to_nom_result::<M, _>($body)
            }
        }
    };
}
