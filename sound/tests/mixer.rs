//! The mixer, through its commands and the samples that it makes.

use bblit_pack::music::{Cell, Instrument, Note, Passage, Sample, Settings, SongWriter};
use bblit_pack::sound::{Codec, FULL_VOLUME, Header, Sound};
use bblit_pack::{Content, MusicId, Pack, SoundId, Writer};
use bblit_sound::{Command, Effect, Error, Group, Handle, Mixer, Music, Output, Pitch, Volume};

const RATE: u32 = 44_100;
const MONO: Output = Output::mono(RATE);

/// A second at the level 16,000, which starts and ends with a step.
const LEVEL: SoundId = SoundId::new(0);
/// 0, 10, 20 and so on to 90, with a loop over 40 to 70.
const STAIRS: SoundId = SoundId::new(1);
/// Two tones, one on each side, as PCM and as QOA. They loop from frame 1,010.
const TONES: SoundId = SoundId::new(2);
const TONES_QOA: SoundId = SoundId::new(3);
/// Two channels, and two rows of 882 frames: a steady level, and then half of it. It loops to the second.
const SONG: MusicId = MusicId::new(4);

fn header(codec: Codec, stereo: bool, frames: u32, repeat: std::ops::Range<u32>) -> Header {
    let (loop_start, loop_end) = (repeat.start, repeat.end);
    Header { codec, stereo, rate: RATE, frames, loop_start, loop_end, volume: FULL_VOLUME }
}

fn tones() -> Vec<i16> {
    let wave = |frame: i32, period: i32| {
        ((frame % period - period / 2).pow(2) * 40_000 / period.pow(2)) as i16
    };
    (0..5_000).flat_map(|frame| [wave(frame, 90), -wave(frame, 140)]).collect()
}

fn song() -> Vec<u8> {
    let mut writer = SongWriter::default();
    for (index, instrument) in [1, 2].into_iter().enumerate() {
        let start = writer.row(&[Cell { note: Note::Key(48), instrument, ..Cell::default() }]);
        writer.passage(Passage { start, rows: 1 });
        writer.instrument(&Instrument {
            first_sample: index as u16,
            samples: 1,
            ..Default::default()
        });
        let sample = Sample { volume: 64 / instrument, frames: 9, ..Sample::default() };
        writer.sample(&sample, &header(Codec::Pcm8, false, 9, 0..9), &[16_384; 9]);
    }
    let (volume, frames) = (FULL_VOLUME, 2 * 882);
    let settings = Settings {
        channels: 2,
        speed: 1,
        tempo: 125,
        volume,
        frames,
        loop_passage: 1,
        ..Default::default()
    };
    writer.finish(settings).unwrap()
}

fn pack_with(level: i16) -> Pack<Vec<u8>> {
    let sounds = [
        (header(Codec::Pcm16, false, RATE, 0..RATE), vec![level; RATE as usize]),
        (header(Codec::Pcm16, false, 10, 4..8), (0..10).map(|step| 10 * step).collect()),
        (header(Codec::Pcm16, true, 5_000, 1_010..4_790), tones()),
        (header(Codec::Qoa, true, 5_000, 1_010..4_790), tones()),
    ];
    let mut writer = Writer::new();
    for (header, samples) in sounds {
        writer.add("sound", "SOUND", Content::Sound(Sound::encode(&header, &samples)));
    }
    writer.add("song", "SONG", Content::Music(song()));
    Pack::open(writer.finish().unwrap()).unwrap()
}

fn mixer(output: Output) -> Mixer<Vec<u8>> {
    Mixer::new(pack_with(16_000), output)
}

fn take<const V: usize, const C: usize>(
    mixer: &mut Mixer<Vec<u8>, V, C>,
    samples: usize,
) -> Vec<i16> {
    let mut out = vec![0; samples];
    mixer.fill(&mut out);
    out
}

/// The level once any ramp is over.
fn level_after(mixer: &mut Mixer<Vec<u8>>, command: Command) -> i16 {
    mixer.apply(command).unwrap();
    take(mixer, 100)[99]
}

#[test]
fn a_sound_at_its_own_rate_comes_out_as_it_went_in() {
    let mut mixer = mixer(MONO);
    let handle = mixer.play(STAIRS).unwrap();
    assert_eq!(take(&mut mixer, 10), [0, 10, 20, 30, 40, 50, 60, 70, 80, 90]);
    assert_eq!(take(&mut mixer, 100)[64..], [0; 36]);
    assert!(!mixer.is_playing(handle));
}

#[test]
fn a_loop_goes_back_to_its_start_and_pitch_draws_lines_across_the_join() {
    let mut mixer = mixer(MONO);
    let handle = mixer.play(Effect::new(STAIRS).looping()).unwrap();
    assert_eq!(take(&mut mixer, 14), [0, 10, 20, 30, 40, 50, 60, 70, 40, 50, 60, 70, 40, 50]);
    mixer.apply(Command::SetPitch(handle, Pitch::new(0.5))).unwrap();
    assert_eq!(take(&mut mixer, 6), [60, 65, 70, 55, 40, 45]);

    let mut mixer = self::mixer(MONO.without_interpolation());
    mixer.play(Effect::new(STAIRS).pitch(0.5)).unwrap();
    assert_eq!(take(&mut mixer, 6), [0, 0, 10, 10, 20, 20]);
}

