//! Sight, lines, paths and distances for game code.

use super::values::range;
use super::{Buffers, FoewiseCell, FoewiseCellArea, FoewiseTraveller};
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{ListOut, out, read, slice, slice_out, write_all};
use crate::ffi::registry::{Reader, read_world, with_world};
use crate::ffi::status::Outcome;
use crate::ffi::{Code, Flag, FoewiseWorldId, Handle, Status};
use crate::grid::{Cell, DistanceMapDef, FieldOfView, RangeShape, TileDistance};
use crate::tile_enemy::{BoardId, Tiles};

/// A longer list of reachable tiles is searched for twice, rather than kept in a buffer the size of the map.
const MAX_BUFFERED_TILES: usize = 1 << 16;

/// A tile that can be reached.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseReachableTile {
    /// Where.
    pub cell: FoewiseCell,
    /// What a cheapest path to the tile costs.
    pub cost: f32,
}

impl FoewiseReachableTile {
    #[inline]
    fn encode(cell: Cell, cost: f64) -> Self {
        Self {
            cell: cell.into(),
            cost: cost as f32,
        }
    }
}

/// What a distance map measures.
///
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseDistanceMapDef {
    /// The cells that the distance map covers. Its paths stay inside them.
    pub area: FoewiseCellArea,
    /// Whom the distance map is for.
    pub traveller: FoewiseTraveller,
    /// Lead away from the goals instead of to them.
    pub flee: Flag,
}

/// One cell of a distance map.
///
/// cbindgen:csharp-internal
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct FoewiseTileDistance {
    /// The cost to the nearest goal, or infinity; in a flee map, a value that is lower where it is safer.
    pub cost: f32,
    /// The columns of the best step from here. Both parts are zero where it is best to stay.
    pub step_x: i16,
    /// The rows of the best step from here.
    pub step_y: i16,
}

impl From<Option<TileDistance>> for FoewiseTileDistance {
    #[inline]
    fn from(distance: Option<TileDistance>) -> Self {
        let (cost, step) = distance.map_or((f32::INFINITY, Cell::ZERO), |found| {
            (found.cost as f32, found.step)
        });
        Self {
            cost,
            step_x: step.x as i16,
            step_y: step.y as i16,
        }
    }
}

/// Lists the cells that can be seen from `origin`, and marks them as explored if `explore` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_field_of_view(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    origin: FoewiseCell,
    radius: i32,
    shape: Code<RangeShape>,
    explore: Flag,
    cells: *mut FoewiseCell,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    let look = |tiles: &Tiles, tag: WorldTag, view: &mut FieldOfView| -> Outcome<BoardId> {
        let list = unsafe { ListOut::new("cells", cells, capacity, out_count) }?;
        let (board, range) = (tag.id("board", board)?, range(radius, "shape", shape)?);
        range.check("radius")?;
        view.look(tiles.map(board)?, origin.into(), range);
        list.fill(view.list_cells().iter().map(|&cell| cell.into()))?;
        Ok(board)
    };
    if !bool::from(explore) {
        return read_world(world, |reader| {
            look(reader.world.tiles(), reader.tag, &mut reader.buffers.tiles.view).map(drop)
        });
    }
    with_world(world, |session| {
        let view = &mut session.buffers.tiles.view;
        let board = look(session.world.tiles(), session.tag, view)?;
        Ok(session
            .world
            .tiles_mut()
            .explore(board, view.list_cells().iter().copied())?)
    })
}

/// Lists every explored cell, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_explored_cells(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    cells: *mut FoewiseCell,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    read_world(world, |reader| {
        let list = unsafe { ListOut::new("cells", cells, capacity, out_count) }?;
        let (tiles, board) = (reader.world.tiles(), reader.tag.id("board", board)?);
        // Counted first, because a whole map of cells is too much to keep in a buffer.
        let (count, mut explored) = (tiles.explored_cells(board)?.count(), tiles.explored_cells(board)?);
        list.fill((0..count).map(|_| explored.next().unwrap_or_default().into()))
    })
}

/// Makes every cell unexplored.
#[unsafe(no_mangle)]
pub extern "C" fn foewise_board_forget_explored(world: FoewiseWorldId, board: Handle<BoardId>) -> Status {
    with_world(world, |session| {
        Ok(session
            .world
            .tiles_mut()
            .forget_explored(session.tag.id("board", board)?)?)
    })
}

/// Tells whether two cells see each other, at any distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_has_line_of_sight(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    from: FoewiseCell,
    to: FoewiseCell,
    out_sees: *mut Flag,
) -> Status {
    read_world(world, |reader| {
        let map = reader.world.tiles().map(reader.tag.id("board", board)?)?;
        unsafe { out("out_sees", out_sees) }?.write(map.has_line_of_sight(from.into(), to.into()).into());
        Ok(())
    })
}

