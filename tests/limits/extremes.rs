//! Inputs that are within the limits, and would make careless code run for ever.

use foewise::crowd::{AgentDef, AgentPlacement, NavTargetDef};
use foewise::glam::{Vec3, vec3};
use foewise::grid::{Cell, CellArea, Range, TileDef};
use foewise::limits::MAX_LINKS;
use foewise::nav_enemy::{NavEnemyDef, NavState};
use foewise::navmesh::{self, AreaMask, LinkDef, ObstacleDef, Triangles};
use foewise::spatial::{self, ColliderDef, Hits, QueryFilter, Region, Shape};
use foewise::tile_enemy::{BoardDef, EnemyState, ONE_TURN, TileEnemyDef, TileTargetDef};
use foewise::{ErrorKind, Result};

use crate::{add_room, capped_world};

const MILLION: f32 = 1e6;

#[test]
fn a_query_with_a_radius_of_a_million_metres_finds_everything() -> Result<()> {
    let mut world = capped_world();
    for step in 0..1000 {
        let position = vec3(step as f32 * 500.0, 0.0, step as f32 * -500.0);
        world.colliders_mut().add(&ColliderDef {
            position,
            ..ColliderDef::default()
        })?;
    }
    let shape = Shape::Sphere { radius: MILLION };
    world.colliders_mut().add(&ColliderDef {
        shape,
        ..ColliderDef::default()
    })?;

    let (everywhere, mut hits) = (
        Region::Sphere {
            center: Vec3::ZERO,
            radius: MILLION,
        },
        Hits::default(),
    );
    world
        .colliders()
        .overlap(&everywhere, &QueryFilter::default(), &mut hits)?;
    assert_eq!(hits.len(), 1001);
    Ok(())
}

#[test]
fn enemies_that_sense_a_million_metres_notice_the_player() -> Result<()> {
    let mut world = capped_world();
    let mesh = add_room(&mut world, 100.0)?;
    let def = NavEnemyDef {
        detect_distance: MILLION,
        max_wander_distance: MILLION,
        ..NavEnemyDef::default()
    };
    let enemy = world.add_nav_enemy(
        &AgentDef::default(),
        &def,
        AgentPlacement::on(mesh, Vec3::X + Vec3::Z),
    )?;
    world.add_nav_target(&NavTargetDef::at(vec3(99.0, 0.0, 99.0)))?;
    world.make_nav_noise(Vec3::ZERO, MILLION)?;
    world.tick(1.0)?;
    assert_eq!(world.nav_enemy_info(enemy)?.state, NavState::Attacking);

    let tiles = world.tiles_mut();
    let board = tiles.add_board(
        &BoardDef::new(CellArea::new(Cell::ZERO, Cell::splat(100))),
        &[TileDef::FLOOR; 10_000],
    )?;
    let def = TileEnemyDef {
        detection: Range::square(1_000_000),
        ..TileEnemyDef::default()
    };
    let enemy = tiles.add_enemy(board, Cell::ZERO, &def)?;
    tiles.add_target(board, Cell::splat(99), &TileTargetDef::default())?;
    world.take_turn(board, ONE_TURN)?;
    assert_eq!(
        world.tiles().actor_info(enemy)?.enemy.map(|enemy| enemy.state),
        Some(EnemyState::CHASE)
    );
    Ok(())
}

#[test]
fn an_obstacle_of_a_million_metres_covers_the_mesh() -> Result<()> {
    let mut world = capped_world();
    let mesh = add_room(&mut world, 100.0)?;
    world.add_obstacle(&ObstacleDef::cuboid(Vec3::ZERO, Vec3::splat(MILLION)))?;
    assert_eq!(
        world
            .navmeshes()
            .get(mesh)?
            .nearest(Vec3::ONE, MILLION, AreaMask::ALL),
        None
    );
    Ok(())
}

