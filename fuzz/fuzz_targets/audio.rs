//! Any sound file is refused with a message, or gives whole frames and a loop within them.

#![no_main]

use bblit_rcomp::fuzzing::read_audio;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match read_audio(bytes) {
    Ok(sound) => {
        assert_eq!(sound.samples.len(), sound.frames() * sound.channels());
        assert!(sound.repeat.as_ref().is_none_or(|frames| frames.end <= sound.frames()));
    }
    Err(problem) => assert!(problem.to_string().starts_with("error")),
});
