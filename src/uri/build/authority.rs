//! The setters for the userinfo, the host and the port.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt::NumBuffer;

use urigram_engine::Syntax;

use super::buffer::Field;
use super::builder::{BuildTarget, Builder, Draft};
use super::error::BuildError;
use crate::encoding::{Component, encode};
use crate::rules::rfc3986::syntax::{ip_literal, ipv6address};
use crate::text::split::LenientAuthority;

impl<K: BuildTarget> Builder<K> {
    /// Sets all of the userinfo, in which a `:` stays a delimiter.
    pub fn userinfo<'a>(self, userinfo: impl Into<Option<&'a str>>) -> Builder<K::WithUserinfo> {
        let userinfo = userinfo.into().map(|userinfo| encode(userinfo, Component::Userinfo));
        self.replace_userinfo(userinfo.as_deref())
    }

    /// Sets the user name, and keeps any password.
    pub fn user(self, user: &str) -> Builder<K::WithUserinfo> {
        let password = self.get_userinfo().and_then(|userinfo| userinfo.split_once(':'));
        let user = encode(user, Component::User);
        let userinfo =
            password.map_or_else(|| user.to_string(), |(_, password)| format!("{user}:{password}"));
        self.replace_userinfo(Some(&userinfo))
    }

    /// Sets the password, and keeps any user name.
    ///
    /// After `None`, [`build`](Self::build) fails if a password may remain in another component.
    pub fn password<'a>(
        mut self,
        password: impl Into<Option<&'a str>>,
    ) -> Builder<K::WithUserinfo> {
        let user = self.get_userinfo().and_then(|userinfo| userinfo.split(':').next());
        let password = password.into().map(|password| encode(password, Component::User));
        let userinfo = match &password {
            Some(password) => Some(format!("{}:{password}", user.unwrap_or(""))),
            None => user.map(String::from),
        };
        self.draft.is_password_removed = password.is_none();
        self.store_userinfo(userinfo.as_deref())
    }

    pub(super) fn replace_userinfo(mut self, userinfo: Option<&str>) -> Builder<K::WithUserinfo> {
        self.draft.is_userinfo_removed |= userinfo.is_none();
        self.store_userinfo(userinfo)
    }

    fn store_userinfo(mut self, userinfo: Option<&str>) -> Builder<K::WithUserinfo> {
        self.draft.had_password |= self.get_userinfo().is_some_and(|old| old.contains(':'));
        self.draft.buffer.set_encoded(Field::Userinfo, userinfo);
        self.cast()
    }

    fn get_userinfo(&self) -> Option<&str> {
        self.draft.buffer.get_value(Field::Userinfo)
    }
}

impl<K> Builder<K> {
    /// Sets the host: a name, or an IP address with or without its brackets.
    ///
    /// [`build`](Self::build) fails if `host` has a port, as `example.com:8080` does.
    pub fn host<'a>(mut self, host: impl Into<Option<&'a str>>) -> Self {
        match host.into() {
            Some(host) => self.draft.set_host(host),
            None => self.draft.replace_host(None),
        }
        self
    }

    /// Sets the port.
    pub fn port(mut self, port: impl Into<Option<u16>>) -> Self {
        let (port, mut digits) = (port.into(), NumBuffer::new());
        self.draft.is_authority_part_removed |= port.is_none() && !self.draft.buffer.has_host();
        self.draft.buffer.set_encoded(Field::Port, port.map(|port| port.format_into(&mut digits)));
        self
    }
}

impl Draft {
    #[inline]
    fn set_host(&mut self, host: &str) {
        match encode(host, Component::Host) {
            Cow::Borrowed(name) => {
                self.replace_host(Some(name));
                self.has_plain_host = true;
            }
            _ if ip_literal::matches(host) => self.replace_host(Some(host)),
            _ if ipv6address::matches(host) => self.replace_host(Some(&format!("[{host}]"))),
            Cow::Owned(name) => {
                if is_host_and_port(host) {
                    self.record_error(BuildError::BadHost);
                }
                self.replace_host(Some(&name));
            }
        }
    }

    #[inline]
    pub fn replace_host(&mut self, host: Option<&str>) {
        self.is_authority_part_removed |= host.is_none() && !self.buffer.has_host();
        (self.is_server_edited, self.has_plain_host) = (true, false);
        if host.is_some() != self.buffer.has_host() {
            self.buffer.set_encoded(Field::Slashes, host.and(Some("")));
        }
        self.buffer.set_encoded(Field::Host, host);
    }
}

#[inline]
fn is_host_and_port(text: &str) -> bool {
    let LenientAuthority { userinfo, port, .. } =
        LenientAuthority::split(text.as_bytes(), 0..text.len());
    userinfo.is_none()
        && port.is_some_and(|port| text[port].bytes().all(|byte| byte.is_ascii_digit()))
}
