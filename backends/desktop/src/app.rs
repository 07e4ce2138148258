//! The event loop: it feeds the game time and input, and sleeps in between.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use bblit::Game;
use bblit::bitmap::Point;
use bblit_headless::{Options, Session};
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, DeviceEvents, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::WindowId;

use crate::capture::Capture;
use crate::devices::Devices;
use crate::speaker::Speaker;
use crate::view::View;
use crate::window::Window;
use crate::{Action, Desktop, Error};

pub(crate) fn run<G>(
    mut settings: Desktop,
    mut game: Game<G>,
    options: &Options,
) -> Result<(), Error> {
    let events = EventLoop::new().map_err(|error| match error {
        EventLoopError::RecreationAttempt => Error::window("a program can open it only once"),
        error => Error::no_display(error),
    })?;
    // Raw mouse motion would wake the loop up to a thousand times a second.
    events.listen_device_events(DeviceEvents::Never);
    // A run that ends by itself may have nobody there to give it the focus back.
    settings.pause_unfocused &= options.frames.is_none();

    // The standard library keys each hasher from the system's randomness.
    let entropy = RandomState::new().hash_one(());
    let mut app = App {
        session: Session::new(&mut game, options, Some(entropy))?,
        view: View::new(&mut game, &settings, options),
        devices: Devices::new(settings.keys.clone()),
        speaker: Some(Speaker::open(&game)),
        capture: Capture::default(),
        #[cfg(debug_assertions)]
        live: game
            .origin()
            .and_then(|origin| crate::live::LiveArt::start(origin, events.create_proxy())),
        #[cfg(feature = "gamepad")]
        gamepads: None,
        window: None,
        focus: Focus::NotYet,
        advanced: Instant::now(),
        outcome: Ok(()),
        settings,
        game,
    };
    #[cfg(feature = "gamepad")]
    {
        app.gamepads = crate::gamepad::Gamepads::open(&mut app.devices.held);
    }
    let ran = events.run_app(&mut app).map_err(Error::window);
    app.outcome.and(ran)
}

struct App<G: 'static> {
    game: Game<G>,
    session: Session,
    settings: Desktop,
    window: Option<Window>,
    view: View,
    devices: Devices,
    /// It goes with the window.
    speaker: Option<Speaker>,
    capture: Capture,
    #[cfg(debug_assertions)]
    live: Option<crate::live::LiveArt>,
    #[cfg(feature = "gamepad")]
    gamepads: Option<crate::gamepad::Gamepads>,
    focus: Focus,
    /// The moment up to which the game has been given its time.
    advanced: Instant,
    outcome: Result<(), Error>,
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    /// The game runs: without a window manager, the focus may never come.
    NotYet,
    Held,
    Lost,
}

impl<G> App<G> {
    fn is_paused(&self) -> bool {
        self.focus == Focus::Lost && self.settings.pause_unfocused
    }

    /// Runs the ticks that are due, and returns when to wake next.
    fn advance(&mut self) -> Result<ControlFlow, Error> {
        let Some(window) = self.window.as_ref().filter(|_| !self.is_paused()) else {
            return Ok(ControlFlow::Wait);
        };
        let frame_time =
            if self.game.config().interpolate { window.refresh_time } else { Duration::MAX };
        let next = |game: &Game<G>, since: Instant| since + game.until_next_tick().min(frame_time);
        let now = Instant::now();
        if now >= next(&self.game, self.advanced) {
            #[cfg(feature = "gamepad")]
            while self.read_gamepad_event() {
                self.game.note_input(self.devices.held.input());
            }
            let before = self.game.ticks();
            self.game.schedule(now - self.advanced, self.devices.held.input());
            while let Some(input) = self.game.next_due() {
                self.session.tick(&mut self.game, input)?;
                self.speaker
                    .iter()
                    .for_each(|it| it.play(self.game.ticks(), self.session.sounds()));
            }
            let ticks = (self.game.ticks() - before) as u32;
            self.advanced = now;
            self.view.invalidate(now.elapsed());
            if ticks > 0 && self.capture.is_recording() {
                self.capture.add(self.view.shot(&mut self.game), ticks);
            }
            self.window.iter().for_each(Window::request_redraw);
        }
        Ok(ControlFlow::WaitUntil(next(&self.game, self.advanced)))
    }

