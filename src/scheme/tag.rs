//! `tag`: RFC 4151.

use crate::diagnostics::descriptor::SchemeError;
use crate::diagnostics::error::Error;
use crate::encoding::Encoded;
use crate::rules::rfc4151::{Part, syntax::tag_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::LazyDetail;
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::{Access, PathKind};
use crate::typed_uri;

const BAD_DATE: SchemeError =
    SchemeError::new("bad-tag-date", "this is not a date of the Gregorian calendar")
        .with_citation("RFC 4151 section 2.2");

// Section 2.4: tags are equal only character by character.
const TAG: SchemeDefinition = SchemeDefinition::new("tag")
    .with_specification("RFC 4151")
    .with_labelled_rules(&["authorityName", "date", "specific"])
    .with_description("It is a name that the holder of a domain or an email address has assigned.")
    .with_path_kind(PathKind::Opaque)
    .with_access(Access::None)
    .with_significant_escapes()
    .with_errors(&[BAD_DATE]);

typed_uri! {
    pub struct TagUri {
        schemes: [tag_uri => TAG],
        parts: Part,
        api: none,
    }
}

/// Whether `date`, which matches the rule of that name, exists.
fn is_valid_date(date: &str) -> bool {
    let mut numbers = date.split('-').filter_map(|digits| digits.parse::<u16>().ok());
    let [year, month, day] = [(); 3].map(|()| numbers.next().unwrap_or(1));
    let is_leap_year = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let day_count = match month {
        2 => 28 + u16::from(is_leap_year),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    (1..=12).contains(&month) && (1..=day_count).contains(&day)
}

impl<'a> Scheme<'a> for TagUri<&'a str> {
    const HAS_OWN_EQUIVALENCE: bool = false;

    fn validate_semantics(&self) -> Result<(), Error> {
        let date = self.get_part(Part::Date).expect("the rule requires a date");
        if is_valid_date(date) { Ok(()) } else { Err(self.create_error(&BAD_DATE, date)) }
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [
            ("authority_name", self.get_part(Part::AuthorityName).map(Encoded).into()),
            ("date", self.get_part(Part::Date).into()),
            ("specific", self.get_part(Part::Specific).map(Encoded).into()),
        ]
    }
}
