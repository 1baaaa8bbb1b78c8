//! `geo`: RFC 5870.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use borrow_or_share::BorrowOrShare;
use urigram_engine::combinators::chars;

use crate::diagnostics::descriptor::{Cause, SchemeError, error_descriptors};
use crate::diagnostics::error::Error;
use crate::diagnostics::failure::Failure;
use crate::encoding::Encoded;
use crate::rules::rfc5870::{Part, syntax::geo_uri};
use crate::scheme::definition::SchemeDefinition;
use crate::scheme::detail::{Detail, LazyDetail};
use crate::scheme::server;
use crate::scheme::text_parts::{lower_parts, split_at_byte, split_pairs};
use crate::scheme::typed::traits::Scheme;
use crate::scheme_properties::{Access, PathKind};
use crate::text::split::LenientParts;
use crate::typed_uri;

error_descriptors! {
    QUERY Unexpected "RFC 5870 section 3.3":
        "a geo URI has no query; its parameters start with `;`, as in `geo:1,2;u=3`";
}

const BAD_LATITUDE: SchemeError = SchemeError::new(
    "bad-latitude",
    "a latitude is from -90 to 90, with at most two digits before its decimal point",
)
.with_citation("RFC 5870 section 3.4.2");
const BAD_LONGITUDE: SchemeError = SchemeError::new(
    "bad-longitude",
    "a longitude is from -180 to 180, with at most three digits before its decimal point",
)
.with_citation("RFC 5870 section 3.4.2");
const BAD_PARAMETER: SchemeError = SchemeError::new(
    "bad-geo-parameter",
    "`crs` with a name and `u` with a distance come first, in that order, and at most once each",
)
.with_citation("RFC 5870 section 3.3");

const GEO: SchemeDefinition = SchemeDefinition::new("geo")
    .with_specification("RFC 5870")
    .with_labelled_rules(&["coord-a", "coord-b", "coord-c", "crslabel", "uval", "pname", "pvalue"])
    .with_description("It identifies a physical location by its coordinates.")
    .with_path_kind(PathKind::Opaque)
    .with_access(Access::None)
    .with_segment_delimiters(&chars(",;="))
    .with_errors(&[BAD_LATITUDE, BAD_LONGITUDE, BAD_PARAMETER]);

typed_uri! {
    /// A `geo` URI (RFC 5870), whose coordinates are in range if it uses WGS-84.
    ///
    /// ```
    /// use urigram::GeoUri;
    ///
    /// let uri = GeoUri::parse("geo:48.2010,16.3695,183;u=40")?;
    /// assert_eq!((uri.latitude(), uri.longitude()), (Some(48.201), Some(16.3695)));
    /// assert_eq!((uri.altitude(), uri.uncertainty()), (Some(183.0), Some(40.0)));
    /// assert_eq!(GeoUri::parse("geo:94,0").unwrap_err().code(), "bad-latitude");
    /// # Ok::<(), urigram::Error>(())
    /// ```
    pub struct GeoUri {
        schemes: [geo_uri => GEO],
        parts: Part,
    }
}

const DEFAULT_CRS: &str = "wgs84";
const COORDINATES: [Part; 3] = [Part::CoordA, Part::CoordB, Part::CoordC];

impl<'i, 'o, S: BorrowOrShare<'i, 'o, str>> GeoUri<S> {
    /// The two or three coordinates as written, in any reference system.
    pub fn coordinates(&'i self) -> impl Iterator<Item = &'o str> + use<'o, S> {
        COORDINATES.map(|part| self.get_part(part)).into_iter().flatten()
    }

    /// The name of the coordinate reference system as written, or else `wgs84`.
    pub fn crs(&'i self) -> &'o str {
        self.get_part(Part::Crslabel).unwrap_or(DEFAULT_CRS)
    }

    /// Whether the reference system is WGS-84.
    pub fn is_wgs84(&'i self) -> bool {
        self.get_part(Part::Crslabel).is_none_or(|crs| crs.eq_ignore_ascii_case(DEFAULT_CRS))
    }

    /// The latitude in degrees, if the reference system is WGS-84.
    pub fn latitude(&'i self) -> Option<f64> {
        self.get_wgs84_part(Part::CoordA)?.parse().ok()
    }

    /// The longitude in degrees, if the reference system is WGS-84.
    pub fn longitude(&'i self) -> Option<f64> {
        self.get_wgs84_part(Part::CoordB)?.parse().ok()
    }

    /// The altitude in metres, if it is given and the reference system is WGS-84.
    pub fn altitude(&'i self) -> Option<f64> {
        self.get_wgs84_part(Part::CoordC)?.parse().ok()
    }

    /// The uncertainty in metres, if it is given.
    pub fn uncertainty(&'i self) -> Option<f64> {
        self.get_part(Part::Uval)?.parse().ok()
    }

    /// The names and values of the parameters after `crs` and `u`, in order.
    pub fn parameters(
        &'i self,
    ) -> impl Iterator<Item = (Encoded<'o>, Option<Encoded<'o>>)> + use<'o, S> {
        let known_count =
            [Part::Crslabel, Part::Uval].iter().filter_map(|&part| self.get_part(part)).count();
        self.iter_all_parameters().skip(known_count)
    }

