//! The screenshot and GIF keys. A file that cannot be written is reported, and the game goes on.

use std::path::{Path, PathBuf};

use bblit::Config;
use bblit_headless::{Error, Gif, Screenshot};

#[derive(Default)]
pub(crate) struct Capture {
    gif: Option<(PathBuf, Gif)>,
}

impl Capture {
    pub fn save_screenshot(shot: &Screenshot) {
        let path = unused_path(Path::new(""), "screenshot", "png");
        report(&path, shot.save_png(&path));
    }

    pub fn is_recording(&self) -> bool {
        self.gif.is_some()
    }

    pub fn toggle_gif(&mut self, shot: &Screenshot, config: &Config) {
        if self.is_recording() {
            return self.finish();
        }
        let path = unused_path(Path::new(""), "recording", "gif");
        match Gif::create(&path, config.size, config.tick_rate) {
            Ok(gif) => self.gif = Some((path, gif)),
            failed => report(&path, failed.map(drop)),
        }
        self.add(shot, 1);
    }

    /// Adds a frame that came `ticks` after the last to any GIF being recorded.
    pub fn add(&mut self, shot: &Screenshot, ticks: u32) {
        if let Some((path, gif)) = &mut self.gif
            && let failed @ Err(_) = gif.add(shot, ticks)
        {
            report(path, failed);
            self.gif = None;
        }
    }

    pub fn finish(&mut self) {
        if let Some((path, gif)) = self.gif.take() {
            report(&path, gif.finish());
        }
    }
}

fn report(path: &Path, result: Result<(), Error>) {
    match result {
        Ok(()) => eprintln!("saved {}", path.display()),
        Err(error) => eprintln!("{error}"),
    }
}

fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1u64..).map(|n| folder.join(format!("{stem}-{n:03}.{extension}")));
    paths.find(|path| !path.exists()).expect("there are more numbers than files")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_capture_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        for expected in ["shot-001.png", "shot-002.png"] {
            let path = unused_path(folder.path(), "shot", "png");
            assert_eq!(path, folder.path().join(expected));
            std::fs::write(path, "").unwrap();
        }
    }
}
