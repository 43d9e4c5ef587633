//! What the interact button acts on.
//!
//! An interactor tries its [`Rule`]s in order. Each takes the nearest collider that passes its tests, and
//! the first rule that finds one ends the sequence. With an [`AimRay`], it takes what the ray points at instead.
//!
//! ```
//! use foewise::World;
//! use foewise::glam::Vec3;
//! use foewise::interact::{InteractAction, InteractorDef, InteractRequest, StandardRules, Tool};
//! use foewise::spatial::{Capabilities, ColliderDef, OwnerDef, Tag};
//!
//! let mut world = World::default();
//! let capabilities = Capabilities::INTERACTABLE;
//! let tree = OwnerDef { tag: Tag::named("Fell"), capabilities, ..OwnerDef::default() };
//! let tree = world.colliders_mut().add_owner(tree)?;
//! let trunk = ColliderDef { position: Vec3::X, owner: Some(tree), ..ColliderDef::default() };
//! world.colliders_mut().add(&trunk)?;
//!
//! let axe = Tool { tag: Tag::named("Fell"), ..Tool::default() };
//! let player = InteractorDef { held: Some(axe), ..InteractorDef::default() };
//! let player = world.interactors_mut().add(&player, &StandardRules::default().rules())?;
//!
//! let choice = world.run_interactor(player, &InteractRequest::PRESS)?.expect("the tree is in range");
//! assert_eq!((choice.action, choice.owner), (InteractAction::Tool, Some(tree)));
//! # Ok::<(), foewise::Error>(())
//! ```

mod aim;
mod aimed_sequence;
mod choice;
mod commit;
mod decide;
mod evaluator;
mod explain;
mod hold;
mod interactors;
mod rules;
mod saving;
mod sequence;
mod sight;
pub(crate) mod stored;
mod verdict;

pub use aim::AimRay;
pub use choice::{Choice, InteractEvent, InteractPurpose, InteractRequest};
pub use hold::HeldStep;
pub use interactors::{
    DistanceMode, InteractorDef, InteractorId, InteractorInfo, InteractorMove, Interactors,
};
pub use rules::{InteractAction, Rule, RuleReach, RuleTag, StandardRules, Tool};
pub use verdict::{Verdict, VerdictReason};

pub(crate) use saving::check_stored;