#[test]
fn pan_turns_down_the_far_side() {
    for (pan, expected) in [(0.0, [16_000; 2]), (0.5, [8_000, 16_000]), (-9.0, [16_000, 0])] {
        let mut mixer = mixer(Output::stereo(RATE));
        mixer.play(Effect::new(LEVEL).pan(pan)).unwrap();
        assert_eq!(take(&mut mixer, 200)[198..], expected);
    }
}

#[test]
fn volumes_multiply_and_mute_leaves_them_alone() {
    let (mut mixer, half) = (mixer(MONO), Volume::new(0.5));
    let handle = mixer.play(LEVEL).unwrap();
    assert_eq!(level_after(&mut mixer, Command::SetVolume(handle, half)), 8_000);
    assert_eq!(level_after(&mut mixer, Command::SetGroupVolume(Group::Music, half)), 8_000);
    assert_eq!(level_after(&mut mixer, Command::SetGroupVolume(Group::Effects, half)), 4_000);
    assert_eq!(level_after(&mut mixer, Command::SetGroupVolume(Group::Master, half)), 2_000);
    assert_eq!(level_after(&mut mixer, Command::Mute(true)), 0);
    assert_eq!(level_after(&mut mixer, Command::Mute(false)), 2_000);
    assert_eq!(level_after(&mut mixer, Command::Stop(handle)), 0);
    assert_eq!(level_after(&mut mixer, Command::PlayMusic(LEVEL.into())), 4_000);
}

#[test]
fn a_loud_mix_clips() {
    for (level, clipped) in [(i16::MAX, i16::MAX), (i16::MIN, i16::MIN)] {
        let mut mixer = Mixer::new(pack_with(level), MONO);
        (0..16).for_each(|_| _ = mixer.play(Effect::new(LEVEL).volume(99.0)).unwrap());
        assert!(take(&mut mixer, 1_000)[2..].iter().all(|&sample| sample == clipped));
    }
}

#[test]
fn nothing_starts_or_stops_with_a_click() {
    let mut mixer = Mixer::<_, 1, 2>::sized(pack_with(16_000), MONO);
    let (mut handles, mut heard) = (Handle::default(), vec![0]);
    let (first, second) = (handles.advance(), handles.advance());
    for command in [
        Command::Play(first, LEVEL.into()),
        Command::Pause(true),
        Command::Pause(false),
        Command::Play(second, Effect::new(LEVEL).volume(0.1)),
        Command::SetVolume(second, Volume::FULL),
        Command::Stop(second),
        Command::Play(first, Effect::new(LEVEL).pitch(40.0)),
        Command::PlayMusic(SONG.into()),
        Command::PauseMusic(true),
        Command::PauseMusic(false),
        Command::PlayMusic(LEVEL.into()),
        Command::stop_music(0.0),
        Command::PlayMusic(Music::new(SONG).once()),
    ] {
        mixer.apply(command).unwrap();
        heard.extend(take(&mut mixer, 2_000));
        let step = heard.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max();
        assert!(step <= Some(16_000 / 64 + 1), "{command:?} makes a step of {step:?}");
    }
    assert_eq!((heard.iter().max(), heard.last()), (Some(&16_000), Some(&0)));
}

#[test]
fn the_least_important_gives_way() {
    let mut mixer = Mixer::<_, 3, 0>::sized(pack_with(1), MONO);
    let plain = Effect::new(LEVEL);
    let effects = [plain.priority(1), plain.looping(), plain, plain, plain.priority(-1)];
    let mut handles = effects.map(|effect| mixer.play(effect).unwrap()).to_vec();
    let playing = |mixer: &Mixer<_, 3, 0>, handles: &[Handle]| {
        Vec::from_iter((0..handles.len()).filter(|&index| mixer.is_playing(handles[index])))
    };
    assert_eq!(playing(&mixer, &handles), [0, 1, 3]);
    handles.extend([plain.priority(1); 3].map(|effect| mixer.play(effect).unwrap()));
    assert_eq!(playing(&mixer, &handles), [5, 6, 7]);
}

#[test]
fn qoa_is_close_to_pcm_round_its_loop_and_at_any_pitch() {
    for (pitch, looping) in [(1.0, false), (1.0, true), (0.37, true), (7.3, true), (64.0, false)] {
        let [pcm, qoa] = [TONES, TONES_QOA].map(|sound| {
            let (mut mixer, effect) =
                (mixer(Output::stereo(RATE)), Effect::new(sound).pitch(pitch));
            mixer.play(if looping { effect.looping() } else { effect }).unwrap();
            take(&mut mixer, 60_000)
        });
        let power = |sample: i16| i64::from(sample).pow(2);
        let signal: i64 = pcm.iter().copied().map(power).sum();
        let noise: i64 = pcm.iter().zip(&qoa).map(|(a, b)| power(a - b)).sum();
        assert!(signal > 1_000 * noise, "at {pitch}, {signal} against {noise}");
    }
}

