//! What a game's calls and scenes come to, as commands for the host's mixer.

use bblit::prelude::*;
use bblit::sound::{Command, Volume};

use crate::{DOT, Log, game_with};

const BEEP: SoundId = SoundId::new(9);
const HUM: Effect = Effect::new(BEEP).looping();

struct Noisy;

impl Scene for Noisy {
    type Game = Log;
    type Output = ();

    fn update(cx: &mut Cx<Self>) {
        if cx.controls.was_pressed(Button::A) {
            cx.replace(|_| Ok(Noisy));
        }
    }
}

fn ticks(game: &mut Game<Log>, input: Input, count: usize) -> Vec<Command> {
    (0..count).for_each(|_| game.tick(input).unwrap());
    game.take_sounds().collect()
}

#[test]
fn a_scenes_loops_stop_when_it_leaves_and_nothing_else_does() {
    let mut game = game_with(Config::default());
    game.cx().sound.play(HUM);
    game.open(|cx| {
        cx.sound.play_music(BEEP);
        cx.sound.play(BEEP);
        cx.sound.play(HUM);
        Ok(Noisy)
    })
    .unwrap();
    let started = ticks(&mut game, Input::NONE, 1);
    let [Command::Play(..), Command::PlayMusic(_), _, Command::Play(hum, HUM)] = started[..] else {
        panic!("{started:?}");
    };
    assert_eq!(ticks(&mut game, Button::A.into(), 2), [Command::Stop(hum)]);
}

#[test]
fn a_scripts_event_plays_its_effect_once_a_tick_until_the_scene_leaves() {
    const WALK: Script = script![Event(3), Step(5, 0), Loop];
    let mut game = game_with(Config::default());
    game.open(|cx| {
        cx.sound.play_on_event(3, BEEP);
        (0..2).for_each(|_| _ = cx.spawn(Sprite::new(DOT).playing(WALK)));
        Ok(Noisy)
    })
    .unwrap();
    assert_eq!(ticks(&mut game, Input::NONE, 12).len(), 3);
    ticks(&mut game, Button::A.into(), 2);
    assert_eq!(ticks(&mut game, Input::NONE, 12), []);
}

#[test]
fn settings_can_be_read_back() {
    let mut game = game_with(Config::default());
    let sound = &mut game.cx().sound;
    sound.set_group_volume(Group::Music, 0.3);
    sound.set_muted(true);
    let volumes = [Group::Master, Group::Music].map(|group| sound.group_volume(group));
    assert_eq!((volumes, sound.is_muted()), ([1.0, 0.3], true));
    let expected = [Command::SetGroupVolume(Group::Music, Volume::new(0.3)), Command::Mute(true)];
    assert_eq!(ticks(&mut game, Input::NONE, 1), expected);
}

#[test]
fn commands_that_no_host_takes_do_not_pile_up() {
    let mut game = game_with(Config::default());
    game.each_tick(|cx| _ = cx.sound.play(BEEP));
    assert_eq!(ticks(&mut game, Input::NONE, 60).len(), 60);
    assert!(ticks(&mut game, Input::NONE, 1_000).len() <= 65);
}
