use urigram::encoding::{self, DecodeError, form};

#[test]
fn decode_uri_keeps_delimiters_encoded() {
    let decoded =
        encoding::decode_uri("http%3A%2F%2Fwww.example.com%2Fillegal%20value.htm%23start");
    assert_eq!(decoded.unwrap(), "http%3A%2F%2Fwww.example.com%2Fillegal value.htm%23start");
}

#[test]
fn decoding_never_replaces() {
    assert_eq!(encoding::decode("é%41%C3%A9%C3"), Err(DecodeError::NotUtf8(11)));
    assert_eq!(encoding::decode("%ED%A0%80"), Err(DecodeError::NotUtf8(0)));
    assert_eq!(encoding::decode("a%4"), Err(DecodeError::BadEscape(1)));
    assert_eq!(*encoding::decode_bytes("%FF+").unwrap(), *b"\xFF+");
    assert_eq!(encoding::unescape("%uD83D%uDE00%E9%u12%").unwrap(), "😀é%u12%");
    assert_eq!(encoding::unescape("a%uD83D%41"), Err(DecodeError::LoneSurrogate(1)));
}

#[test]
fn decodes_and_encodes_form_pairs() {
    let pairs: Vec<_> = form::pairs("&a+b=%3D=&&c&=d&e=%&f=")
        .map(|pair| pair.map(|(name, value)| format!("{name}|{value}")))
        .collect();
    assert_eq!(
        pairs,
        [
            Ok("a b|==".into()),
            Ok("c|".into()),
            Ok("|d".into()),
            Err(DecodeError::BadEscape(18)),
            Ok("f|".into())
        ]
    );
    assert_eq!(form::encode_pairs([("", ""), ("~*", "+ ")]), "=&%7E*=%2B+");
}

/// The decoder moves each run in chunks of a fixed size.
#[test]
fn decodes_runs_of_every_length_around_escapes() {
    let letters = "abcdefghijklmnopqrstuvwxyzé".repeat(6);
    let get_run = |length| &letters[..letters.floor_char_boundary(length)];
    for (first, second) in (0..140).flat_map(|first| (0..70).map(move |second| (first, second))) {
        let (first, second) = (get_run(first), get_run(second));
        for (escapes, decoded) in [("%2F", "/"), ("%c3%A9", "é")] {
            let text = format!("{first}{escapes}{second}{escapes}{first}");
            assert_eq!(
                encoding::decode(&text).unwrap(),
                format!("{first}{decoded}{second}{decoded}{first}")
            );
        }
        let offset = first.len() + 3 + second.len();
        assert_eq!(
            encoding::decode(&format!("{first}%20{second}%4")),
            Err(DecodeError::BadEscape(offset))
        );
        assert_eq!(
            encoding::decode(&format!("{first}%20{second}%C3é")),
            Err(DecodeError::NotUtf8(offset))
        );
    }
}
