//! Any text is a recording or an error, and a recording survives being written out again.

#![no_main]

use bblit::{Config, Recorder, Recording};

/// One short line can last four billion ticks.
const MAX_TICKS: usize = 2000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for text in [text, &format!("bblit-input 1\n{text}"), &format!("bblit-input 2\n{text}")] {
        let Ok(recording) = Recording::parse(text) else { continue };
        let inputs: Vec<_> = recording.inputs().take(MAX_TICKS).collect();
        assert_eq!(inputs.len() as u64, recording.ticks().min(MAX_TICKS as u64));

        let start = recording.start(&Config::default());
        let mut recorder = Recorder::new(&start);
        inputs.iter().for_each(|&input| _ = recorder.push(input));
        let again = Recording::parse(recorder.text()).unwrap();
        assert!(again.inputs().eq(inputs) && again.start(&Config::default()) == start);
    }
});
