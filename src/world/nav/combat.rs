//! The game's say in whom nav enemies fight, and with which attacks.

use glam::Vec3;

use crate::crowd::{AgentId, NavTargetId};
use crate::limits::{MAX_ATTACKS, MAX_THREAT};
use crate::nav_enemy::{Alert, AttackDef};
use crate::senses::Stimulus;
use crate::{Result, World, check};

impl World {
    /// Tells an enemy that it was hurt from a position, and by whom if that is known. The enemy reacts in the
    /// next tick. The attacker gains the threat of an attack with the default damage.
    pub fn hurt_nav_enemy(&mut self, id: AgentId, from: Vec3, attacker: Option<NavTargetId>) -> Result<()> {
        check::position("from", from)?;
        if let Some(attacker) = attacker {
            self.taunt_nav_enemy(id, attacker, AttackDef::default().damage)?;
        }
        self.alert_to_damage(id, from, attacker)
    }

    /// Tells an enemy how much damage a target has done to it, which adds to the target's threat. The enemy
    /// reacts in the next tick.
    pub fn damage_nav_enemy(&mut self, id: AgentId, attacker: NavTargetId, damage: f32) -> Result<()> {
        check::within("damage", damage, 0.0..=MAX_THREAT)?;
        self.taunt_nav_enemy(id, attacker, damage)?;
        self.alert_to_damage(id, self.nav_target_def(attacker)?.position, Some(attacker))
    }

    fn alert_to_damage(&mut self, id: AgentId, position: Vec3, attacker: Option<NavTargetId>) -> Result<()> {
        self.enemy_mut(id)?.raise_alert(Alert {
            stimulus: Stimulus::Damage,
            position,
            attacker,
        });
        Ok(())
    }

    /// Adds to a target's threat, in the units of damage, without hurting the enemy. An enemy that flees rather
    /// than fights ignores it.
    pub fn taunt_nav_enemy(&mut self, id: AgentId, target: NavTargetId, threat: f32) -> Result<()> {
        check::within("threat", threat, 0.0..=MAX_THREAT)?;
        self.nav_target_def(target)?;
        self.enemy_mut(id).map(|enemy| enemy.add_threat(target, threat))
    }

    /// What is left of the threat that damage and taunts have given a target with an enemy.
    pub fn nav_threat(&self, id: AgentId, target: NavTargetId) -> Result<f32> {
        self.nav_target_def(target)?;
        Ok(self.enemy(id)?.threats.of(target))
    }

    /// Sends an enemy after a target, whatever the distance, the teams, its leash and its temperament. The enemy
    /// forgets its threats. New ones may draw it away, and afterwards it goes back to this target.
    ///
    /// The order stands until the target is removed, or is replaced with `None`.
    pub fn set_nav_enemy_target(&mut self, id: AgentId, target: Option<NavTargetId>) -> Result<()> {
        target.map(|target| self.nav_target_def(target)).transpose()?;
        self.enemy(id)?;
        self.nav_enemies.events.ensure_room()?;
        self.command(id, |mind| mind.assign(target));
        Ok(())
    }

    /// An enemy's attacks. Without a list of its own, it has the one basic attack of its settings.
    pub fn nav_enemy_attacks(&self, id: AgentId) -> Result<impl Iterator<Item = AttackDef>> {
        Ok(self.enemy(id)?.attack_defs())
    }

    /// Gives an enemy a list of attacks, in place of its basic attack. An empty list brings that back.
    ///
    /// Each attack takes over the cooldown of the one that had its index. An attack that has started is unchanged.
    pub fn set_nav_enemy_attacks(&mut self, id: AgentId, attacks: &[AttackDef]) -> Result<()> {
        check::count("attacks", attacks.len(), MAX_ATTACKS)?;
        check::each("attacks", attacks, AttackDef::check)?;
        self.enemy_mut(id).map(|enemy| enemy.set_attacks(attacks))
    }

    /// Switches one attack of an enemy on or off, as for a boss's phases. The basic attack then becomes a list
    /// of one.
    pub fn set_attack_enabled(&mut self, id: AgentId, index: u32, enabled: bool) -> Result<()> {
        self.check_attack_index(id, index)?;
        self.enemy_mut(id)
            .map(|enemy| enemy.enable_attack(index as usize, enabled))
    }

    pub(super) fn check_attack_index(&self, id: AgentId, index: u32) -> Result<()> {
        let count = self.nav_enemy_attacks(id)?.count() as u32;
        check::within("attack", index, 0..=count - 1)
    }
}
