//! One step past each limit.

use std::fmt::Debug;

use foewise::crowd::{AgentDef, AgentPlacement};
use foewise::glam::Vec3;
use foewise::grid::{Cell, CellArea, TileDef};
use foewise::interact::{InteractRequest, InteractorDef, StandardRules};
use foewise::limits::*;
use foewise::navmesh::{self, LinkDef, ObstacleDef, Triangles};
use foewise::spatial::{self, ColliderDef, HeightfieldDef, OwnerDef, Shape};
use foewise::tile_enemy::BoardDef;
use foewise::{Result, World};

use crate::{add_room, capped_world};

/// The call is refused with a message that gives the limit, and changes nothing.
pub fn assert_refused<T: Debug>(
    world: &mut World,
    limit: impl ToString,
    call: impl FnOnce(&mut World) -> Result<T>,
) {
    let (hash, limit) = (world.state_hash(), limit.to_string());
    let message = call(world).unwrap_err().to_string();
    assert!(message.contains(&limit), "`{message}` does not give {limit}");
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn colliders_past_their_limits_are_refused() {
    let world = &mut capped_world();
    let far = ColliderDef {
        position: Vec3::X * 2.0 * MAX_COORDINATE,
        ..ColliderDef::default()
    };
    assert_refused(world, MAX_COORDINATE, |world| world.colliders_mut().add(&far));

    let huge = ColliderDef {
        shape: Shape::Sphere {
            radius: 2.0 * MAX_LENGTH,
        },
        ..ColliderDef::default()
    };
    assert_refused(world, MAX_LENGTH, |world| world.colliders_mut().add(&huge));

    let vertices = &vec![Vec3::ZERO; MAX_COLLIDER_MESH_SIZE + 1];
    let mesh = spatial::ColliderMeshDef {
        vertices,
        indices: &[0, 1, 2],
        convex: false,
    };
    assert_refused(world, MAX_COLLIDER_MESH_SIZE, |world| {
        world.colliders_mut().add_mesh(&mesh)
    });

    let terrain = HeightfieldDef {
        columns: u32::MAX,
        rows: u32::MAX,
        size: Vec3::ONE,
        heights: &[],
        solid_cells: &[],
    };
    assert_refused(world, MAX_HEIGHTFIELD_SIDE, |world| {
        world.colliders_mut().add_heightfield(&terrain)
    });
}

#[test]
fn the_object_after_the_last_that_ids_can_name_is_refused() -> Result<()> {
    let world = &mut capped_world();
    for _ in 0..MAX_OBJECTS {
        world.colliders_mut().add_owner(OwnerDef::default())?;
    }
    assert_refused(world, MAX_OBJECTS, |world| {
        world.colliders_mut().add_owner(OwnerDef::default())
    });
    Ok(())
}

#[test]
fn maps_past_their_limits_are_refused() {
    let world = &mut capped_world();
    let mut add_board = |limit: usize, min: Cell, size: Cell| {
        let def = BoardDef::new(CellArea::new(min, size));
        assert_refused(world, limit, |world| {
            world.tiles_mut().add_board(&def, &[TileDef::FLOOR])
        });
    };
    add_board(MAX_MAP_SIDE as usize, Cell::ZERO, Cell::MAX);
    add_board(MAX_TILES, Cell::ZERO, Cell::splat(MAX_MAP_SIDE));
    add_board(MAX_CELL as usize, Cell::MAX, Cell::ONE);
}

#[test]
fn navigation_past_its_limits_is_refused() -> Result<()> {
    let world = &mut capped_world();
    let mesh = add_room(world, 10.0)?;

    let indices = &[0, 1, 2].repeat(MAX_NAVMESH_TRIANGLES + 1);
    let triangles = Triangles {
        vertices: &[Vec3::ZERO, Vec3::X, Vec3::Z],
        indices,
        areas: &[],
    };
    let def = navmesh::MeshDef::default();
    assert_refused(world, MAX_NAVMESH_TRIANGLES, |world| {
        world.add_mesh(&def, triangles)
    });

    let obstacles = vec![ObstacleDef::cuboid(Vec3::ONE, Vec3::ONE); MAX_OBSTACLES + 1];
    assert_refused(world, MAX_OBSTACLES, |world| {
        world.add_obstacles(&obstacles, drop)
    });

    let links = vec![LinkDef::new(mesh, Vec3::X, Vec3::Z); MAX_LINKS + 1];
    assert_refused(world, MAX_LINKS, |world| world.add_links(&links, drop));

    let (def, placements) = (
        AgentDef::default(),
        vec![AgentPlacement::on(mesh, Vec3::X); MAX_AGENTS + 1],
    );
    assert_refused(world, MAX_AGENTS, |world| {
        world.add_agents(&def, &placements, &mut Vec::new())
    });
    Ok(())
}

#[test]
fn events_that_nobody_collects_stop_further_work_and_none_is_lost() -> Result<()> {
    let world = &mut capped_world();
    let sword = foewise::interact::Tool {
        weapon: true,
        ..Default::default()
    };
    let def = InteractorDef {
        held: Some(sword),
        ..InteractorDef::default()
    };
    let player = world
        .interactors_mut()
        .add(&def, &StandardRules::default().rules())?;
    for _ in 0..MAX_PENDING_EVENTS {
        world.run_interactor(player, &InteractRequest::PRESS)?;
    }

    assert_refused(world, MAX_PENDING_EVENTS, |world| {
        world.run_interactor(player, &InteractRequest::PRESS)
    });
    assert_eq!(world.interactors_mut().drain_events().count(), MAX_PENDING_EVENTS);
    assert!(world.run_interactor(player, &InteractRequest::PRESS)?.is_some());
    Ok(())
}