    fn iter_all_parameters(
        &'i self,
    ) -> impl Iterator<Item = (Encoded<'o>, Option<Encoded<'o>>)> + use<'o, S> {
        let last = self.parts.get(Part::CoordC).or_else(|| self.parts.get(Part::CoordB));
        let start = last.expect("the rule requires two coordinates").end;
        split_pairs(&self.before_fragment()[start..], b';')
    }

    fn get_wgs84_part(&'i self, part: Part) -> Option<&'o str> {
        self.get_part(part).filter(|_| self.is_wgs84())
    }
}

/// The digits of `number` before and after its decimal point.
#[inline]
fn split_number(number: &str) -> (&str, &str) {
    let digits = number.strip_prefix('-').unwrap_or(number);
    split_at_byte(digits, b'.').unwrap_or((digits, ""))
}

/// Compares digits, since an `f64` would round 90.000000000000000001 into range.
#[inline]
fn exceeds_limit(number: &str, limit: &str) -> bool {
    let (integer, fraction) = split_number(number);
    let order = integer.len().cmp(&limit.len()).then_with(|| integer.bytes().cmp(limit.bytes()));
    order.is_gt() || order.is_eq() && fraction.bytes().any(|digit| digit != b'0')
}

/// Text that is equal for the numbers that are mathematically identical.
#[inline]
fn compute_number_key(number: &str) -> String {
    let (integer, fraction) = split_number(number);
    let magnitude =
        format!("{}.{}", server::trim_leading_zeros(integer), fraction.trim_end_matches('0'));
    if number.starts_with('-') && magnitude != "0." { format!("-{magnitude}") } else { magnitude }
}

impl<'a> Scheme<'a> for GeoUri<&'a str> {
    fn validate_semantics(&self) -> Result<(), Error> {
        // A malformed `crs` comes first, since the range of a coordinate depends on it.
        let mut names = self.parameters().map(|(name, _)| name);
        if let Some(name) =
            names.find(|name| name.equals_ignoring_case("crs") || name.equals_ignoring_case("u"))
        {
            return Err(self.create_error(&BAD_PARAMETER, name.as_str()));
        }
        for (part, limit, error) in
            [(Part::CoordA, "90", &BAD_LATITUDE), (Part::CoordB, "180", &BAD_LONGITUDE)]
        {
            if let Some(number) = self.get_wgs84_part(part)
                && exceeds_limit(number, limit)
            {
                return Err(self.create_error(error, number));
            }
        }
        Ok(())
    }

    fn diagnose_failure(failure: &Failure, _: &[u8], parts: &LenientParts) -> Option<Cause> {
        let offset = failure.offset;
        let is_at_query = parts.query.is_some() && offset == parts.path.end;
        server::diagnose_extra_slashes(parts)
            .or_else(|| is_at_query.then_some((&QUERY, offset..offset + 1)))
    }

    #[inline]
    fn list_details(&self) -> impl AsRef<[(&'static str, LazyDetail<'a>)]> {
        [
            ("latitude", self.get_wgs84_part(Part::CoordA).into()),
            ("longitude", self.get_wgs84_part(Part::CoordB).into()),
            ("altitude", self.get_wgs84_part(Part::CoordC).into()),
            ("crs", self.crs().to_ascii_lowercase().into()),
            ("uncertainty", self.get_part(Part::Uval).into()),
            ("parameters", self.parameters().collect::<Detail<'a>>().into()),
        ]
    }

    /// Section 3.3 prefers lower case for names, and for the value of `crs`.
    #[inline]
    fn compute_normal_form(&self) -> Cow<'a, str> {
        let mut names = self.iter_all_parameters().map(|(name, _)| name.as_str());
        let first_parts = [names.next(), self.get_part(Part::Crslabel)];
        lower_parts(self.as_str(), first_parts.into_iter().flatten().chain(names))
    }

    /// Section 3.4.4.
    #[inline]
    fn compute_comparison_key(&self) -> String {
        let mut numbers = [Part::CoordA, Part::CoordB, Part::CoordC, Part::Uval]
            .map(|part| self.get_part(part).map(compute_number_key).unwrap_or_default());
        let [latitude, longitude, ..] = &mut numbers;
        if self.is_wgs84() && latitude.trim_start_matches('-') == "90." {
            longitude.clear();
        } else if self.is_wgs84() && longitude == "-180." {
            longitude.remove(0);
        }
        let mut parameters: Vec<_> = self
            .parameters()
            .map(|(name, value)| (name.as_str(), value.map(Encoded::decode_bytes)))
            .collect();
        parameters.sort();
        parameters.dedup();
        format!("geo: {} {numbers:?} {parameters:?} {:?}", self.crs(), self.fragment())
    }
}
