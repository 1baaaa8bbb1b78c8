//! `sms`: RFC 5724.

use alloc::borrow::Cow;
use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;

use urigram_engine::combinators::chars;

use crate::diagnostics::descriptor::{Cause, SchemeError, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc5724::syntax::sms_uri;
use crate::rules::tel::SmsUri as Grammar;
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::subscriber::Subscriber;
use crate::scheme::text_parts::{Pair, decodes_to_utf8, lower_parts, split_pairs};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::{Access, PathKind};
use crate::text::split::LenientParts;
use crate::typed_uri;

error_descriptors! {
    BAD_RECIPIENT Unexpected "RFC 5724 section 2.2":
        "unexpected {character}; expected a recipient, which is a telephone number";
}

const REPEATED_BODY: SchemeError =
    SchemeError::new("repeated-sms-body", "the field `body` appears more than once")
        .with_citation("RFC 5724 section 2.2");
const BAD_BODY: SchemeError =
    SchemeError::new("bad-sms-body", "the escapes in the field `body` must be UTF-8")
        .with_citation("RFC 5724 section 2.2");

const SMS: SchemeDefinition = SchemeDefinition::new("sms")
    .with_specification("RFC 5724")
    .with_hash_as_data()
    .with_labelled_rules(&["sms-recipient", "sms-field-name", "escaped-value"])
    .with_description("It names the recipients of a text message, and may give its body.")
    .with_path_kind(PathKind::Opaque)
    .with_access(Access::None)
    .with_segment_delimiters(&chars(",;="))
    .with_pair_delimiters(&chars("!$'()*+,/:;?@"))
    .with_errors(&[REPEATED_BODY, BAD_BODY]);

typed_uri! {
    pub struct SmsUri {
        schemes: [sms_uri => SMS],
        grammar: Grammar,
        api: none,
    }
}

impl<'a> SmsUri<&'a str> {
    fn iter_recipients(&self) -> impl Iterator<Item = Subscriber<'a>> {
        self.path().split(',').map(Subscriber::split)
    }

    fn iter_body_fields(&self) -> impl Iterator<Item = Pair<'a>> {
        let fields = split_pairs(self.query().unwrap_or(""), b'&');
        fields.filter(|(name, _)| name.equals_ignoring_case("body"))
    }
}

impl<'a> Scheme<'a> for SmsUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        self.iter_recipients().try_for_each(|recipient| recipient.validate(self))?;
        let mut fields = self.iter_body_fields();
        match (fields.next(), fields.next()) {
            (Some((_, Some(Encoded(body)))), _) if !decodes_to_utf8(body) => {
                Err(self.create_error(&BAD_BODY, body))
            }
            (_, Some((Encoded(name), _))) => Err(self.create_error(&REPEATED_BODY, name)),
            _ => Ok(()),
        }
    }

    fn diagnose_failure(failure: &Failure, text: &[u8], parts: &LenientParts) -> Option<Cause> {
        let offset = failure.offset;
        let is_at_recipient = offset == parts.path.start
            || parts.path.contains(&offset) && text[..offset].ends_with(b",");
        // Other characters have a cause of their own, such as a space.
        let is_text =
            text.get(offset).is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'?');
        server::diagnose_extra_slashes(parts).or_else(|| {
            (is_at_recipient && is_text).then_some((&BAD_RECIPIENT, offset..offset + 1))
        })
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        let recipients: Detail<'a> =
            self.iter_recipients().map(Subscriber::format_digits).collect();
        let body = self.iter_body_fields().next().and_then(|(_, body)| body);
        [("recipients", recipients.into()), ("body", body.into())]
    }

    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        let names = self.iter_body_fields().map(|(name, _)| name.as_str());
        lower_parts(self.as_str(), [self.path()].into_iter().chain(names))
    }

    /// Section 2.4: the recipients are a set, and the fields must be identical.
    #[inline]
    fn compute_comparison_key(&self) -> String {
        let recipients: BTreeSet<_> =
            self.iter_recipients().map(Subscriber::compute_comparison_key).collect();
        format!("sms: {recipients:?} {}", self.query_and_fragment())
    }
}
