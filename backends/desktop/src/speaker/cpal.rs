//! The output on Windows and macOS, through `cpal`.

use std::error::Error;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, Stream, StreamConfig};

use super::feed::{Feed, Source};
use super::give_up;

/// Long enough for the device to ask for the last fade, and to play it.
const CLOSING_TIME: Duration = Duration::from_millis(40);

/// It plays until it is dropped.
pub(super) struct Device {
    _stream: Stream,
}

/// Both systems mix in floats, at a rate and with channels of their own choosing.
pub(super) fn open(source: Source) -> Result<Device, Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no device")?;
    let config = StreamConfig::from(device.default_output_config()?);
    let channels = usize::from(config.channels).max(1);
    let (mut feed, mut block) = (Feed::new(source, config.sample_rate), Vec::new());
    let fill = move |out: &mut [f32], _: &_| {
        block.resize(out.len() / channels, [0; 2]);
        feed.fill(&mut block);
        out.fill(0.0);
        for (out, frame) in out.chunks_mut(channels).zip(&block) {
            let [left, right] = frame.map(|sample| f32::from(sample) / 32_768.0);
            match out {
                [only] => *only = left.midpoint(right),
                _ => out[..2].copy_from_slice(&[left, right]),
            }
        }
    };
    let on_error = |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::Xrun | ErrorKind::RealtimeDenied => {}
        _ => give_up(format_args!("the device has gone: {error}")),
    };
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(Device { _stream: stream })
}

impl Drop for Device {
    fn drop(&mut self) {
        std::thread::sleep(CLOSING_TIME);
    }
}
