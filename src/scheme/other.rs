//! The schemes that the default validation checks, and returns as `AnyUri::Other`.

use super::detail::LazyDetail;
use super::registry::list_schemes;
use super::typed::traits::{Scheme, TypedUri};
use crate::diagnostics::descriptor::Cause;
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::scheme::definition::visit_port_detail;
use crate::scheme::matching;
use crate::scheme_properties::SchemeProperties;
use crate::scheme_properties::name::SchemePrefix;
use crate::text::split::LenientParts;
use crate::uri::identifier::Uri;

macro_rules! declare_dispatch {
    (typed: $typed:tt, private: [$($module:ident::$private:ident,)+], $($rest:tt)+) => {
        /// Whether the text starts with one of these schemes.
        #[inline(always)]
        pub(super) fn has_private_scheme(prefix: SchemePrefix<'_>) -> bool {
            $(prefix.is_any_of(super::$module::$private::NAMES))||+
        }

        /// `text`, if it is a valid URI of one of these schemes.
        #[inline(never)]
        pub(super) fn try_parse(text: &str) -> Option<Uri<&str>> {
            let prefix = SchemePrefix::of(text.as_bytes());
            $(if prefix.is_any_of(super::$module::$private::NAMES) {
                return Some(*matching::try_parse_uninlined::<super::$module::$private<&str>>(text)?);
            })+
            None
        }

        /// The error of an invalid `text`, if it has one of these schemes.
        #[cold]
        pub(super) fn explain_failure(text: &str) -> Option<Error> {
            let prefix = SchemePrefix::of(text.as_bytes());
            $(if prefix.is_any_of(super::$module::$private::NAMES) {
                return Some(matching::explain_failure::<super::$module::$private<&str>>(text));
            })+
            None
        }

        /// The diagnosis of the scheme of `text`, if the rule that failed is from its grammar.
        #[inline]
        pub(super) fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
            let prefix = SchemePrefix::of(text);
            $(if prefix.is_any_of(super::$module::$private::NAMES)
                && failure.root.grammar == super::$module::$private::RULE.grammar
            {
                return super::$module::$private::diagnose_failure(failure, text, parts);
            })+
            None
        }

        /// Passes the details of `uri`, which has no public typed URI, to `visit`.
        #[inline]
        pub(super) fn for_each_detail<'a>(uri: Uri<&'a str>, visit: &mut dyn FnMut(&'static str, &LazyDetail<'a>)) {
            let prefix = SchemePrefix::of(uri.as_str().as_bytes());
            $(if prefix.is_any_of(super::$module::$private::NAMES)
                && let Some(typed) = matching::try_parse_uninlined::<super::$module::$private<&str>>(uri.as_str())
            {
                return typed.list_details().as_ref().iter().for_each(|(name, detail)| visit(name, detail));
            })+
            visit_port_detail(uri.reference(), SchemeProperties::of(Some(uri.scheme())), visit);
        }
    };
}

list_schemes!(declare_dispatch);
