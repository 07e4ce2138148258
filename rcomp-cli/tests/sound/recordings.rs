//! WAV, Ogg, MP3 and FLAC files, and what the manifest can say about them.

use bblit_pack::sound::{Codec, Header};
use bblit_pack::{Kind, Pack};

use crate::{SOUND, assert_refused, build, pack, play};

/// Each holds [`tones`] for 0.2 s, as oggenc, LAME and flac encode them.
const FILES: [(&str, &[u8]); 3] = [
    ("a.ogg", include_bytes!("files/tones.ogg")),
    ("a.mp3", include_bytes!("files/tones.mp3")),
    ("a.flac", include_bytes!("files/tones.flac")),
];

/// 441 Hz on the left, and 882 Hz on the right.
fn tones(rate: u32, frames: u32) -> Vec<[i16; 2]> {
    let sample = |hertz: f64, frame: u32| {
        let turns = hertz * f64::from(frame) / f64::from(rate);
        (12_000.0 * libm::sin(std::f64::consts::TAU * turns)).round() as i16
    };
    (0..frames).map(|frame| [sample(441.0, frame), sample(882.0, frame)]).collect()
}

fn chunk(name: &str, contents: &[u8]) -> Vec<u8> {
    let len = (contents.len() as u32).to_le_bytes();
    [name.as_bytes(), &len, contents, &[0][..contents.len() % 2]].concat()
}

fn format(encoding: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let fields =
        [encoding, channels, rate as u16, (rate >> 16) as u16, 0, 0, channels * bits / 8, bits];
    fields.map(u16::to_le_bytes).concat()
}

fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    let chunks = [chunk("LIST", b"odd"), chunk("fmt ", format), chunk("data", data)];
    chunk("RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
}

fn tones_wav(rate: u32, frames: u32) -> Vec<u8> {
    let samples = tones(rate, frames).into_flattened();
    wav(&format(1, 2, rate, 16), &Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes)))
}

fn header(pack: &Pack<Vec<u8>>) -> Header {
    pack.sound(SOUND).unwrap().header
}

/// How far the noise is below the tones, in dB, away from the ends.
fn clearness(pack: Pack<Vec<u8>>) -> f64 {
    let Header { rate, frames, .. } = header(&pack);
    let found = play(pack, SOUND, rate, frames as usize - 100).into_flattened();
    let pairs = found.into_iter().zip(tones(rate, frames).into_flattened()).skip(200);
    let errors = Vec::from_iter(pairs.map(|(a, b)| f64::from(a) - f64::from(b)));
    let noise = errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64;
    10.0 * libm::log10(12_000.0 * 6_000.0 / noise)
}

#[test]
fn each_form_of_wav_gives_the_same_samples() {
    let extensible =
        [format(0xfffe, 1, 8_000, 16), vec![22, 0, 16, 0, 4, 0, 0, 0, 1, 0], vec![0; 14]];
    let mut streamed = wav(&format(1, 1, 8_000, 8), &[128, 192, 0, 128]);
    streamed.splice(52..56, [0xff; 4]);
    for file in [
        wav(&format(1, 1, 8_000, 8), &[128, 192, 0, 128]),
        wav(&format(1, 1, 8_000, 16), &[0, 0, 0, 64, 0, 128, 0, 0]),
        wav(&format(1, 1, 8_000, 24), &[0, 0, 0, 0, 0, 64, 0, 0, 128, 1, 0, 0]),
        wav(&format(1, 1, 8_000, 32), &[0, 1 << 30, i32::MIN, 0].map(i32::to_le_bytes).concat()),
        wav(&format(3, 1, 8_000, 32), &[0.0, 0.5, -7.0, 0.0].map(f32::to_le_bytes).concat()),
        wav(&format(3, 1, 8_000, 64), &[0.0, 0.5, -1.0, 0.0].map(f64::to_le_bytes).concat()),
        wav(&format(1, 2, 8_000, 8), &[128, 128, 192, 192, 0, 0, 128, 128]),
        wav(&extensible.concat(), &[0, 0, 0, 64, 0, 128, 0, 0]),
        streamed,
    ] {
        let pack = pack(&[("a.WAV", &file)]);
        let Header { codec, stereo, frames, .. } = header(&pack);
        assert_eq!((codec, stereo, frames), (Codec::Pcm8, false, 4));
        assert_eq!(play(pack, SOUND, 8_000, 4), [0, 16_384, -32_768, 0].map(|it| [it; 2]));
    }
}

#[test]
fn telephone_and_adpcm_wavs_are_decoded() {
    let first = |file: Vec<u8>| play(pack(&[("a.wav", &file)]), SOUND, 8_000, 3).into_flattened();
    assert_eq!(
        first(wav(&format(7, 1, 8_000, 8), &[0xff, 0x80, 0])),
        [0, 0, 32_124, 32_124, -32_124, -32_124]
    );
    assert_eq!(
        first(wav(&format(6, 1, 8_000, 8), &[0xd5, 0xaa, 0x55])),
        [8, 8, 32_256, 32_256, -8, -8]
    );
    let mut adpcm = format(0x11, 1, 8_000, 4);
    adpcm[12] = 8;
    assert_eq!(first(wav(&adpcm, &[5, 0, 0, 0, 0x47, 0, 0, 0])), [5, 5, 16, 16, 34, 34]);
}

