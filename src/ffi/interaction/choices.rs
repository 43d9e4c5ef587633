//! Running the interact sequence: previews, the focus, presses, commits and explanations.

use super::FoewiseTag;
use crate::check;
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, out, read, slice, slice_out, write_all};
use crate::ffi::registry::with_world;
use crate::ffi::status::Outcome;
use crate::ffi::{Code, Flag, FoewiseTool, FoewiseVec3, FoewiseVerdict, FoewiseWorldId, Handle, Status};
use crate::interact::{Choice, InteractAction, InteractPurpose, InteractRequest, InteractorId};
use crate::spatial::{ColliderId, OwnerId};

/// One run of the interact sequence. All zeros is a preview of the whole sequence with the held tool.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseInteractRequest {
    /// One bit for each rule to leave out, by its place in the list.
    pub skipped_rules: u64,
    /// A tool for every rule to use, in place of the held one and of the hand.
    pub tool: FoewiseTool,
    /// Whether there is such a tool.
    pub has_tool: Flag,
    /// What the run is for.
    pub purpose: Code<InteractPurpose>,
}

#[inline]
unsafe fn read_request(request: *const FoewiseInteractRequest) -> Outcome<InteractRequest> {
    let request = unsafe { read("request", request) }?;
    Ok(InteractRequest {
        purpose: request.purpose.decode("purpose", InteractPurpose::from_repr)?,
        rules: !request.skipped_rules,
        tool: bool::from(request.has_tool).then_some(request.tool.decode(WorldTag::NONE)?),
    })
}

/// A rule that fires, and its target.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseChoice {
    /// The target's best collider that qualifies. Null for a rule that needs no target.
    pub collider: Handle<ColliderId>,
    /// The target, or null.
    pub owner: Handle<OwnerId>,
    /// The rule's name.
    pub name: FoewiseTag,
    /// The tag that the event carries.
    pub tag: FoewiseTag,
    /// The text to show the player: the rule's prompt, or else its name.
    pub prompt: FoewiseTag,
    /// The tool or hand whose reach was used.
    pub tool: FoewiseTool,
    /// Whether any rule fires. If none does, the other fields are zero.
    pub found: Flag,
    /// The rule's place in the list.
    pub rule: u32,
    /// The rule's event.
    pub action: Code<InteractAction>,
    /// The position of the collider's transform, or else the point one range ahead.
    pub position: FoewiseVec3,
    /// The point of the target that is aimed at, or else the one that is reached. With no target, `position`.
    pub point: FoewiseVec3,
    /// The unit normal of the target's surface at `point`. With no target, it points back at the interactor.
    pub normal: FoewiseVec3,
    /// The distance from the interactor to the target, in metres.
    pub distance: f32,
    /// How long the button must be held before the rule fires, in seconds.
    pub hold_seconds: f32,
    /// Whether the request named the tool, so that it need not be held.
    pub tool_was_given: Flag,
}

impl FoewiseChoice {
    #[inline]
    pub(super) fn encode(choice: Option<&Choice>, world: WorldTag) -> Self {
        let Some(choice) = choice else {
            // Every field is a number, or made of numbers.
            return unsafe { std::mem::zeroed() };
        };
        Self {
            collider: world.optional_handle(choice.collider),
            owner: world.optional_handle(choice.owner),
            name: choice.name.into(),
            tag: choice.tag.into(),
            tool: FoewiseTool::encode(&choice.tool, world),
            found: true.into(),
            rule: choice.rule,
            action: Code::new(choice.action as u32),
            position: choice.position.into(),
            point: choice.point.into(),
            normal: choice.normal.into(),
            distance: choice.distance,
            prompt: choice.prompt.into(),
            hold_seconds: choice.hold_seconds,
            tool_was_given: choice.tool_was_given.into(),
        }
    }

    fn decode(&self, world: WorldTag) -> Outcome<Option<Choice>> {
        let choice = Choice {
            rule: self.rule,
            name: self.name.into(),
            action: self.action.decode("action", InteractAction::from_repr)?,
            tag: self.tag.into(),
            collider: world.optional_id("collider", self.collider)?,
            owner: world.optional_id("owner", self.owner)?,
            position: self.position.into(),
            point: self.point.into(),
            normal: self.normal.into(),
            distance: self.distance,
            prompt: self.prompt.into(),
            hold_seconds: self.hold_seconds,
            tool: self.tool.decode(world)?,
            tool_was_given: self.tool_was_given.into(),
        };
        Ok(bool::from(self.found).then_some(choice))
    }
}

