//! An X server of the test's own, with the probe running on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, ImageFormat, PropMode,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::picture::Picture;

/// A process that ends with the test, even a failed one.
struct Owned(Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub enum System {
    /// `density` is how many physical pixels make a logical one.
    X11 { density: f32 },
    /// Weston in an X window of 350x250, which the probe fills.
    Wayland,
}

pub struct Desk {
    game: Owned,
    _compositor: Option<Owned>,
    x11: RustConnection,
    _server: Owned,
    display: String,
    window: u32,
    folder: TempDir,
}

/// The probe, with no display. The only sound device that it can find is in `alsa.conf`.
pub fn probe(folder: &Path) -> Command {
    let mut probe = Command::new(env!("CARGO_BIN_EXE_probe"));
    probe
        .current_dir(folder)
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    probe
}

/// Returns once it has the focus and its socket, `folder/wayland`.
fn weston(display: &str, folder: &Path) -> Owned {
    let flags = "--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config \
                 --width=350 --height=250 --socket=wayland --log=weston.log";
    let mut weston = Command::new("weston");
    weston.args(flags.split(' ')).current_dir(folder);
    weston.env("DISPLAY", display).env("XDG_RUNTIME_DIR", folder);
    let mut weston = Owned(weston.spawn().expect("this test needs weston"));
    while !folder.join("wayland").exists() {
        let log = || fs::read_to_string(folder.join("weston.log")).unwrap_or_default();
        assert!(weston.0.try_wait().unwrap().is_none(), "weston failed:\n{}", log());
        sleep(Duration::from_millis(20));
    }
    // Weston can take the keyboard for good from a client that it has when its own focus changes.
    xdotool(display, "search --sync --onlyvisible --class Weston windowfocus --sync");
    weston
}

fn xdotool(display: &str, commands: &str) -> String {
    let output = Command::new("xdotool").args(commands.split(' ')).env("DISPLAY", display).output();
    String::from_utf8(output.expect("these tests need xdotool").stdout).unwrap()
}

impl Desk {
    /// Opens the probe's window, in a new folder that has a copy of its art, and gives it the focus.
    pub fn open(flags: &[&str]) -> Self {
        Self::open_on(System::X11 { density: 1.0 }, flags)
    }

    pub fn open_on(system: System, flags: &[&str]) -> Self {
        Self::open_with(system, flags, &[("alsa.conf", "pcm.!default { type null }")])
    }

    /// `files` are put in its folder first.
    pub fn open_with(system: System, flags: &[&str], files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let assets = folder.path().join("assets");
        fs::create_dir(&assets).unwrap();
        for file in fs::read_dir("assets").unwrap().map(Result::unwrap) {
            fs::copy(file.path(), assets.join(file.file_name())).unwrap();
        }

        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            // It reports each display number that it finds taken.
            .stderr(Stdio::null());
        let mut server = Owned(server.spawn().expect("these tests need Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (x11, _) = x11rb::connect(Some(&display)).unwrap();

        let mut game = probe(folder.path());
        game.args(flags).env("PROBE_ASSETS", assets);
        let (compositor, sought) = match system {
            System::X11 { density } => {
                game.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", density.to_string());
                (None, "--name ^probe$")
            }
            System::Wayland => {
                game.env("XDG_RUNTIME_DIR", folder.path()).env("WAYLAND_DISPLAY", "wayland");
                // With no cursor to be found, Weston paints none over the picture.
                game.env("XCURSOR_PATH", folder.path());
                (Some(weston(&display, folder.path())), "--class Weston")
            }
        };
        let game =
            Owned(game.stderr(File::create(folder.path().join("log")).unwrap()).spawn().unwrap());
        let mut desk = Self {
            game,
            _compositor: compositor,
            x11,
            _server: server,
            display,
            window: 0,
            folder,
        };
        let search = format!("search --onlyvisible {sought}");
        let find = || desk.xdotool(&search).trim().parse().ok();
        desk.until("a window", || find().is_some());
        desk.window = find().unwrap();
        desk.xdotool("windowfocus --sync WINDOW");
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What the game has written to standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    /// Runs xdotool. `WINDOW` and `ROOT` stand for the game's window and the desktop.
    pub fn xdotool(&self, commands: &str) -> String {
        let root = self.x11.setup().roots[0].root;
        let commands =
            commands.replace("WINDOW", &self.window.to_string()).replace("ROOT", &root.to_string());
        xdotool(&self.display, &commands)
    }

    pub fn picture(&self) -> Picture {
        // The window can shrink between the two requests.
        loop {
            let size = self.x11.get_geometry(self.window).unwrap().reply().unwrap();
            let image = self.x11.get_image(
                ImageFormat::Z_PIXMAP,
                self.window,
                0,
                0,
                size.width,
                size.height,
                !0,
            );
            let Ok(image) = image.unwrap().reply() else { continue };
            let pixels = image.data.chunks(4).map(|p| u32::from_le_bytes([p[0], p[1], p[2], 0]));
            return Picture { width: size.width.into(), pixels: pixels.collect() };
        }
    }

    /// Waits for something to come true. The limit is generous, as it is there only to end a failed test.
    #[track_caller]
    pub fn until(&self, what: &str, mut is_true: impl FnMut() -> bool) {
        let started = Instant::now();
        while !is_true() {
            assert!(
                started.elapsed().as_secs() < 60,
                "gave up waiting for {what}; the game said:\n{}",
                self.log()
            );
            sleep(Duration::from_millis(20));
        }
    }

    #[track_caller]
    pub fn until_said(&self, words: &str) {
        self.until(words, || self.log().contains(words));
    }

    #[track_caller]
    pub fn until_square(&self, color: u32, place: (usize, usize, usize)) {
        self.until(&format!("#{color:06x} at {place:?}"), || {
            self.picture().square(color) == Some(place)
        });
    }

    fn atom(&self, name: &str) -> u32 {
        self.x11.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// Marks the window as a window manager does, but leaves it on screen to be looked at.
    pub fn set_minimised(&self, minimised: bool) {
        let (key, hidden) = (self.atom("_NET_WM_STATE"), self.atom("_NET_WM_STATE_HIDDEN"));
        let state = Vec::from_iter(minimised.then_some(hidden));
        let set =
            self.x11.change_property32(PropMode::REPLACE, self.window, key, AtomEnum::ATOM, &state);
        set.unwrap().check().unwrap();
    }

    /// Asks the window to close, as a window manager does, and waits for a clean exit.
    pub fn close(&mut self) {
        let data = [self.atom("WM_DELETE_WINDOW"), AtomEnum::NONE.into(), 0, 0, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atom("WM_PROTOCOLS"), data);
        self.x11
            .send_event(false, self.window, EventMask::NO_EVENT, message)
            .unwrap()
            .check()
            .unwrap();
        self.until_said("exit hook");
        assert!(self.game.0.wait().unwrap().success(), "{}", self.log());
    }
}
