//! One enemy as the rules see it during a step.

use glam::Vec3;

use super::enemy::Enemy;
use super::geometry::{LineTests, TargetIndex};
use super::{Happening, NavEvent};
use crate::crowd::{Agent, Goal, NavTargetDef, NavTargetId, StepContext};
use crate::navmesh::Scratch;
use crate::senses::Teams;

/// What every enemy reads during a step.
pub(crate) struct ThinkContext<'a> {
    pub world: StepContext<'a>,
    pub teams: &'a Teams,
    pub(crate) target_index: &'a TargetIndex,
}

/// One enemy and its agent, borrowed with everything that its state machine needs.
pub(crate) struct Mind<'a> {
    pub(crate) enemy: &'a mut Enemy,
    pub(crate) agent: &'a mut Agent,
    pub(crate) context: &'a ThinkContext<'a>,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) events: &'a mut Vec<NavEvent>,
}

impl Enemy {
    /// A target that the enemy may attack: a foe, or whatever it has been sent after.
    #[inline]
    pub fn find_foe<'a>(&self, id: NavTargetId, context: &ThinkContext<'a>) -> Option<&'a NavTargetDef> {
        context.world.targets.all.find(id).filter(|target| {
            target.enabled
                && (context.teams.is_hostile(self.def.team, target.team) || self.assigned == Some(id))
        })
    }
}

impl<'a> Mind<'a> {
    #[inline]
    pub fn find_foe(&self, id: NavTargetId) -> Option<&'a NavTargetDef> {
        self.enemy.find_foe(id, self.context)
    }

    pub(crate) fn go_to(&mut self, point: Vec3, speed: f32) {
        self.agent
            .head_for(Goal::Point(point), speed, self.context.world.clock.now);
    }

    #[inline]
    pub(crate) fn line_tests(&self) -> LineTests<'_> {
        LineTests {
            world: &self.context.world,
            agent: self.agent,
            def: &self.enemy.def,
        }
    }

    pub(crate) fn emit(&mut self, what: Happening) {
        self.events.push(NavEvent::new(self.agent.id, what));
    }
}
