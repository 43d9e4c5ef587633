//! The dungeon from above.

use anyhow::Result;
use foewise::glam::Vec2;
use foewise::grid::{Cell, FieldOfView, Occupants, Range, TileDef, Traveller};
use foewise::tile_enemy::{EnemyState, TileActorId, TileEvent, TileEventKind};

use super::{Game, area};
use crate::picture::{Canvas, Paint, Picture, colour};

const FRAME_SECONDS: f32 = 0.45;
const PLAYER_SIGHT: Range = Range::square(7);
const FIGURE_RADIUS: f32 = 0.38;
const WATER: &str = "#23507c";
const DOOR: &str = "#a9743c";

pub fn backdrop(game: &Game) -> Result<Picture> {
    let mut picture = Picture::new(Vec2::ZERO, area().size.as_vec2(), FRAME_SECONDS);
    let map = game.world.tiles().map(game.board)?;
    fill(&mut picture.backdrop, Paint::Solid(colour::FLOOR), |cell| {
        map.tile(cell) != TileDef::WALL
    });
    fill(&mut picture.backdrop, Paint::Solid(WATER), |cell| {
        map.tile(cell) == TileDef::WATER
    });
    Ok(picture)
}

pub fn frame(canvas: &mut Canvas, game: &Game, events: &[TileEvent]) -> Result<()> {
    let tiles = game.world.tiles();
    let (map, player) = (tiles.map(game.board)?, tiles.actor_info(game.player)?.cell);
    let mut view = FieldOfView::default();
    view.look(map, player, PLAYER_SIGHT);
    fill(canvas, Paint::Tint(colour::TEXT), |cell| {
        view.contains(cell) && !map.tile(cell).opaque
    });
    fill(canvas, Paint::Solid(DOOR), |cell| map.tile(cell) == TileDef::DOOR);

    for &(enemy, name) in &game.enemies {
        draw_enemy(canvas, game, enemy, name)?;
    }
    for event in events
        .iter()
        .filter(|event| event.kind == TileEventKind::Attacked)
    {
        canvas.line([middle(event.from), middle(event.to)], colour::ATTACK);
    }
    canvas.circle(middle(player), FIGURE_RADIUS, Paint::Solid(colour::PLAYER));
    Ok(())
}

fn draw_enemy(canvas: &mut Canvas, game: &Game, enemy: TileActorId, name: &str) -> Result<()> {
    let tiles = game.world.tiles();
    let (info, def, marked) = (
        tiles.actor_info(enemy)?,
        tiles.enemy_def(enemy)?,
        tiles.telegraphed_cells(enemy)?,
    );
    let mind = info.enemy.expect("it was added as an enemy");
    let centre = middle(info.cell);
    fill(canvas, Paint::Tint(colour::ATTACK), |cell| marked.contains(&cell));

    let state_colour = match mind.state {
        EnemyState::IDLE => colour::IDLE,
        EnemyState::CHASE => colour::ALERT,
        _ => colour::ATTACK,
    };
    if let Some(goal) = mind.remembered.filter(|_| mind.state == EnemyState::CHASE) {
        let traveller = Traveller {
            movement: def.movement,
            occupants: Occupants::Avoid,
        };
        canvas.line(
            game.path(info.cell, goal, traveller)?.into_iter().map(middle),
            state_colour,
        );
    }
    if def.attack_range.radius > 1 && mind.state != EnemyState::IDLE {
        let reach = def.attack_range.radius as f32 + 0.5;
        let [min, max] =
            [centre - reach, centre + reach].map(|corner| corner.clamp(Vec2::ZERO, area().size.as_vec2()));
        canvas.rectangle(min, max, Paint::Outline(colour::LINE));
    }
    canvas.circle(centre, FIGURE_RADIUS, Paint::Solid(state_colour));
    // Neighbours of the player would write over each other.
    if mind.state != EnemyState::ATTACK || def.attack_range.radius > 1 {
        canvas.label(centre + Vec2::Y * 0.75, name);
    }
    Ok(())
}

/// Paints each run of a row as one shape, which keeps the file small.
fn fill(canvas: &mut Canvas, paint: Paint, includes: impl Fn(Cell) -> bool) {
    let cells: Vec<_> = area().cells().filter(|&cell| includes(cell)).collect();
    for run in cells.chunk_by(|&left, &right| right == left + Cell::X) {
        canvas.rectangle(run[0].as_vec2(), (run[run.len() - 1] + 1).as_vec2(), paint);
    }
}

fn middle(cell: Cell) -> Vec2 {
    cell.as_vec2() + 0.5
}