/// Lists the cells that a projectile crosses after `from`, up to `to` or the first opaque tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_projectile_line(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    from: FoewiseCell,
    to: FoewiseCell,
    cells: *mut FoewiseCell,
    capacity: i32,
    out_count: *mut i32,
    out_arrives: *mut Flag,
) -> Status {
    read_world(world, |reader| {
        let list = unsafe { ListOut::new("cells", cells, capacity, out_count) }?;
        let out_arrives = unsafe { out("out_arrives", out_arrives) }?;
        let map = reader.world.tiles().map(reader.tag.id("board", board)?)?;
        let cells = &mut reader.buffers.tiles.cells;
        out_arrives.write(map.projectile_line(from.into(), to.into(), cells).into());
        list.fill(cells.iter().map(|&cell| cell.into()))
    })
}

/// Lists the cells of a cheapest path, both ends included. With no path, the cost is infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_find_path(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    start: FoewiseCell,
    goal: FoewiseCell,
    traveller: FoewiseTraveller,
    cells: *mut FoewiseCell,
    capacity: i32,
    out_count: *mut i32,
    out_cost: *mut f64,
) -> Status {
    read_world(world, |Reader { world, tag, buffers }| {
        let list = unsafe { ListOut::new("cells", cells, capacity, out_count) }?;
        let out_cost = unsafe { out("out_cost", out_cost) }?;
        let (board, traveller) = (tag.id("board", board)?, traveller.decode()?);
        let Buffers {
            cells, pathfinder, ..
        } = &mut buffers.tiles;
        let cost = world.tiles().search(board, pathfinder, |map, pathfinder| {
            pathfinder.find_path(map, start.into(), goal.into(), traveller, cells)
        })?;
        out_cost.write(cost.unwrap_or(f64::INFINITY));
        list.fill(cells.iter().map(|&cell| cell.into()))
    })
}

/// Lists the tiles that can be reached from `start` within `budget`, `start` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_reachable(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    start: FoewiseCell,
    budget: f32,
    traveller: FoewiseTraveller,
    tiles: *mut FoewiseReachableTile,
    capacity: i32,
    out_count: *mut i32,
) -> Status {
    read_world(world, |Reader { world, tag, buffers }| {
        let list = unsafe { ListOut::new("tiles", tiles, capacity, out_count) }?;
        let board = tag.id("board", board)?;
        let (start, traveller) = (start.into(), traveller.decode()?);
        let Buffers {
            reachable: buffer,
            pathfinder,
            ..
        } = &mut buffers.tiles;
        let mut search = |visit: &mut dyn FnMut(Cell, f64)| {
            world.tiles().search(board, pathfinder, |map, pathfinder| {
                pathfinder.reachable(map, start, budget, traveller, visit)
            })?
        };
        let mut count = 0;
        buffer.clear();
        search(&mut |cell, cost| {
            count += 1;
            if count <= MAX_BUFFERED_TILES {
                buffer.push(FoewiseReachableTile::encode(cell, cost));
            }
        })?;
        if count == buffer.len() {
            return list.fill(buffer.iter().copied());
        }
        // Placeholders settle the count and whether there is room.
        list.fill(std::iter::repeat_n(buffer[0], count))?;
        let mut outputs = unsafe { slice_out("tiles", tiles, capacity) }?.iter_mut();
        Ok(search(&mut |cell, cost| {
            if let Some(output) = outputs.next() {
                output.write(FoewiseReachableTile::encode(cell, cost));
            }
        })?)
    })
}

/// Writes one distance for each cell of the area in `def`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foewise_board_distance_map(
    world: FoewiseWorldId,
    board: Handle<BoardId>,
    def: *const FoewiseDistanceMapDef,
    goals: *const FoewiseCell,
    count: i32,
    out_distances: *mut FoewiseTileDistance,
    capacity: i32,
) -> Status {
    read_world(world, |Reader { world, tag, buffers }| {
        let distances = unsafe { slice_out("out_distances", out_distances, capacity) }?;
        let def = unsafe { read("def", def) }?;
        let def = DistanceMapDef {
            area: def.area.into(),
            traveller: def.traveller.decode()?,
            flee: def.flee.into(),
        };
        def.area.check_cover("out_distances", distances.len())?;
        let board = tag.id("board", board)?;
        buffers
            .tiles
            .convert_cells(unsafe { slice("goals", goals, count) }?);
        let Buffers {
            cells: goals,
            pathfinder,
            ..
        } = &mut buffers.tiles;
        world.tiles().search(board, pathfinder, |map, pathfinder| {
            write_all(
                distances,
                pathfinder.distance_map(map, goals, def)?.map(Into::into),
            );
            Ok(())
        })?
    })
}
