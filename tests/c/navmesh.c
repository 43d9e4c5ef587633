/* Navmeshes, obstacles and links, as a C program meets them. */
#include <math.h>

#include "check.h"

static const FoewiseMeshId NO_MESH = {0};
static const FoewiseVec3 HOME = {5, 0, 1}, AWAY = {17, 0, 1};

/* Two floors of 10 m, with a gap of 2 m between them. */
static const FoewiseVec3 VERTICES[] = {{0, 0, 0},  {10, 0, 0}, {10, 0, 10}, {0, 0, 10},
                                       {12, 0, 0}, {22, 0, 0}, {22, 0, 10}, {12, 0, 10}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};

static FoewiseMeshQuery import_islands(FoewiseWorldId world) {
    FoewiseMeshDef def;
    FoewiseMeshQuery query = {NO_MESH, UINT32_MAX, 2};
    OK(foewise_mesh_def_default(&def));
    OK(foewise_mesh_add(world, &def, VERTICES, 8, INDICES, 12, NULL, 0, &query.mesh));
    return query;
}

static void a_link_completes_a_partial_path(void) {
    FoewiseWorldId world = new_world();
    FoewiseMeshQuery query = import_islands(world);
    FoewisePathCorner corners[4];
    FoewisePathSummary path;
    int32_t count = 0;
    OK(foewise_mesh_find_path(world, &query, &HOME, &AWAY, corners, 4, &count, &path));
    CHECK(path.status == FOEWISE_PATH_STATUS_PARTIAL && count == 2 && corners[1].position.x == 10);

    FoewiseLinkDef def;
    FoewiseLinkId link;
    OK(foewise_link_def_default(&def));
    def.mesh = query.mesh;
    def.start = (FoewiseVec3){9, 0, 4};
    def.end = (FoewiseVec3){13, 0, 4};
    OK(foewise_links_add(world, &def, 1, &link));
    REFUSED(foewise_mesh_find_path(world, &query, &HOME, &AWAY, corners, 2, &count, &path),
            FOEWISE_STATUS_BUFFER_TOO_SMALL, "4 are needed");
    OK(foewise_mesh_find_path(world, &query, &HOME, &AWAY, corners, count, &count, &path));
    CHECK(path.status == FOEWISE_PATH_STATUS_COMPLETE && path.length == 14 && corners[1].link.bits == link.bits);
    OK(foewise_world_destroy(world));
}

static void a_teleporter_is_taken_though_the_way_on_foot_is_shorter(void) {
    FoewiseWorldId world = new_world();
    FoewiseMeshQuery query = import_islands(world);
    FoewiseLinkDef def;
    FoewiseLinkId link;
    OK(foewise_link_def_default(&def));
    def.mesh = query.mesh;
    def.start = (FoewiseVec3){1, 0, 2};
    def.end = (FoewiseVec3){9, 0, 2};
    def.fixed_cost = 0.5f;
    def.crossing_time = -1;
    REFUSED(foewise_links_add(world, &def, 1, &link), FOEWISE_STATUS_INVALID_ARGUMENT, "crossing_time");
    def.crossing_time = 2;
    OK(foewise_links_add(world, &def, 1, &link));

    FoewiseVec3 start = {1, 0, 1}, goal = {9, 0, 1};
    FoewisePathCorner corners[4];
    FoewisePathSummary path;
    int32_t count = 0;
    OK(foewise_mesh_find_path(world, &query, &start, &goal, corners, 4, &count, &path));
    CHECK(count == 4 && corners[1].link.bits == link.bits);
    OK(foewise_world_destroy(world));
}

static void an_obstacle_parts_an_island_until_it_is_removed(void) {
    FoewiseWorldId world = new_world();
    FoewiseMeshQuery query = import_islands(world);
    FoewiseObstacleDef def;
    FoewiseObstacleId wall;
    FoewiseMeshInfo info;
    OK(foewise_obstacle_def_default(&def));
    def.center = (FoewiseVec3){5, 0, 5};
    def.size.x = 12;
    OK(foewise_obstacles_add(world, &def, 1, &wall));
    OK(foewise_mesh_info(world, query.mesh, &info));
    CHECK(info.island_count == 3);

    FoewiseMeshRay ray;
    OK(foewise_mesh_raycast(world, &query, &HOME, &(FoewiseVec3){5, 0, 9}, &ray));
    CHECK(ray.blocked && ray.end.position.z == 4 && ray.normal.z == -1);

    OK(foewise_obstacles_remove(world, &wall, 1));
    OK(foewise_mesh_info(world, query.mesh, &info));
    CHECK(info.island_count == 2 && info.polygon_count == 2);
    REFUSED(foewise_obstacles_remove(world, &wall, 1), FOEWISE_STATUS_STALE_ID, "does not exist");
    OK(foewise_world_destroy(world));
}

static void bad_arguments_are_named_and_change_nothing(void) {
    FoewiseWorldId world = new_world();
    FoewiseMeshQuery query = import_islands(world);
    FoewiseMeshDef def = {.agent_radius = 0.5f, .agent_height = 2};
    FoewiseObstacleDef obstacle;
    FoewiseObstacleId id;
    FoewiseMeshPoint point;
    uint64_t before = 0, after = 0;
    OK(foewise_obstacle_def_default(&obstacle));
    OK(foewise_world_state_hash(world, &before));

    REFUSED(foewise_mesh_replace(world, query.mesh, &def, VERTICES, 4, INDICES, 12, NULL, 0),
            FOEWISE_STATUS_INVALID_ARGUMENT, "indices[6]: the index is 4");
    REFUSED(foewise_mesh_add(world, &def, NULL, 8, INDICES, 12, NULL, 0, &query.mesh),
            FOEWISE_STATUS_BAD_POINTER, "vertices is null");
    REFUSED(foewise_mesh_nearest(world, &query, 0, &(FoewiseVec3){NAN, 0, 0}, 1, &point),
            FOEWISE_STATUS_INVALID_ARGUMENT, "points[0]");
    REFUSED(foewise_mesh_set_area_cost(world, query.mesh, 32, 1), FOEWISE_STATUS_INVALID_ARGUMENT, "area is 32");
    REFUSED(foewise_mesh_remove(world, NO_MESH), FOEWISE_STATUS_STALE_ID, "null navmesh id");
    REFUSED(foewise_obstacles_add(world, &obstacle, 1, NULL), FOEWISE_STATUS_BAD_POINTER, "out_obstacles");
    obstacle.shape = 7;
    REFUSED(foewise_obstacles_add(world, &obstacle, 1, &id), FOEWISE_STATUS_INVALID_ARGUMENT, "shape is 7");

    OK(foewise_world_state_hash(world, &after));
    CHECK(before == after);
    OK(foewise_world_destroy(world));
}

int main(void) {
    a_link_completes_a_partial_path();
    a_teleporter_is_taken_though_the_way_on_foot_is_shorter();
    an_obstacle_parts_an_island_until_it_is_removed();
    bad_arguments_are_named_and_change_nothing();
    puts("tests/c/navmesh.c passed");
    return 0;
}