/// Runs the sequence of each interactor, and writes what it chooses.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactors_run(
    world: FoewiseWorldId,
    interactors: *const Handle<InteractorId>,
    count: i32,
    out_choices: *mut FoewiseChoice,
    request: *const FoewiseInteractRequest,
) -> Status {
    with_world(world, |session| {
        let interactors = unsafe { slice("interactors", interactors, count) }?;
        let out_choices = unsafe { slice_out("out_choices", out_choices, count) }?;
        let request = unsafe { read_request(request) }?;
        let (tag, buffers) = (session.tag, &mut session.buffers.interaction);
        tag.ids("interactors", interactors, &mut buffers.interactors)?;
        session
            .world
            .run_interactors(&buffers.interactors, &request, &mut buffers.outcomes)?;
        write_all(
            out_choices,
            buffers
                .outcomes
                .iter()
                .map(|choice| FoewiseChoice::encode(choice.as_ref(), tag)),
        );
        Ok(())
    })
}

/// Lists every choice that a request could make, best first, for the game to veto. It changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_choices(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    request: *const FoewiseInteractRequest,
    choices: *mut FoewiseChoice,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |session| {
        let request = unsafe { read_request(request) }?;
        let choices = unsafe { ListOut::new("choices", choices, capacity, out_count) }?;
        let found = &mut session.buffers.interaction.choices;
        session
            .world
            .interactor_choices(session.tag.id("interactor", interactor)?, &request, found)?;
        choices.fill(
            found
                .iter()
                .map(|choice| FoewiseChoice::encode(Some(choice), session.tag)),
        )
    })
}

/// Runs the sequence with every choice vetoed but `wanted`. If that is not found, all of them are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_run_filtered(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    request: *const FoewiseInteractRequest,
    wanted: *const FoewiseChoice,
    out_choice: *mut FoewiseChoice,
) -> Status {
    with_world(world, |session| {
        let request = unsafe { read_request(request) }?;
        let wanted = unsafe { read("wanted", wanted) }?.decode(session.tag)?;
        let out_choice = unsafe { out("out_choice", out_choice) }?;
        let is_wanted = |choice: &Choice| wanted.is_some_and(|wanted| wanted.is_same(choice));
        let choice = session.world.run_interactor_filtered(
            session.tag.id("interactor", interactor)?,
            &request,
            is_wanted,
        )?;
        out_choice.write(FoewiseChoice::encode(choice.as_ref(), session.tag));
        Ok(())
    })
}

/// Checks a choice again when its effect lands. One that is not found stands for the last press's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_commit(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    choice: *const FoewiseChoice,
    out_verdict: *mut FoewiseVerdict,
) -> Status {
    with_world(world, |session| {
        let choice = unsafe { read("choice", choice) }?.decode(session.tag)?;
        let verdict = session
            .world
            .commit_interaction(session.tag.id("interactor", interactor)?, choice.as_ref())?;
        unsafe { out("out_verdict", out_verdict) }?.write(FoewiseVerdict::encode(&verdict, session.tag));
        Ok(())
    })
}

/// Says how each nearby collider would fare in a press whose first `vetoed` choices the game refuses: rule
/// by rule, and nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_interactor_explain(
    world: FoewiseWorldId,
    interactor: Handle<InteractorId>,
    vetoed: i32,
    verdicts: *mut FoewiseVerdict,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    with_world(world, |session| {
        let verdicts = unsafe { ListOut::new("verdicts", verdicts, capacity, out_count) }?;
        check::within("vetoed", vetoed, 0..=i32::MAX)?;
        let mut offered = 0;
        let accept = |_: &Choice| {
            offered += 1;
            offered > vetoed
        };
        let found = &mut session.buffers.interaction.verdicts;
        session
            .world
            .explain_interaction(session.tag.id("interactor", interactor)?, accept, found)?;
        verdicts.fill(
            found
                .iter()
                .map(|verdict| FoewiseVerdict::encode(verdict, session.tag)),
        )
    })
}
