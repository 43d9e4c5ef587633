//! A player with an axe walks through a camp, and presses the one button at whatever comes into focus.

use anyhow::Result;
use foewise::World;
use foewise::glam::{Vec2, Vec3, Vec3Swizzles};
use foewise::interact::{
    InteractAction, InteractRequest, InteractorDef, InteractorId, InteractorMove, StandardRules, Tool,
    VerdictReason,
};
use foewise::spatial::{
    Capabilities, ColliderDef, ColliderId, ColliderInfo, ColliderState, Layers, OwnerDef, Shape, Tag,
};

use crate::Scene;
use crate::picture::{Canvas, Paint, Picture, colour};

pub const SCENES: &[Scene] = &[("interaction", "Interaction", play)];

const STRUCTURES: u32 = 1;
const WALLS: u32 = 2;
const AXE_RANGE: f32 = 1.0;
const FRAME_SECONDS: f32 = 0.12;
const STRIDE: f32 = 0.15;
const PATH_LENGTH: f32 = 13.0;
/// How many frames the player stands still before a press.
const PAUSE: usize = 10;

struct Thing {
    name: &'static str,
    collider: ColliderId,
}

struct Camp {
    world: World,
    things: Vec<Thing>,
    player: InteractorId,
}

/// A thing's name, place in XZ, shape, layer, tag and capabilities.
type Placed = (&'static str, (f32, f32), Shape, u32, &'static str, Capabilities);

fn layout() -> [Placed; 7] {
    let round = |radius| Shape::Sphere { radius };
    let block = |width, depth| Shape::Box {
        size: Vec3::new(width, 2.0, depth),
    };
    let usable = Capabilities::INTERACTABLE;
    [
        ("bush", (1.6, 0.8), round(0.35), 0, "Gather", usable),
        ("tree", (4.6, -0.9), round(0.45), 0, "Fell", usable),
        (
            "wolf",
            (4.55, 1.05),
            round(0.55),
            0,
            "Monster",
            Capabilities::HITTABLE,
        ),
        (
            "fence",
            (7.4, -0.8),
            block(1.4, 0.3),
            0,
            "",
            Capabilities::DESTRUCTIBLE,
        ),
        ("wall", (9.6, 0.3), block(2.4, 0.1), WALLS, "", Capabilities::NONE),
        ("chest", (9.6, 0.8), block(0.9, 0.6), STRUCTURES, "", usable),
        ("workbench", (12.0, -0.9), block(1.5, 0.7), STRUCTURES, "", usable),
    ]
}

impl Camp {
    fn new() -> Result<Self> {
        let mut world = World::default();
        let axe = Tool {
            range: AXE_RANGE,
            tag: Tag::named("Fell"),
            weapon: true,
            ..Tool::default()
        };
        let player = InteractorDef {
            held: Some(axe),
            blocking_layers: Layers::only(WALLS),
            ..InteractorDef::default()
        };
        let standard = StandardRules {
            architecture_layers: Layers::only(STRUCTURES),
            ..StandardRules::default()
        };
        let player = world.interactors_mut().add(&player, &standard.rules())?;
        let mut camp = Self {
            world,
            things: Vec::new(),
            player,
        };

        for (name, (x, z), shape, layer, tag, capabilities) in layout() {
            let colliders = camp.world.colliders_mut();
            let owner = Some(colliders.add_owner(OwnerDef {
                tag: Tag::named(tag),
                capabilities,
                carrier: None,
            })?);
            let (position, state) = (
                Vec3::new(x, 0.0, z),
                ColliderState {
                    layer,
                    ..ColliderState::default()
                },
            );
            let collider = colliders.add(&ColliderDef {
                shape,
                position,
                state,
                owner,
                ..ColliderDef::default()
            })?;
            camp.things.push(Thing { name, collider });
        }
        Ok(camp)
    }

