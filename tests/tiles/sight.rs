use std::collections::HashSet;

use foewise::grid::{Cell, CellArea, FieldOfView, Range, RangeShape, StepRules, TileDef, TileMap};
use foewise_testkit::{Draws, data_path, read_text};

use crate::model::{random_cell, random_tiles};
use crate::scene::{Scene, plain};

const UNLIMITED: Range = Range::square(i32::MAX);
const SHAPES: [RangeShape; 3] = [RangeShape::Square, RangeShape::Diamond, RangeShape::Round];

fn random_map(draws: &mut Draws) -> TileMap {
    let (area, tiles) = random_tiles(draws);
    TileMap::new(area, StepRules::default(), &tiles).unwrap()
}

fn peer_view(map: &TileMap, origin: Cell) -> HashSet<Cell> {
    let cell = |(x, y): (isize, isize)| Cell::new(x as i32, y as i32);
    let mut seen = HashSet::new();
    symmetric_shadowcasting::compute_fov(
        (origin.x as isize, origin.y as isize),
        &mut |place| map.tile(cell(place)).opaque,
        &mut |place| seen.extend([cell(place)]),
    );
    seen
}

#[test]
#[cfg_attr(not(public_data), ignore = "needs FOEWISE_DATA")]
fn the_published_fields_of_view_match() {
    for name in ["expanding_shadows", "expansive_walls", "no_blind_corners"] {
        let text = read_text(&data_path(&format!("sight/{name}.txt")).unwrap()).unwrap();
        let words: Vec<_> = text.split_whitespace().collect();
        let origin = Cell::new(words[1].parse().unwrap(), words[2].parse().unwrap());
        let (rows, visible) = words[4..].split_at((words.len() - 5) / 2);
        let area = CellArea::new(Cell::ZERO, Cell::new(rows[0].len() as i32, rows.len() as i32));
        let tiles: Vec<_> = rows
            .concat()
            .chars()
            .map(|symbol| {
                if symbol == '#' {
                    TileDef::WALL
                } else {
                    TileDef::FLOOR
                }
            })
            .collect();

        let mut view = FieldOfView::default();
        view.look(
            &TileMap::new(area, StepRules::default(), &tiles).unwrap(),
            origin,
            UNLIMITED,
        );

        let seen: String = area
            .cells()
            .map(|cell| if view.contains(cell) { '1' } else { '0' })
            .collect();
        assert_eq!(seen, visible[1..].concat(), "{name}");
    }
}

#[test]
fn a_field_of_view_is_the_other_librarys_cut_to_its_range() {
    let (mut draws, mut view) = (Draws::new(1), FieldOfView::default());
    for _ in 0..1500 {
        let map = random_map(&mut draws);
        let origin = random_cell(&mut draws, map.area());
        let shape = draws.pick(&SHAPES);
        let range = Range::new(draws.pick(&[0, 1, 5, 8, 40, 100, i32::MAX]), shape);
        view.look(&map, origin, range);

        let mut expected = peer_view(&map, origin);
        expected.retain(|&cell| map.area().contains(cell) && range.contains(cell - origin));
        assert_eq!(view.cells().count(), expected.len());
        assert_eq!(view.cells().collect::<HashSet<_>>(), expected);
        let in_rows: Vec<_> = map
            .area()
            .cells()
            .filter(|cell| expected.contains(cell))
            .collect();
        assert_eq!(view.list_cells(), in_rows);
        assert!(
            map.area()
                .cells()
                .all(|cell| view.contains(cell) == expected.contains(&cell))
        );
    }
}

/// Near the origin light is cast in another way, so every radius round the change is tried, among few and many walls.
#[test]
fn short_fields_of_view_are_the_other_librarys_among_any_share_of_walls() {
    let (mut draws, mut view) = (Draws::new(3), FieldOfView::default());
    let area = CellArea::new(Cell::splat(-20), Cell::splat(41));
    for floors_per_wall in [2, 4, 10, 30, 300] {
        let mut choices = vec![TileDef::FLOOR; floors_per_wall];
        choices.push(TileDef::WALL);
        let tiles: Vec<_> = area.cells().map(|_| draws.pick(&choices)).collect();
        let map = TileMap::new(area, StepRules::default(), &tiles).unwrap();
        for _ in 0..60 {
            let origin = random_cell(&mut draws, area);
            let unlimited = peer_view(&map, origin);
            for radius in 0..=18 {
                let range = Range::new(radius, draws.pick(&SHAPES));
                view.look(&map, origin, range);

                let mut expected = unlimited.clone();
                expected.retain(|&cell| area.contains(cell) && range.contains(cell - origin));
                assert_eq!(
                    view.cells().collect::<HashSet<_>>(),
                    expected,
                    "{range:?} from {origin}"
                );
            }
        }
    }
}

#[test]
fn sight_between_two_cells_is_symmetric_and_agrees_with_the_field_of_view() {
    let (mut draws, mut view, mut line) = (Draws::new(2), FieldOfView::default(), Vec::new());
    for _ in 0..200 {
        let map = random_map(&mut draws);
        let origin = random_cell(&mut draws, map.area());
        view.look(&map, origin, UNLIMITED);
        for cell in map.area().cells() {
            assert_eq!(
                map.has_line_of_sight(origin, cell),
                map.has_line_of_sight(cell, origin)
            );
            if !map.tile(origin).opaque {
                assert_eq!(
                    map.has_line_of_sight(origin, cell),
                    view.contains(cell),
                    "{origin} to {cell}"
                );
            }
            if !map.tile(cell).opaque {
                assert_eq!(map.projectile_line(origin, cell, &mut line), view.contains(cell));
                let end = line.last().copied().unwrap_or(origin);
                assert!(if view.contains(cell) {
                    end == cell
                } else {
                    map.tile(end).opaque
                });
            }
        }
    }
}

#[test]
fn a_projectile_takes_the_clear_side_of_a_corner() {
    let mut line = Vec::new();
    for (rows, passed) in [
        ([".#.", "..."], Cell::new(1, 1)),
        (["...", ".#."], Cell::new(1, 0)),
    ] {
        assert!(
            Scene::new(&rows, plain())
                .map()
                .projectile_line(Cell::ZERO, Cell::new(2, 1), &mut line)
        );
        assert_eq!(line, [passed, Cell::new(2, 1)]);
    }
}

#[test]
fn nothing_is_seen_from_or_in_a_cell_outside_the_map() {
    let (scene, mut view) = (Scene::open(3, 3), FieldOfView::default());
    for outside in [Cell::new(-1, 0), Cell::MIN, Cell::MAX] {
        view.look(scene.map(), outside, UNLIMITED);
        assert_eq!((view.cells().count(), view.list_cells().len()), (0, 0));
        assert!(!view.contains(outside) && !scene.map().has_line_of_sight(Cell::ZERO, outside));
    }
}

#[test]
fn explored_tiles_add_up_until_they_are_forgotten() {
    let (mut scene, mut view) = (Scene::new(&["..#...."], plain()), FieldOfView::default());
    let board = scene.board;
    for (x, radius) in [(0, 9), (6, 1)] {
        view.look(scene.map(), Cell::new(x, 0), Range::square(radius));
        scene.tiles().explore(board, view.cells()).unwrap();
    }
    let explored: Vec<_> = scene
        .tiles()
        .explored_cells(board)
        .unwrap()
        .map(|cell| cell.x)
        .collect();
    assert_eq!(explored, [0, 1, 2, 5, 6]);

    scene.tiles().forget_explored(board).unwrap();
    assert_eq!(scene.tiles().is_explored(board, Cell::ZERO), Ok(false));
}
