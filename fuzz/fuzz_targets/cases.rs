//! Any text is cases, or errors that say something.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match tile_judge::unstable::parse_cases(text) {
        Ok(cases) => assert!(!cases.is_empty()),
        Err(errors) => assert!(errors.first().is_some_and(|error| !error.message.is_empty())),
    }
});
