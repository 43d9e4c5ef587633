// Builds a Detour navmesh from convex polygons, for every driver that needs one.
#pragma once

#include <cstdint>

#include <DetourNavMesh.h>

// `corners` holds six vertex indices for each polygon, padded with 0xffff. `links` holds the two ends of each
// two-way link. Gives null on failure.
extern "C" dtNavMesh *detour_mesh_create(const float *vertices, int32_t vertex_count, const uint16_t *corners,
                                         const uint8_t *areas, int32_t polygon_count, const float *links,
                                         int32_t link_count);

extern "C" void detour_mesh_destroy(dtNavMesh *mesh);
