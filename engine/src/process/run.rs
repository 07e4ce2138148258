//! Calling a scene's processes and playfields.

use super::Flow;
use crate::{Cx, Scene};

/// Which step of each process runs.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Before,
    After,
}

impl<S: Scene> Cx<'_, S> {
    /// Runs one step of each process, those started on the way included.
    pub(crate) fn run_processes(&mut self, pass: Pass) {
        while let Some(place) = self.schedule.begin_step() {
            // It is taken out while it runs, since it may start others.
            let Some(mut process) = self.callbacks.processes[place].take() else { continue };
            let flow = match pass {
                Pass::Before => process.before(self),
                Pass::After => process.after(self),
            };
            if flow == Flow::Continue {
                self.callbacks.processes[place] = Some(process);
            }
            if flow == Flow::Done || self.schedule.has_requests(self.sprites) {
                self.schedule.end_step(place, flow == Flow::Done, self.sprites, self.assets);
                self.stop_processes();
            }
        }
    }

    pub(crate) fn animate_playfields(&mut self) {
        let mut playfields = core::mem::take(&mut self.callbacks.playfields);
        for playfield in &mut playfields {
            playfield.animate(self);
        }
        playfields.append(&mut self.callbacks.playfields);
        self.callbacks.playfields = playfields;
    }

    /// Starts and stops the processes that are waiting to, once the scene's own code has returned.
    pub(crate) fn grant_requests(&mut self) {
        if !self.callbacks.constructors.is_empty() {
            for (id, construct) in core::mem::take(&mut self.callbacks.constructors) {
                construct(self, id);
            }
        }
        self.schedule.give_to_scene(self.sprites, self.assets);
        self.stop_processes();
        self.schedule.close_gaps();
    }

    fn stop_processes(&mut self) {
        while let Some(place) = self.schedule.stop_next(self.sprites, self.assets) {
            self.callbacks.processes[place] = None;
        }
    }
}
