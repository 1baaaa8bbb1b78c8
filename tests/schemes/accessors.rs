use urigram::scheme::{MailtoError, TransferType};
use urigram::{DataUri, FtpUri, HttpUri, MailtoUri, TelUri, Urn, WsUri};

fn format_details(text: &str) -> String {
    let details = urigram::parse(text)
        .unwrap()
        .into_owned()
        .details()
        .iter()
        .map(|(name, value)| format!("{name}={value:?}"))
        .collect::<Vec<_>>();
    details.join(" ")
}

#[test]
fn returns_origin_and_port() {
    assert_eq!(
        format_details("HTTPS://A.b:443?q#f"),
        r#"origin="https://a.b" effective_port=443 request_target="/?q""#
    );
    assert_eq!(
        format_details("http://%41%c3%a9:0443/p"),
        r#"origin="http://a%C3%A9:443" effective_port=443 request_target="/p""#
    );
    assert_eq!(
        format_details("http://[0:0::A]:"),
        r#"origin="http://[::a]" effective_port=80 request_target="/""#
    );
    assert_eq!(
        format_details("wss://a?"),
        r#"origin="wss://a" effective_port=443 resource_name="/""#
    );
    assert_eq!(
        format_details("ws://a:1/b?c"),
        r#"origin="ws://a:1" effective_port=1 resource_name="/b?c""#
    );
    assert_eq!(format_details("x://a"), "");
    assert_eq!(
        ["http://a", "https://a"].map(|text| HttpUri::parse(text).unwrap().is_secure()),
        [false, true]
    );
    assert_eq!(
        ["ws://a", "wss://a"].map(|text| WsUri::parse(text).unwrap().is_secure()),
        [false, true]
    );
    let origin = HttpUri::parse("http://a:80/b").unwrap().origin();
    assert_eq!(
        (origin.as_str(), &*format!("{origin} {origin:?}")),
        ("http://a", r#"http://a Origin("http://a")"#)
    );
}

#[test]
fn decodes_ftp_parts() {
    assert_eq!(
        format_details("ftp://my%20name:pw@h/%2Fetc//%FF/motd;type=I"),
        r#"user="my name" effective_port=21 directories=["/etc", "", "%FF"] file_name="motd" transfer_type="i""#
    );
    assert_eq!(
        format_details("ftp://h:2/a/"),
        r#"user=none effective_port=2 directories=["a"] file_name=none transfer_type=none"#
    );
    let uri = |text| FtpUri::parse(text).unwrap();
    assert_eq!(uri("ftp://u:p%40@h").password().unwrap().decode().unwrap(), "p@");
    assert_eq!(uri("ftp://u@h").password(), None);
    assert_eq!(uri("ftp://h/;type=d").transfer_type(), Some(TransferType::Directory));
    assert_eq!(uri("ftp://h/a;type=a").transfer_type(), Some(TransferType::Ascii));
}

#[test]
fn decodes_mailto_parts() {
    assert_eq!(
        format_details("mailto:%22a%2Cb%22@c,d+e@f?Subject=1+1%2541&cc="),
        r#"to=["\"a,b\"@c", "d+e@f"] headers=[["Subject", "1+1%41"], ["cc", ""]]"#
    );
    assert_eq!(format_details("mailto:"), "to=[] headers=[]");
    let uri = MailtoUri::parse("mailto:?a=1&B=2&b=3").unwrap();
    assert_eq!((uri.header("b").as_deref(), uri.header("c")), (Some("2"), None));
}

#[test]
fn building_a_mailto_keeps_data_as_data() {
    let uri = MailtoUri::build(
        &["\"a@b,c\"@d", "é?@f"],
        &[("subject", "a&bcc=x"), ("Body", "1\n2\r\n3")],
    )
    .unwrap();
    assert_eq!(
        uri,
        "mailto:%22a%40b%2Cc%22@d,%C3%A9%3F@f?subject=a%26bcc%3Dx&Body=1%0D%0A2%0D%0A3"
    );
    assert!(MailtoUri::parse(uri.as_str()).unwrap().to().eq(["\"a@b,c\"@d", "é?@f"]));
    assert_eq!(MailtoUri::build(&["a@b", "c@d,e@f"], &[]), Err(MailtoError::BadAddress(1)));
    assert_eq!(MailtoUri::build(&[], &[("subject", "a\nbcc: x")]), Err(MailtoError::LineBreak(0)));
    assert_eq!(MailtoUri::build(&[], &[("a\r", "")]), Err(MailtoError::LineBreak(0)));
    std::assert_matches!(MailtoUri::build(&[], &[("a:b", "")]), Err(MailtoError::BadHeader(_)));
}

#[test]
fn decodes_urn_parts() {
    assert_eq!(
        format_details("urn:Ab:c:d/e?+r?+?=q?=#f"),
        r#"nid="Ab" nss="c:d/e" r_component="r?+" q_component="q?=" f_component="f""#
    );
    let urn = Urn::parse("urn:ab:c?=q?+r").unwrap();
    assert_eq!(
        (urn.r_component(), urn.q_component(), urn.f_component()),
        (None, Some("q?+r"), None)
    );
}

#[test]
fn decodes_tel_parts() {
    assert_eq!(
        format_details("tel:7(0)4.2;Ext=1;phone-context=a.b;x"),
        r#"number="7042" global=false extension="1" context="a.b" parameters=[["Ext", "1"], ["phone-context", "a.b"], ["x", none]]"#
    );
    assert_eq!(TelUri::parse("tel:*5-5%23;phone-context=a").unwrap().digits(), "*55#");
    assert_eq!(TelUri::parse("tel:+1-2;a").unwrap().number(), "+1-2");
}

#[test]
fn decodes_data_parts() {
    assert_eq!(
        format_details("data:,a%20b?c#d"),
        r#"media_type="text/plain" parameters=[["charset", "US-ASCII"]] base64=false size=5"#
    );
    assert_eq!(
        format_details("data:;base64,QQ"),
        r#"media_type="text/plain" parameters=[["charset", "US-ASCII"]] base64=true size=1"#
    );
    assert_eq!(
        format_details("data:a/b;c=d%20e;base64,"),
        r#"media_type="a/b" parameters=[["c", "d e"]] base64=true size=0"#
    );
    for (text, bytes) in [
        ("data:,%FF%20", &b"\xFF "[..]),
        ("data:;base64,QU%0AI%3D", b"AB"),
        ("data:;base64,QR=", b"A"),
    ] {
        assert_eq!(*DataUri::parse(text).unwrap().decode(), *bytes);
    }
    assert_eq!(DataUri::parse("data:%74ext/HTML,").unwrap().decode_media_type(), "text/html");
    let uri = DataUri::parse("data:;CharSet=utf-8,").unwrap();
    assert_eq!((uri.parameter("charset").unwrap().as_str(), uri.parameter("a")), ("utf-8", None));
}

#[test]
fn decodes_file_parts() {
    assert_eq!(
        format_details("file:///C:/a%20b"),
        r#"local=true unix_path="/C:/a b" windows_path="C:\\a b""#
    );
    assert_eq!(
        format_details("file://h/s"),
        r#"local=false unix_path=none windows_path="\\\\h\\s""#
    );
}

#[test]
fn debug_masks_userinfo() {
    assert_eq!(
        format!("{:?}", urigram::parse("ftp://u:p@h/").unwrap()),
        r#"FtpUri("ftp://***@h/")"#
    );
    assert_eq!(format!("{:?}", urigram::parse("x://token@h").unwrap()), r#"Uri("x://***@h")"#);
}
