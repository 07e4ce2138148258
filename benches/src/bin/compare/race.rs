//! Checks that contenders agree, then times them in turn.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::cases::Case;

const ROUNDS: usize = 15;
/// The least that one contender runs for in a round. Its first pass warms the caches.
const TURN: Duration = Duration::from_millis(2);
/// After this many rounds, a peer that takes twice as long as the best one drops out.
const HEATS: usize = 3;

/// Something that can be drawn on and read back.
pub trait Frame {
    /// The pixels, with no padding; `None` if this library is known to colour them differently.
    fn bytes(&self) -> Option<Vec<u8>>;
}

trait Pass {
    fn run(&mut self);
    fn frame(&self) -> &dyn Frame;
}

impl<T: Frame, F: FnMut(&mut T)> Pass for (T, F) {
    fn run(&mut self) {
        self.1(black_box(&mut self.0));
    }

    fn frame(&self) -> &dyn Frame {
        &self.0
    }
}

/// One way to do a case's work.
pub struct Contender<'a> {
    name: &'static str,
    pass: Box<dyn Pass + 'a>,
    best: Duration,
}

impl<'a> Contender<'a> {
    pub fn new<T: Frame + 'a>(name: &'static str, frame: T, draw: impl FnMut(&mut T) + 'a) -> Self {
        Self { name, pass: Box::new((frame, draw)), best: Duration::MAX }
    }

    fn take_turn(&mut self) {
        let turn = Instant::now();
        while turn.elapsed() < TURN {
            let pass = Instant::now();
            self.pass.run();
            self.best = self.best.min(pass.elapsed());
        }
    }
}

#[derive(Serialize)]
pub struct Row {
    pub case: String,
    pub ours_ns: f64,
    pub best_peer: &'static str,
    pub peer_ns: f64,
    pub ratio: f64,
}

pub fn run<'a>(
    case: &Case,
    mut ours: Contender<'a>,
    mut peers: Vec<Contender<'a>>,
) -> Result<Row, String> {
    ours.pass.run();
    let expected = ours.pass.frame().bytes();
    for peer in &mut peers {
        peer.pass.run();
        let found = peer.pass.frame().bytes();
        if case.work.is_exact() && found.is_some() && found != expected {
            return Err(format!("{}: {} draws a different frame", case.name, peer.name));
        }
        if found.is_some_and(|bytes| bytes.iter().all(|&byte| byte == 0)) {
            return Err(format!("{}: {} draws nothing", case.name, peer.name));
        }
    }

    for round in 1..=ROUNDS {
        ours.take_turn();
        peers.iter_mut().for_each(Contender::take_turn);
        peers.sort_by_key(|peer| peer.best);
        if round == HEATS {
            let cut = peers[0].best * 2;
            peers.retain(|peer| peer.best < cut);
        }
    }
    let each = |pass: Duration| pass.as_nanos() as f64 / case.work.len() as f64;
    let (ours_ns, peer_ns) = (each(ours.best), each(peers[0].best));
    let case = case.name.clone();
    Ok(Row { case, ours_ns, best_peer: peers[0].name, peer_ns, ratio: peer_ns / ours_ns })
}
