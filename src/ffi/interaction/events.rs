//! What interactors have done.

use super::FoewiseChoice;
use crate::ffi::handle::WorldTag;
use crate::ffi::{Code, Handle};
use crate::interact::{InteractEvent, InteractPurpose, InteractorId, VerdictReason};

/// What an interactor's event reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum InteractEventKind {
    /// A rule fired, on a press or at the end of its hold.
    Acted = 0,
    /// What a press would do has changed.
    FocusChanged = 1,
    /// A press chose a rule for which the button must be held.
    HoldStarted = 2,
    /// A hold ended before its time was up.
    HoldCancelled = 3,
}

/// A rule that fired, a change of focus, or the start or the cancelling of a hold.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractEvent {
    /// The interactor that the event concerns.
    pub interactor: Handle<InteractorId>,
    /// What fired, the focus now, or the step that is held.
    pub choice: FoewiseChoice,
    /// The focus before.
    pub previous: FoewiseChoice,
    /// What the event reports.
    pub kind: Code<InteractEventKind>,
    /// A press if a rule fired, the focus if that changed, and a preview for a hold, which has done nothing.
    pub purpose: Code<InteractPurpose>,
    /// Why a hold was cancelled. For the other kinds of event, this is accepted.
    pub reason: Code<VerdictReason>,
}

impl FoewiseInteractEvent {
    pub(in crate::ffi) fn encode(event: &InteractEvent, world: WorldTag) -> Self {
        let of = |kind: InteractEventKind, purpose: InteractPurpose, interactor, choice| Self {
            interactor: world.handle(interactor),
            choice: FoewiseChoice::encode(choice, world),
            previous: FoewiseChoice::encode(None, world),
            kind: Code::new(kind as u32),
            purpose: Code::new(purpose as u32),
            reason: Code::new(VerdictReason::Accepted as u32),
        };
        match event {
            InteractEvent::Acted { interactor, choice } => of(
                InteractEventKind::Acted,
                InteractPurpose::Press,
                *interactor,
                Some(choice),
            ),
            InteractEvent::FocusChanged {
                interactor,
                previous,
                current,
            } => Self {
                previous: FoewiseChoice::encode(previous.as_ref(), world),
                ..of(
                    InteractEventKind::FocusChanged,
                    InteractPurpose::Focus,
                    *interactor,
                    current.as_ref(),
                )
            },
            InteractEvent::HoldStarted { interactor, choice } => of(
                InteractEventKind::HoldStarted,
                InteractPurpose::Preview,
                *interactor,
                Some(choice),
            ),
            InteractEvent::HoldCancelled {
                interactor,
                choice,
                reason,
            } => Self {
                reason: Code::new(*reason as u32),
                ..of(
                    InteractEventKind::HoldCancelled,
                    InteractPurpose::Preview,
                    *interactor,
                    Some(choice),
                )
            },
        }
    }
}
