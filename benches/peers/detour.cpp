// Drives Detour: one tile of merged polygons with its bounding-volume tree, as Recast's demo builds it.
#include "detour.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

namespace {

constexpr int CORNERS = DT_VERTS_PER_POLYGON;
constexpr uint16_t NO_INDEX = 0xffff;
constexpr float GRID_STEPS = 65000;
constexpr int MAX_NODES = 65535;
constexpr int MAX_PATH = 4096;
constexpr float HALF_EXTENTS[3] = {2, 2, 2};

// Each polygon's corners in Detour's winding, followed by the neighbour across each edge.
std::vector<uint16_t> link_polygons(const float *vertices, const uint16_t *corners, int polygon_count) {
    std::vector<uint16_t> polygons(polygon_count * 2 * CORNERS, NO_INDEX);
    std::map<std::pair<uint16_t, uint16_t>, int> neighbour_slots;
    for (int polygon = 0; polygon < polygon_count; polygon++) {
        const uint16_t *source = corners + polygon * CORNERS;
        uint16_t *own = &polygons[polygon * 2 * CORNERS];
        int count = std::find(source, source + CORNERS, NO_INDEX) - source;
        std::copy_n(source, count, own);
        float area = 0;
        for (int corner = 2; corner < count; corner++) {
            area += dtTriArea2D(vertices + 3 * own[0], vertices + 3 * own[corner - 1], vertices + 3 * own[corner]);
        }
        if (area < 0) std::reverse(own, own + count);

        for (int edge = 0; edge < count; edge++) {
            uint16_t from = own[edge], to = own[(edge + 1) % count];
            neighbour_slots[{from, to}] = (polygon * 2 + 1) * CORNERS + edge;
            if (auto twin = neighbour_slots.find({to, from}); twin != neighbour_slots.end()) {
                own[CORNERS + edge] = twin->second / (2 * CORNERS);
                polygons[twin->second] = polygon;
            }
        }
    }
    return polygons;
}

struct Queries {
    dtNavMeshQuery query;
    dtQueryFilter filter;
    dtPolyRef corridor[MAX_PATH];
    float corners[3 * MAX_PATH];
    int corner_count;
};

} // namespace

dtNavMesh *detour_mesh_create(const float *vertices, int32_t vertex_count, const uint16_t *corners,
                              const uint8_t *areas, int32_t polygon_count, const float *links, int32_t link_count) {
    dtNavMeshCreateParams params = {};
    dtVcopy(params.bmin, vertices);
    dtVcopy(params.bmax, vertices);
    for (int vertex = 0; vertex < vertex_count; vertex++) {
        dtVmin(params.bmin, vertices + 3 * vertex);
        dtVmax(params.bmax, vertices + 3 * vertex);
    }
    float size[3];
    dtVsub(size, params.bmax, params.bmin);
    params.cs = params.ch = *std::max_element(size, size + 3) / GRID_STEPS;
    std::vector<uint16_t> on_grid(3 * vertex_count);
    for (size_t index = 0; index < on_grid.size(); index++) {
        on_grid[index] = std::lround((vertices[index] - params.bmin[index % 3]) / params.cs);
    }
    std::vector<uint16_t> polygons = link_polygons(vertices, corners, polygon_count), flags(polygon_count);
    std::transform(areas, areas + polygon_count, flags.begin(), [](uint8_t area) { return 1 << area; });
    params.verts = on_grid.data();
    params.vertCount = vertex_count;
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas;
    params.polyCount = polygon_count;
    params.nvp = CORNERS;
    params.walkableHeight = 2;
    params.walkableRadius = 0.5f;
    params.walkableClimb = 0.5f;
    params.buildBvTree = true;

    std::vector<float> link_radii(link_count, params.walkableRadius);
    std::vector<uint16_t> link_flags(link_count, 1);
    std::vector<uint8_t> link_areas(link_count, 0), link_directions(link_count, DT_OFFMESH_CON_BIDIR);
    params.offMeshConVerts = links;
    params.offMeshConRad = link_radii.data();
    params.offMeshConFlags = link_flags.data();
    params.offMeshConAreas = link_areas.data();
    params.offMeshConDir = link_directions.data();
    params.offMeshConCount = link_count;

    unsigned char *data = nullptr;
    int data_size = 0;
    if (!dtCreateNavMeshData(&params, &data, &data_size)) return nullptr;
    dtNavMesh *mesh = dtAllocNavMesh();
    if (dtStatusFailed(mesh->init(data, data_size, DT_TILE_FREE_DATA))) return nullptr;
    // The builder takes only vertices on a grid. Both sides should search the very same geometry.
    std::copy_n(vertices, 3 * vertex_count, static_cast<const dtNavMesh *>(mesh)->getTile(0)->verts);
    return mesh;
}

void detour_mesh_destroy(dtNavMesh *mesh) { dtFreeNavMesh(mesh); }

extern "C" {

Queries *detour_queries_create(const dtNavMesh *mesh) {
    auto *queries = new Queries;
    // Each search clears a table of a quarter as many buckets as nodes, so spare nodes would slow Detour down.
    queries->query.init(mesh, std::min(4 * mesh->getTile(0)->header->polyCount, MAX_NODES));
    return queries;
}

void detour_queries_destroy(Queries *queries) { delete queries; }

void detour_set_area_cost(Queries *queries, int32_t area, float cost) { queries->filter.setAreaCost(area, cost); }

void detour_set_mask(Queries *queries, uint16_t mask) { queries->filter.setIncludeFlags(mask); }

// Gives the corners of the latest path.
const float *detour_corners(const Queries *queries, int32_t *count) {
    *count = queries->corner_count;
    return queries->corners;
}

// Gives the polygon, or zero.
uint32_t detour_nearest(Queries *queries, const float *point, float *nearest) {
    dtPolyRef polygon = 0;
    queries->query.findNearestPoly(point, HALF_EXTENTS, &queries->filter, &polygon, nearest);
    return polygon;
}

// Locates both ends, finds the corridor and its corners, and gives their length in XZ, or -1.
float detour_path(Queries *queries, const float *start, const float *goal) {
    float from[3], to[3];
    dtPolyRef first = detour_nearest(queries, start, from), last = detour_nearest(queries, goal, to);
    int polygons = 0, &corners = queries->corner_count;
    queries->query.findPath(first, last, from, to, &queries->filter, queries->corridor, &polygons, MAX_PATH);
    if (polygons == 0 || queries->corridor[polygons - 1] != last) return -1;
    queries->query.findStraightPath(from, to, queries->corridor, polygons, queries->corners, nullptr, nullptr,
                                    &corners, MAX_PATH);
    float length = 0;
    for (int corner = 1; corner < corners; corner++) {
        length += dtVdist2D(queries->corners + 3 * (corner - 1), queries->corners + 3 * corner);
    }
    return length;
}
}
