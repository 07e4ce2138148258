//! Any commands, on a pack with any damage, give samples in bounded time and with no panic.

#![no_main]

use arbitrary::{Result, Unstructured};
use bblit_pack::music::{
    AutoVibrato, Cell, Effect as Fx, Envelope, Instrument, Note, Op, Passage, Rules, Sample,
    Settings, SongWriter,
};
use bblit_pack::sound::{Codec, Header, Sound};
use bblit_pack::{Content, MusicId, Pack, SoundId, Writer};
use bblit_sound::{Command, Effect, Group, Handle, Mixer, Music, Output, Pitch, Volume};

const SOUND: SoundId = SoundId::new(0);
const SONG: MusicId = MusicId::new(1);

fn sound(input: &mut Unstructured) -> Result<(Header, Vec<i16>)> {
    let frames = input.int_in_range(0..=90)?;
    let loop_end = input.int_in_range(0..=frames)?;
    let header = Header {
        codec: *input.choose(&[Codec::Pcm8, Codec::Pcm16, Codec::Qoa])?,
        stereo: input.arbitrary()?,
        rate: *input.choose(&[8_000, 1, 44_100, u32::MAX])?,
        frames,
        loop_start: input.int_in_range(0..=loop_end)?,
        loop_end,
        volume: input.arbitrary()?,
    };
    let samples = [i16::MAX, i16::MIN, 7].into_iter().cycle();
    Ok((header, samples.take(frames as usize * header.channels()).collect()))
}

fn song(input: &mut Unstructured) -> Result<Vec<u8>> {
    let mut writer = SongWriter::default();
    let effect = |op: u8, value| Fx(Op::ALL[usize::from(op) % Op::ALL.len()], value);
    for _ in 0..input.int_in_range(0..=8)? {
        let [key, instrument, a, b, c, d] = input.arbitrary()?;
        let note = [Note::None, Note::Key(key / 2), Note::Release][usize::from(key % 3)];
        let cell =
            Cell { note, instrument: instrument % 4, column: effect(a, b), effect: effect(c, d) };
        let start = writer.row(&[cell]);
        writer.passage(Passage { start, rows: 1 });
    }
    for first_sample in 0..2 {
        let (levels, sustain, repeat, fade): ([u8; 3], _, _, _) = input.arbitrary()?;
        let volume = Envelope { levels: &levels, sustain, repeat };
        let [wave, sweep, depth, rate] = input.arbitrary()?;
        let vibrato = AutoVibrato { wave, sweep, depth, rate };
        writer.instrument(&Instrument {
            first_sample,
            samples: 1,
            keymap: &[],
            volume,
            pan: volume,
            fade,
            vibrato,
        });
        let ((volume, pan, transpose, finetune), (header, samples)) =
            (input.arbitrary()?, sound(input)?);
        writer.sample(&Sample { volume, pan, transpose, finetune, frames: 300 }, &header, &samples);
    }
    let rules = *input.choose(&[Rules::XmLinear, Rules::XmAmiga, Rules::Mod, Rules::ProTracker])?;
    let (speed, tempo, volume) = input.arbitrary()?;
    let settings = Settings { rules, channels: 2, speed, tempo, volume, ..Settings::default() };
    Ok(writer.finish(settings).unwrap())
}

fn damaged_pack(input: &mut Unstructured) -> Result<Pack<Vec<u8>>> {
    let (header, samples) = sound(input)?;
    let mut payloads = [Sound::encode(&header, &samples), song(input)?];
    for _ in 0..input.int_in_range(0..=6)? {
        let payload = &mut payloads[input.choose_index(2)?];
        let at = input.choose_index(payload.len())?;
        payload[at] = input.arbitrary()?;
    }
    let (mut writer, [sound, song]) = (Writer::new(), payloads);
    writer.add("sound", "SOUND", Content::Sound(sound));
    writer.add("song", "SONG", Content::Music(song));
    Ok(Pack::open(writer.finish().unwrap()).unwrap())
}

fn run(input: &mut Unstructured) -> Result<()> {
    let outputs =
        [Output::stereo(0), Output::mono(0).without_interpolation(), Output::stereo(u32::MAX)];
    let output = *input.choose(&outputs)?;
    let mut mixer = Mixer::<_, 2, 4>::sized(damaged_pack(input)?, output);
    let mut handle = Handle::default();
    _ = mixer.play_music(SONG);
    for _ in 0..12 {
        mixer.fill(&mut [0; 1500][..input.int_in_range(0..=1500)?]);
        let (number, flag): (f32, bool) = input.arbitrary()?;
        let effect = Effect::new(SOUND).pitch(number).volume(number).pan(number);
        let music = if flag { Music::new(SONG) } else { Music::new(SOUND) }.fade(number);
        _ = mixer.apply(match input.int_in_range(0..=11)? {
            0 => Command::Play(handle.advance(), if flag { effect.looping() } else { effect }),
            1 => Command::SetPitch(handle, Pitch::new(number)),
            2 => Command::Stop(handle),
            3 => Command::PlayMusic(music),
            4 => Command::PlayMusic(music.once()),
            5 => Command::fade_music(number, number),
            6 => Command::stop_music(number),
            7 => Command::PauseMusic(flag),
            8 => Command::Pause(flag),
            9 => Command::SetGroupVolume(Group::Master, Volume::new(number)),
            10 => Command::Mute(flag),
            _ => {
                mixer.set_pack(damaged_pack(input)?);
                continue;
            }
        });
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = run(&mut Unstructured::new(bytes));
});