#[test]
fn a_song_loops_to_its_own_place_or_ends() {
    let rows = |music: Music| {
        let mut mixer = mixer(MONO);
        mixer.play_music(music).unwrap();
        ([(); 4].map(|()| take(&mut mixer, 882)[500]), mixer.is_playing_music())
    };
    assert_eq!(rows(SONG.into()), ([11_584, 5_792, 5_792, 5_792], true));
    assert_eq!(rows(Music::new(SONG).once()), ([11_584, 5_792, 0, 0], false));
}

#[test]
fn paused_music_and_music_that_is_asked_for_again_go_on_from_where_they_were() {
    let mut mixer = mixer(MONO);
    assert_eq!(level_after(&mut mixer, Command::PlayMusic(SONG.into())), 11_584);
    mixer.apply(Command::PauseMusic(true)).unwrap();
    assert_eq!(take(&mut mixer, 5_000)[64..], [0; 4_936]);
    assert_eq!(level_after(&mut mixer, Command::PauseMusic(false)), 11_584);
    take(&mut mixer, 882);
    assert_eq!(level_after(&mut mixer, Command::PlayMusic(SONG.into())), 5_792);
}

#[test]
fn a_change_of_music_fades_out_and_then_in() {
    let mut mixer = mixer(MONO);
    mixer.play_music(LEVEL).unwrap();
    mixer.play_music(Music::new(SONG).fade(0.8)).unwrap();
    let levels = [(); 4].map(|()| take(&mut mixer, 17_600)[17_599]);
    assert_eq!(levels, [8_000, 0, 2_896, 5_792]);
    mixer.apply(Command::fade_music(0.5, 0.1)).unwrap();
    assert_eq!(take(&mut mixer, 9_000)[8_999], 2_896);
    mixer.apply(Command::stop_music(0.1)).unwrap();
    assert_eq!((take(&mut mixer, 9_000)[8_999], mixer.is_playing_music()), (0, false));
}

#[test]
fn a_new_pack_restarts_only_the_loops_that_changed() {
    let mut mixer = mixer(MONO);
    mixer.play(Effect::new(LEVEL).looping()).unwrap();
    let (changed, same) = (mixer.play(LEVEL).unwrap(), mixer.play(TONES).unwrap());
    mixer.set_pack(pack_with(500));
    assert_eq!([changed, same].map(|handle| mixer.is_playing(handle)), [false, true]);
    assert_eq!(level_after(&mut mixer, Command::Stop(same)), 500);
}

#[test]
fn what_cannot_be_played_is_an_error() {
    let mut mixer = Mixer::<_, 1, 1>::sized(pack_with(1), MONO);
    assert_eq!(mixer.play_music(SONG), Err(Error::TooManyChannels { song: 2, mixer: 1 }));
    assert!(matches!(mixer.play(SoundId::new(4)), Err(Error::Pack(_))));
}

#[test]
fn how_the_output_is_cut_up_changes_no_sample() {
    let mut rng = fastrand::Rng::with_seed(15);
    for _ in 0..40 {
        let output =
            [Output::stereo(48_000), Output::mono(22_050).without_interpolation()][rng.usize(..2)];
        let (mut whole, mut pieces, mut handles) =
            (mixer(output), mixer(output), Handle::default());
        for _ in 0..30 {
            let sound = SoundId::new(rng.u16(..4));
            let effect = Effect::new(sound).pitch(4.0 * rng.f32()).pan(rng.f32()).volume(0.3);
            let music = [Music::new(SONG), Music::new(SONG).once(), Music::new(sound).once()];
            let command = match rng.u8(..9) {
                0 => Command::Play(handles.advance(), effect.looping()),
                1 => Command::Stop(handles),
                2 | 3 => Command::PlayMusic(music[rng.usize(..3)].fade(0.1 * rng.f32() - 0.03)),
                4 => Command::PauseMusic(rng.u8(..4) == 0),
                5 => Command::Pause(rng.u8(..4) == 0),
                6 => Command::fade_music(rng.f32(), 0.05),
                _ => Command::Play(handles.advance(), effect),
            };
            whole.apply(command).and(pieces.apply(command)).unwrap();
            let (expected, mut found) = (take(&mut whole, 2 * rng.usize(..2_000)), Vec::new());
            while found.len() < expected.len() {
                let samples = (2 * rng.usize(1..70)).min(expected.len() - found.len());
                found.extend(take(&mut pieces, samples));
            }
            assert!(found == expected, "after {command:?}");
        }
    }
}
