//! Sound on GP22, as PWM that DMA feeds.
//!
//! Two DMA channels take turns, each with a buffer of its own. When one finishes it starts the other,
//! and raises an interrupt in which the mixer refills it. So a slow frame leaves no gap in the sound.

use alloc::boxed::Box;
use core::cell::{RefCell, UnsafeCell};

use bblit::Game;
use bblit::sound::{Command, Mixer, Output};
use cortex_m::interrupt::{Mutex, free};
use embassy_rp::interrupt::InterruptExt;
use embassy_rp::pac::dma::regs::CtrlTrig;
use embassy_rp::pac::dma::vals::{DataSize, TreqSel};
use embassy_rp::peripherals::{DMA_CH1, DMA_CH2, PIN_22, PWM_SLICE3};
use embassy_rp::{Peri, interrupt, pac, pwm};

/// The system's 125 MHz times this fraction is the rate.
const PACE: (u16, u16) = (11, 62_358);
const OUTPUT: Output = Output::mono(22_050).without_interpolation();
/// A sample keeps this many bits, which puts the PWM at 122 kHz.
const BITS: u32 = 10;
const SILENCE: i16 = 1 << (BITS - 1);

/// The examples need no more than this.
const VOICES: usize = 6;
const SONG_CHANNELS: usize = 4;

const DMA_CHANNELS: [usize; 2] = [1, 2];
const SLICE: usize = 3;

/// 5.8 ms of sound. It is aligned to its size, so that DMA goes back to its start by itself.
#[repr(C, align(256))]
struct Buffer(UnsafeCell<[i16; 128]>);

// SAFETY: only the interrupt's handler makes a reference into one.
unsafe impl Sync for Buffer {}

static BUFFERS: [Buffer; 2] = [const { Buffer(UnsafeCell::new([SILENCE; 128])) }; 2];

/// Behind this trait, the mixer is linked only into firmware that makes one.
trait Source: Send {
    fn apply(&mut self, command: Command);
    fn fill(&mut self, samples: &mut [i16]);
}

impl<B: AsRef<[u8]> + Send> Source for Mixer<B, VOICES, SONG_CHANNELS> {
    fn apply(&mut self, command: Command) {
        assert!(self.apply(command).is_ok(), "a sound cannot be played");
    }

    fn fill(&mut self, samples: &mut [i16]) {
        self.fill(samples);
    }
}

static SOURCE: Mutex<RefCell<Option<Box<dyn Source>>>> = Mutex::new(RefCell::new(None));

/// The output, which is silent until it has been given a game.
pub struct Speaker {
    _pwm: pwm::Pwm<'static>,
}

impl Speaker {
    pub fn new(
        slice: Peri<'static, PWM_SLICE3>,
        pin: Peri<'static, PIN_22>,
        _dma: (Peri<'static, DMA_CH1>, Peri<'static, DMA_CH2>),
    ) -> Self {
        let mut config = pwm::Config::default();
        (config.top, config.compare_a) = ((1 << BITS) - 1, SILENCE as u16);
        let pwm = pwm::Pwm::new_output_a(slice, pin, config);

        pac::DMA.timer(0).write(|timer| {
            timer.set_x(PACE.0);
            timer.set_y(PACE.1);
        });
        for (turn, Buffer(samples)) in BUFFERS.iter().enumerate() {
            let mut control = CtrlTrig(0);
            control.set_treq_sel(TreqSel::TIMER0);
            control.set_data_size(DataSize::SIZE_HALFWORD);
            control.set_incr_read(true);
            control.set_ring_size(size_of::<Buffer>().ilog2() as u8);
            control.set_chain_to(DMA_CHANNELS[1 - turn] as u8);
            control.set_en(true);
            let channel = pac::DMA.ch(DMA_CHANNELS[turn]);
            channel.read_addr().write_value(samples.get() as u32);
            channel.write_addr().write_value(pac::PWM.ch(SLICE).cc().as_ptr() as u32);
            channel.trans_count().write_value((size_of::<Buffer>() / 2) as u32);
            channel.al1_ctrl().write_value(control.0);
        }
        pac::DMA.inte(1).write_value(1 << DMA_CHANNELS[0] | 1 << DMA_CHANNELS[1]);
        // SAFETY: the handler shares only `SOURCE`, which is behind a mutex.
        unsafe { interrupt::DMA_IRQ_1.enable() };
        pac::DMA.multi_chan_trigger().write(|start| start.0 = 1 << DMA_CHANNELS[0]);
        Self { _pwm: pwm }
    }

    /// Stops any sound, and gets ready for that of `game`.
    pub fn connect<G>(&mut self, game: &Game<G>) {
        // The old mixer goes first, so that there need not be room for two.
        drop(free(|token| SOURCE.borrow(token).take()));
        let mixer = Box::new(Mixer::<_, VOICES, SONG_CHANNELS>::sized(
            game.assets().pack().clone(),
            OUTPUT,
        ));
        free(|token| SOURCE.borrow(token).replace(Some(mixer)));
    }

    /// Carries out what the game has asked for since the last call.
    pub fn play<G>(&mut self, game: &mut Game<G>) {
        for command in game.take_sounds() {
            free(|token| SOURCE.borrow(token).borrow_mut().as_mut().map(|it| it.apply(command)));
        }
    }
}

#[interrupt]
fn DMA_IRQ_1() {
    let finished = pac::DMA.ints(1).read();
    pac::DMA.ints(1).write_value(finished);
    for (Buffer(samples), channel) in BUFFERS.iter().zip(DMA_CHANNELS) {
        if finished & 1 << channel != 0 {
            // SAFETY: DMA is reading the other buffer, and this handler cannot interrupt itself.
            let samples = unsafe { &mut *samples.get() };
            free(|token| match SOURCE.borrow(token).borrow_mut().as_mut() {
                Some(source) => source.fill(samples),
                None => samples.fill(0),
            });
            samples.iter_mut().for_each(|sample| *sample = (*sample >> (16 - BITS)) + SILENCE);
        }
    }
}