    fn name_of(&self, collider: Option<ColliderId>) -> &'static str {
        self.things
            .iter()
            .find(|thing| Some(thing.collider) == collider)
            .map_or("air", |thing| thing.name)
    }

    /// What a press would do, and the most telling reason that something else lost.
    fn caption(&mut self) -> Result<String> {
        const DEEDS: [&str; 6] = [
            "attack the",
            "dismantle the",
            "fell the",
            "use the",
            "gather the",
            "swing at",
        ];
        let focus = self
            .world
            .run_interactor(self.player, &InteractRequest::FOCUS)?
            .expect("an axe can always swing");
        let mut verdicts = Vec::new();
        self.world
            .explain_interaction(self.player, |_| true, &mut verdicts)?;
        let aside = verdicts.iter().find_map(|verdict| {
            let (loser, other) = (self.name_of(verdict.collider), self.name_of(verdict.other));
            match verdict.reason {
                VerdictReason::Obstructed => Some(format!(" (the {loser} is blocked by the {other})")),
                VerdictReason::EarlierRuleFired => Some(format!(" (its rule comes before the {loser}'s)")),
                _ => None,
            }
        });
        Ok(format!(
            "{} {}{}",
            DEEDS[focus.rule as usize],
            self.name_of(focus.collider),
            aside.unwrap_or_default()
        ))
    }

    fn draw(&self, canvas: &mut Canvas) -> Result<()> {
        let player = self.world.interactors().info(self.player)?;
        let at = player.def.position.xz();
        canvas.circle(at, AXE_RANGE, Paint::Outline(colour::ALERT));
        canvas.circle(at, player.def.hand.range, Paint::Tint(colour::PLAYER));
        let focus = player.focus.filter(|focus| focus.collider.is_some());
        for thing in &self.things {
            let Ok(info) = self.world.colliders().info(thing.collider) else {
                continue;
            };
            let paint = Paint::Solid(
                match focus.filter(|focus| focus.collider == Some(thing.collider)) {
                    Some(focus) if focus.action == InteractAction::Weapon => colour::ATTACK,
                    Some(_) => colour::CALM,
                    None if info.state.layer == WALLS => colour::IDLE,
                    None => colour::LINE,
                },
            );
            let (centre, half) = (info.center.xz(), info.half_extents.xz());
            draw_shape(canvas, &info, paint);
            let side = if info.state.layer == WALLS {
                Vec2::X * (half.x + 0.35)
            } else {
                Vec2::Y * (half.y + info.radius + 0.2) * centre.y.signum()
            };
            canvas.label(centre + side, thing.name);
        }
        if let Some(collider) = focus.and_then(|focus| focus.collider) {
            let nearest = self
                .world
                .colliders()
                .closest_point(collider, player.def.position)?;
            canvas.line([at, nearest.xz()], colour::TEXT);
        }
        canvas.circle(at, 0.15, Paint::Solid(colour::PLAYER));
        Ok(())
    }
}

fn draw_shape(canvas: &mut Canvas, info: &ColliderInfo, paint: Paint) {
    let (centre, half) = (info.center.xz(), info.half_extents.xz());
    if info.radius > 0.0 {
        canvas.circle(centre, info.radius, paint);
    } else {
        canvas.rectangle(centre - half, centre + half, paint);
    }
}

fn play() -> Result<Picture> {
    let mut camp = Camp::new()?;
    let mut picture = Picture::new(
        Vec2::new(-0.5, -2.1),
        Vec2::new(PATH_LENGTH + 0.5, 2.1),
        FRAME_SECONDS,
    );
    for thing in &camp.things {
        let info = camp.world.colliders().info(thing.collider)?;
        draw_shape(&mut picture.backdrop, &info, Paint::Outline(colour::FLOOR));
    }
    let (mut x, mut waited, mut told) = (0.9, 0, String::new());
    while x < PATH_LENGTH - 0.5 {
        let step = InteractorMove {
            interactor: camp.player,
            position: Vec3::X * x,
            forward: Vec3::X,
        };
        camp.world.interactors_mut().move_all(&[step])?;
        let caption = camp.caption()?;
        if caption != told {
            println!("At {x:.1} m, a press would {caption}.");
        }
        camp.draw(picture.frame(&format!("A press would {caption}")))?;
        told = caption;

        let focus = camp.world.interactors().info(camp.player)?.focus;
        let stays = focus
            .is_some_and(|focus| focus.collider.is_some() && focus.action != InteractAction::Architecture);
        waited = if stays { waited + 1 } else { 0 };
        if waited < PAUSE / 3 {
            x += STRIDE;
        } else if waited == PAUSE
            && let Some(choice) = camp.world.run_interactor(camp.player, &InteractRequest::PRESS)?
            && let Some(owner) = choice.owner
        {
            println!(
                "  The player presses, and the {} is gone.",
                camp.name_of(choice.collider)
            );
            camp.world.colliders_mut().remove_owner(owner)?;
            waited = 0;
        }
    }
    Ok(picture)
}