#[test]
fn a_hundred_thousand_coincident_vertices_are_read() -> Result<()> {
    const COUNT: u32 = 100_002;
    let mut world = capped_world();
    let indices = &(0..COUNT).collect::<Vec<_>>();
    let heaped = &vec![Vec3::ONE; COUNT as usize];
    let stacked = &[Vec3::ZERO, Vec3::X, Vec3::Z].repeat(COUNT as usize / 3);

    let mut import = |vertices| {
        world.add_mesh(
            &navmesh::MeshDef::default(),
            Triangles {
                vertices,
                indices,
                areas: &[],
            },
        )
    };
    let (nothing, one_triangle) = (import(heaped), import(stacked)?);
    assert_eq!(nothing.unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(world.navmeshes().get(one_triangle)?.island_count(), 1);

    let mut add = |vertices, convex| {
        world.colliders_mut().add_mesh(&spatial::ColliderMeshDef {
            vertices,
            indices,
            convex,
        })
    };
    add(heaped, false)?;
    add(stacked, false)?;
    add(stacked, true)?;
    assert!(
        add(heaped, true)
            .unwrap_err()
            .to_string()
            .contains("all on one line")
    );
    Ok(())
}

#[test]
fn ten_thousand_enemies_on_one_point_spread_out_in_a_step_of_an_hour() -> Result<()> {
    let mut world = capped_world();
    let (mesh, point) = (add_room(&mut world, 200.0)?, vec3(100.0, 0.0, 100.0));
    let placements = vec![AgentPlacement::on(mesh, point); 10_000];
    world.add_nav_enemies(
        &AgentDef::default(),
        &NavEnemyDef::default(),
        &placements,
        &mut Vec::new(),
    )?;
    world.add_nav_target(&NavTargetDef::at(point + Vec3::X * 4.0))?;

    world.tick(3600.0)?;

    assert!(
        world
            .agent_poses()
            .all(|pose| pose.position.distance(point) < 100.0)
    );
    assert!(world.agent_poses().filter(|pose| pose.position != point).count() > 9_000);
    Ok(())
}

/// The slowest input that fuzzing the importer has found.
#[test]
fn slivers_a_hundred_kilometres_long_are_imported_and_searched() -> Result<()> {
    let mut world = capped_world();
    let far = vec3(101_917.99, 59_167.0, 51_015.277);
    let (left, right) = (vec3(0.5, 0.0, 3.0), vec3(3.5, 0.0, -6.0));
    let slivers = Triangles {
        vertices: &[left, Vec3::ZERO, far, right, vec3(0.0204, 0.0, 0.0)],
        indices: &[0, 1, 0, 2, 1, 0, 1, 2, 3, 1, 2, 4],
        areas: &[],
    };
    let id = world.add_mesh(&navmesh::MeshDef::default(), slivers)?;

    let mesh = world.navmeshes().get(id)?;
    let [from, to] = [Vec3::ZERO, right].map(|point| mesh.nearest(point, 1.0, AreaMask::ALL).unwrap());
    let mut scratch = navmesh::Scratch::default();
    let path = mesh.path(from, to, AreaMask::ALL, &mut scratch, &mut Vec::new());
    assert!((path.length - right.length()).abs() < 0.1, "{path:?}");
    Ok(())
}

/// Edits that each visited every link would make six billion visits.
#[test]
fn the_most_links_are_added_moved_and_removed_one_at_a_time_in_one_polygon() -> Result<()> {
    let mut world = capped_world();
    let mesh = add_room(&mut world, 10.0)?;
    let def = LinkDef::new(mesh, Vec3::X, Vec3::Z);
    let links = (0..MAX_LINKS)
        .map(|_| world.add_link(&def))
        .collect::<Result<Vec<_>>>()?;
    let end = vec3(5.0, 0.0, 5.0);
    for &link in &links {
        world.set_link_defs(&[(link, LinkDef { end, ..def })])?;
    }
    for link in links {
        let exit = world.navmeshes().get(mesh)?.link_exit(link, def.start);
        assert_eq!(exit.map(|exit| exit.point), Some(end));
        world.remove_links(&[link])?;
    }
    Ok(())
}