#[test]
fn compressed_files_keep_their_length_and_their_sound() {
    for ((name, file), least) in FILES.into_iter().zip([19.0, 25.0, 200.0]) {
        for name in [name, "misnamed.wav"] {
            let pack = pack(&[(name, file)]);
            assert_eq!((header(&pack).rate, header(&pack).frames), (22_050, 4_410), "{name}");
            assert!(clearness(pack) > least, "{name}");
        }
    }
}

#[test]
fn a_file_that_is_cut_short_or_has_a_hole_is_refused_by_name() {
    let wav = tones_wav(8_000, 500);
    for (name, file) in FILES.into_iter().chain([("a.wav", &wav[..])]) {
        for len in (0..file.len()).step_by(61).chain([file.len() - 1]) {
            assert_refused(&[(name, &file[..len])], &[name, "help"]);
        }
        let holed = [&file[..file.len() - 500], &file[file.len() - 400..]].concat();
        assert_refused(&[(name, &holed)], &[name, "damaged"]);
    }
}

#[test]
fn what_games_cannot_play_is_refused_with_a_cure() {
    assert_refused(&[("a.wav", &wav(&format(1, 6, 8_000, 8), &[]))], &["6 channels", "stereo"]);
    assert_refused(&[("a.wav", &wav(&format(1, 1, 0, 8), &[]))], &["0 Hz"]);
    assert_refused(&[("a.wav", &wav(&format(2, 1, 8_000, 4), &[]))], &["encoding 2", "16-bit WAV"]);
    assert_refused(&[("a.ogg", b"OggS....OpusHead")], &["a.ogg", "Ogg Vorbis"]);
}

#[test]
fn a_long_recording_is_compressed_and_a_high_rate_is_lowered() {
    let long = pack(&[("a.wav", &tones_wav(8_000, 41_000))]);
    assert_eq!(header(&long).codec, Codec::Qoa);
    assert!(long.as_bytes().len() < 41_000 * 4 / 4);
    assert!(clearness(long) > 35.0);

    let fine = pack(&[("a.wav", &tones_wav(96_000, 4_000))]);
    assert_eq!((header(&fine).rate, header(&fine).frames), (48_000, 2_000));
    // The resampler moves the sound by up to a frame, which counts as noise here.
    assert!(clearness(fine) > 20.0);
}

#[test]
fn the_manifest_sets_rate_codec_volume_and_loop() {
    let manifest = "[[sound]]\nfiles = 'a.wav'\nrate = 8000\nloop = [0.05, 0.075]\n\
                    [[sound]]\nfiles = '*'\nrate = 4000\ncodec = 'pcm8'\nmono = true\nvolume = 0.5";
    let pack = pack(&[("a.wav", &tones_wav(22_050, 2_205)), ("rcomp.toml", manifest.as_bytes())]);
    let (codec, stereo, volume) = (Codec::Pcm8, false, 128);
    let expected =
        Header { codec, stereo, rate: 8_000, frames: 800, loop_start: 400, loop_end: 600, volume };
    assert_eq!(header(&pack), expected);
}

#[test]
fn a_mistake_in_the_manifest_is_shown_at_its_line() {
    for (line, words) in [
        ("loop = 3", "lasts 0.100 s"),
        ("loop = [0.05, 0.01]", "does not lie within"),
        ("loop = true", "[start, end]"),
        ("codec = 'mp3'", "\"qoa\""),
        ("volume = 50", "from 0 to 4"),
        ("rate = 22.05", "whole number"),
    ] {
        let manifest = format!("[[sound]]\nfiles = 'a.wav'\n{line}");
        let files = [("a.wav", &tones_wav(8_000, 800)[..]), ("rcomp.toml", manifest.as_bytes())];
        assert_refused(&files, &["rcomp.toml:3", words]);
    }
}

#[test]
fn a_wavs_own_loop_is_kept() {
    let sampler = [0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 20, 49, 0, 0].map(u32::to_le_bytes).concat();
    let file = [tones_wav(8_000, 100), chunk("smpl", &sampler)].concat();
    let Header { loop_start, loop_end, .. } = header(&pack(&[("a.wav", &file)]));
    assert_eq!(loop_start..loop_end, 20..50);
}

#[test]
fn raw_still_stores_a_sound_file_as_it_is() {
    let built = build(&[("a.wav", b"mine"), ("rcomp.toml", b"[[raw]]\nfiles = '*.wav'")]).unwrap();
    let pack = Pack::open(built.pack).unwrap();
    let asset = pack.assets().next().unwrap();
    assert_eq!((asset.kind, pack.bytes(asset.id).unwrap()), (Kind::Raw, &b"mine"[..]));
}
