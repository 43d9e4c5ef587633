// libtcod as a careful user would call it: sight on a small window that is copied row by row, and searches
// that keep their memory between calls.

#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

// A tile's cost is zero for a wall. A door can be entered, but its corner cannot be passed.
struct Tile {
    uint8_t cost;
    bool is_door;
};

struct Rules {
    // Zero for four directions.
    float diagonal_cost;
    bool cuts_corners;
};

// The tiles that a search sees, which may be a window of a larger map.
struct Ground {
    const Tile *first;
    int stride;
    Rules rules;

    Tile at(int x, int y) const { return first[y * stride + x]; }
};

float step_cost(int from_x, int from_y, int to_x, int to_y, void *context) {
    const Ground &ground = *static_cast<const Ground *>(context);
    const auto is_clear = [&](int x, int y) { return ground.at(x, y).cost != 0 && !ground.at(x, y).is_door; };
    const uint8_t cost = ground.at(to_x, to_y).cost;
    if (cost == 0 || from_x == to_x || from_y == to_y || ground.rules.cuts_corners) {
        return cost;
    }
    return is_clear(from_x, to_y) && is_clear(to_x, from_y) ? cost : 0.0f;
}

// libtcod's own maps are quicker than a function, but they have no costs and always cut corners.
TCOD_path_t new_path(TCOD_Map *map, Ground *ground, bool is_uniform) {
    const Rules rules = ground->rules;
    if (is_uniform && (rules.cuts_corners || rules.diagonal_cost == 0)) {
        return TCOD_path_new_using_map(map, rules.diagonal_cost);
    }
    return TCOD_path_new_using_function(map->width, map->height, step_cost, ground, rules.diagonal_cost);
}

// Walks the path that was found, as a caller must to get its cells.
float path_cost(TCOD_path_t path, const Ground &ground, int x, int y) {
    double cost = 0;
    for (int step = 0, steps = TCOD_path_size(path); step < steps; step++) {
        int next_x, next_y;
        TCOD_path_walk(path, &next_x, &next_y, false);
        cost += ground.at(next_x, next_y).cost * (next_x != x && next_y != y ? ground.rules.diagonal_cost : 1.0f);
        x = next_x;
        y = next_y;
    }
    return static_cast<float>(cost);
}

}  // namespace

struct TcodLevel {
    int radius;
    // The map with a border of walls as wide as the radius.
    std::vector<TCOD_MapCell> padded;
    std::vector<Tile> padded_tiles;
    Ground map_ground;
    Ground window_ground;
    TCOD_Map *map;
    TCOD_Map *window;
    TCOD_path_t map_path;
    TCOD_path_t window_path;
};

extern "C" {

TcodLevel *tcod_level_new(const Tile *tiles, int32_t width, int32_t height, Rules rules, int32_t radius) {
    const int side = 2 * radius + 1, stride = width + 2 * radius;
    TcodLevel *level = new TcodLevel{};
    level->radius = radius;
    level->padded.resize(stride * (height + 2 * radius));
    level->padded_tiles.resize(level->padded.size());
    level->map = TCOD_map_new(width, height);
    level->window = TCOD_map_new(side, side);
    bool is_uniform = true;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const Tile tile = tiles[y * width + x];
            const int place = (y + radius) * stride + x + radius;
            level->map->cells[y * width + x] = level->padded[place] = {tile.cost != 0, tile.cost != 0, false};
            level->padded_tiles[place] = tile;
            is_uniform = is_uniform && tile.cost <= 1 && !tile.is_door;
        }
    }
    level->map_ground = level->window_ground = {&level->padded_tiles[radius * stride + radius], stride, rules};
    level->map_path = new_path(level->map, &level->map_ground, is_uniform);
    level->window_path = new_path(level->window, &level->window_ground, false);
    return level;
}

void tcod_level_delete(TcodLevel *level) {
    TCOD_path_delete(level->map_path);
    TCOD_path_delete(level->window_path);
    TCOD_map_delete(level->map);
    TCOD_map_delete(level->window);
    delete level;
}

void tcod_look(TcodLevel *level, int32_t x, int32_t y, bool symmetric) {
    const int radius = level->radius, side = 2 * radius + 1, stride = level->map->width + 2 * radius;
    for (int row = 0; row < side; row++) {
        std::memcpy(&level->window->cells[row * side], &level->padded[(y + row) * stride + x],
                    side * sizeof(TCOD_MapCell));
    }
    TCOD_map_compute_fov(level->window, radius, radius, radius, true,
                         symmetric ? FOV_SYMMETRIC_SHADOWCAST : FOV_SHADOW);
}

// Whether the last look saw the cell at this offset from its origin.
bool tcod_saw(const TcodLevel *level, int32_t dx, int32_t dy) {
    return TCOD_map_is_in_fov(level->window, level->radius + dx, level->radius + dy);
}

// Writes the coordinates of each cell that the last look saw, given its origin, and returns their number.
int32_t tcod_list_seen(const TcodLevel *level, int32_t x, int32_t y, int32_t *coordinates) {
    const int radius = level->radius;
    const TCOD_MapCell *cell = level->window->cells;
    int count = 0;
    for (int row = y - radius; row <= y + radius; row++) {
        for (int column = x - radius; column <= x + radius; column++, cell++) {
            coordinates[2 * count] = column;
            coordinates[2 * count + 1] = row;
            count += cell->fov;
        }
    }
    return count;
}

// The cost of a path, or -1.
float tcod_path(TcodLevel *level, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    const bool is_found = TCOD_path_compute(level->map_path, x, y, goal_x, goal_y);
    return is_found ? path_cost(level->map_path, level->map_ground, x, y) : -1;
}

// As `tcod_path`, but a search clears memory for its whole map, so this first tries a window round the start.
float tcod_nearby_path(TcodLevel *level, int32_t x, int32_t y, int32_t goal_x, int32_t goal_y) {
    const int radius = level->radius, dx = goal_x - x, dy = goal_y - y;
    level->window_ground.first = &level->padded_tiles[y * level->window_ground.stride + x];
    if (std::abs(dx) <= radius && std::abs(dy) <= radius &&
        TCOD_path_compute(level->window_path, radius, radius, radius + dx, radius + dy)) {
        return path_cost(level->window_path, level->window_ground, radius, radius);
    }
    return tcod_path(level, x, y, goal_x, goal_y);
}
}