    /// Returns false if there was none.
    #[cfg(feature = "gamepad")]
    fn read_gamepad_event(&mut self) -> bool {
        self.gamepads.as_mut().is_some_and(|pads| pads.read_event(&mut self.devices.held))
    }

    fn set_focus(&mut self, focused: bool) {
        if self.is_paused() {
            self.advanced = Instant::now();
            // Presses made meanwhile were meant for another window.
            #[cfg(feature = "gamepad")]
            while self.read_gamepad_event() {}
        }
        if focused {
            self.focus = Focus::Held;
        } else if self.focus == Focus::Held {
            self.focus = Focus::Lost;
            self.devices.release_all();
        }
        self.speaker.iter().for_each(|speaker| speaker.pause(self.is_paused()));
        self.show_status();
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if !event.state.is_pressed() {
            self.devices.release(key);
        } else if !event.repeat
            && let Some(action) = self.devices.press(key)
        {
            self.act(action);
        }
    }

    fn act(&mut self, action: Action) {
        let Some(window) = &mut self.window else { return };
        match action {
            Action::Player(..) => return,
            Action::Fullscreen => window.toggle_fullscreen(),
            Action::Larger => window.step_scale(1),
            Action::Smaller => window.step_scale(-1),
            Action::Scanlines => self.view.scanlines ^= true,
            Action::Overlay => self.view.toggle_overlay(),
            Action::Screenshot => Capture::save_screenshot(self.view.shot(&mut self.game)),
            Action::Gif => {
                self.capture.toggle_gif(self.view.shot(&mut self.game), self.game.config())
            }
        }
        window.request_redraw();
        self.show_status();
    }

    fn show_status(&self) {
        let status = self
            .is_paused()
            .then_some("paused")
            .or(self.capture.is_recording().then_some("recording"));
        if let Some(window) = &self.window {
            window.set_status(status);
        }
    }

    /// Ends the loop on an error. The first one is the one returned.
    fn check(&mut self, events: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() && self.outcome.is_ok() {
            self.outcome = result;
            events.exit();
        }
    }
}

impl<G> ApplicationHandler for App<G> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = Window::open(events, self.game.config(), &self.settings);
            let opened = opened.map(|window| self.window = Some(window));
            self.check(events, opened);
        }
        self.advanced = Instant::now();
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        match event {
            WindowEvent::RedrawRequested if !window.is_hidden() => {
                let shown = self.view.show(&mut self.game, window);
                self.check(events, shown);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(size) => window.resized(size),
            WindowEvent::Moved(_) => window.find_refresh_time(),
            WindowEvent::Occluded(occluded) => window.set_occluded(occluded),
            WindowEvent::Focused(focused) => self.set_focus(focused),
            // Synthetic presses are the keys that were already down, such as those that switched to the window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            WindowEvent::ModifiersChanged(modifiers) => self.devices.modifiers = modifiers.state(),
            WindowEvent::MouseInput { button, state, .. } => {
                self.devices.click(button, state.is_pressed())
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.devices.held.pointer =
                    window.layout.to_screen(Point::new(position.x as i32, position.y as i32));
            }
            WindowEvent::CursorLeft { .. } => self.devices.held.pointer = None,
            _ => {}
        }
        self.game.note_input(self.devices.held.input());
    }

    /// New art shows even while the game is paused, as it is when its artist is in the editor.
    #[cfg(debug_assertions)]
    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        if self.live.as_ref().is_some_and(|live| live.reload(&mut self.game)) {
            self.speaker.iter().for_each(|speaker| speaker.reload(&self.game));
            self.view.invalidate(Duration::ZERO);
            self.window.iter().for_each(Window::request_redraw);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let advanced = self.advance().map(|wake| events.set_control_flow(wake));
        self.check(events, advanced);
        if self.session.is_over(&self.game) {
            events.exit();
        }
    }

    /// Finishing belongs here: when macOS quits a program, the loop never returns.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        (self.window, self.speaker) = (None, None);
        self.capture.finish();
        if self.outcome.is_ok() {
            let finished = self.session.finish(&mut self.game);
            self.check(events, finished.map_err(Error::from));
        }
    }
}
