//! Any XM or MOD file is refused with a message, or gives a song that plays.

#![no_main]

use bblit_pack::{Content, MusicId, Pack, Writer};
use bblit_rcomp::fuzzing::{encode_song, read_module};
use bblit_sound::{Mixer, Output};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let payload = match read_module(bytes).and_then(|module| encode_song(&module, 1.0)) {
        Ok(payload) => payload,
        Err(problem) => return assert!(problem.to_string().starts_with("error")),
    };
    let mut writer = Writer::new();
    writer.add("song", "SONG", Content::Music(payload));
    let mut mixer = Mixer::new(Pack::open(writer.finish().unwrap()).unwrap(), Output::mono(4_000));
    mixer.play_music(MusicId::new(0)).unwrap();
    mixer.fill(&mut [0; 4_000]);
    assert!(mixer.is_playing_music());
});
