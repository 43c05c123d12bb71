//! One program for every parser, so that it is built once. `D66_FUZZ` names the one to feed.

#![no_main]

use std::sync::LazyLock;

use d66::fuzz;

static TARGET: LazyLock<fn(&str)> = LazyLock::new(|| match std::env::var("D66_FUZZ").as_deref() {
    Ok("pack") => fuzz::pack,
    Ok("reader") => fuzz::reader,
    Ok("import") => fuzz::import,
    Ok("typing") => fuzz::typing,
    Ok("notation") => fuzz::notation,
    _ => panic!("set D66_FUZZ to pack, reader, import, typing or notation"),
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(text) = str::from_utf8(bytes) {
        TARGET(text);
    }
});
