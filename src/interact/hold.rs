//! Steps for which the button must be held down.

use super::{Choice, InteractEvent, InteractorId, Interactors, VerdictReason};
use crate::spatial::Colliders;
use crate::{Id, Result};

/// A hold may end this many seconds early, so that the rounding in a sum of ticks costs no extra tick.
const TIME_TOLERANCE: f32 = 1.0e-4;

/// A step for which the button is being held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldStep {
    /// The rule that will fire, and its target as of the last tick.
    pub choice: Choice,
    /// How long the button has been held, in seconds.
    pub seconds: f32,
}

impl HeldStep {
    /// How much of the time has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.seconds / self.choice.hold_seconds
    }
}

impl Interactors {
    /// Lets go of the button, which cancels a step that is being held. Otherwise it does nothing.
    pub fn release(&mut self, id: InteractorId) -> Result<()> {
        self.all.get(id)?;
        self.events.ensure_room()?;
        self.cancel_hold(id, VerdictReason::Released);
        Ok(())
    }

    /// Carries out a press. Games may press in every frame while the button is down, so a press for the step
    /// that is being held changes nothing.
    #[inline]
    pub(super) fn press(&mut self, id: InteractorId, choice: &Choice) {
        if let Some(held) = &self.all[id].held_step {
            if held.choice.is_same(choice) && held.choice.tool == choice.tool {
                return;
            }
            self.cancel_hold(id, VerdictReason::Interrupted);
        }
        if choice.hold_seconds > 0.0 {
            self.start_hold(id, *choice);
        } else {
            self.fire(id, choice);
        }
    }

    #[inline]
    fn fire(&mut self, interactor: InteractorId, &choice: &Choice) {
        self.all[interactor].last_choice = Some(choice);
        self.events.push(InteractEvent::Acted { interactor, choice });
    }

    fn start_hold(&mut self, interactor: InteractorId, choice: Choice) {
        self.all[interactor].held_step = Some(HeldStep { choice, seconds: 0.0 });
        let place = self.holding.partition_point(|id| id.index() < interactor.index());
        self.holding.insert(place, interactor);
        self.events
            .push(InteractEvent::HoldStarted { interactor, choice });
    }

    fn cancel_hold(&mut self, interactor: InteractorId, reason: VerdictReason) {
        if let Some(HeldStep { choice, .. }) = self.end_hold(interactor) {
            self.events.push(InteractEvent::HoldCancelled {
                interactor,
                choice,
                reason,
            });
        }
    }

    pub(super) fn end_hold(&mut self, id: InteractorId) -> Option<HeldStep> {
        let held = self.all[id].held_step.take()?;
        self.holding.retain(|&other| other != id);
        Some(held)
    }

    /// Refuses a tick whose holds would add to a full queue of events.
    pub(crate) fn check_tick(&self) -> Result<()> {
        if self.holding.is_empty() {
            return Ok(());
        }
        self.events.ensure_room()
    }

    /// Lets time pass for every held step. Each is tested as a commit is, and fires when its time is up.
    pub(crate) fn advance_holds(&mut self, colliders: &Colliders, seconds: f32) {
        let mut place = 0;
        while let Some(&id) = self.holding.get(place) {
            self.advance_hold(colliders, id, seconds);
            // A hold that has ended has left the list.
            place += usize::from(self.all[id].held_step.is_some());
        }
    }

    fn advance_hold(&mut self, colliders: &Colliders, id: InteractorId, seconds: f32) {
        let interactor = &mut self.all[id];
        let Some(mut held) = interactor.held_step else {
            return;
        };
        match interactor.renew(colliders, &held.choice) {
            Ok(choice) => held.choice = choice,
            Err(reason) => return self.cancel_hold(id, reason),
        }
        held.seconds += seconds;
        if held.seconds + TIME_TOLERANCE < held.choice.hold_seconds {
            interactor.held_step = Some(held);
        } else {
            self.end_hold(id);
            self.fire(id, &held.choice);
        }
    }
}
