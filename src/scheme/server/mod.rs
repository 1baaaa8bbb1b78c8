//! What the schemes that name a server share.

mod canonical_host;
mod host_name;
mod methods;
mod origin;
mod parts;
mod uts46;

pub(crate) use canonical_host::{compute_host_key, replace_with_canonical_host};
pub(crate) use methods::impl_server_methods;
pub use origin::Origin;
pub(crate) use origin::format_origin;
pub(crate) use parts::{
    compute_normal_form, diagnose_extra_slashes, diagnose_missing_slashes,
    diagnose_missing_slashes_or_userinfo, get_effective_port, get_path_and_query, has_plain_server,
    is_plain_server, trim_leading_zeros, validate, validate_host_and_port, validate_server_in_path,
};
