//! Real effects and songs, from `$BBLIT_DATA/corpus`.

use std::path::Path;

use bblit_pack::{Kind, MusicId, Pack, SoundId};
use bblit_rcomp::{Options, compile};
use bblit_sound::Music;

use crate::play;

#[test]
#[ignore = "needs BBLIT_DATA"]
fn corpus_sounds_and_songs_are_heard_and_last_as_long_as_in_libopenmpt() {
    let folder = Path::new(&std::env::var_os("BBLIT_DATA").unwrap()).join("corpus/sound");
    let pack = Pack::open(compile(folder, &Options::default()).unwrap().pack).unwrap();
    let mut lengths = Vec::new();
    for asset in pack.assets() {
        let music = match asset.kind {
            Kind::Sound => Music::new(SoundId::new(asset.id.index())),
            _ => {
                let id = MusicId::new(asset.id.index());
                lengths.push((asset.name, pack.song(id).unwrap().seconds().round()));
                Music::new(id)
            }
        };
        let samples = play(pack.clone(), music, 22_050, 100_000).into_flattened();
        assert!(samples.iter().any(|sample| sample.unsigned_abs() > 500), "{}", asset.name);
    }
    for song in [
        ("drozerix/cabin_fever.xm", 120.0),
        ("janson/CV_BOSS.MOD", 98.0),
        ("janson/CV_TECH.MOD", 133.0),
    ] {
        assert!(lengths.contains(&song), "{song:?} is not among {lengths:?}");
    }
}
