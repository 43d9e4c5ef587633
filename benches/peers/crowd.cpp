// DetourCrowd, with the least that a game must add to make its agents chase, wander or travel.
//
// Paths are found at once and handed to the corridors, because DetourCrowd's own queue starves a horde. A chaser
// then drags the end of its corridor after its target, and searches again only when that fails.

#include <DetourCommon.h>
#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "detour.h"

namespace {

constexpr float RADIUS = 0.5f;
constexpr float ATTACK_DISTANCE = 2.0f;
constexpr float ARRIVAL_DISTANCE = 0.2f;
constexpr float WALK_SPEED = 1.0f;
constexpr float RUN_SPEED = 4.0f;
constexpr float REPLAN_SECONDS = 0.5f;
// DetourCrowd's corridors hold one less than 256 polygons.
constexpr int MAX_PATH = 255;
constexpr int MAX_NODES = 8192;
constexpr float EXTENTS[3] = {2.0f, 2.0f, 2.0f};

struct Player {
    float position[3];
    dtPolyRef polygon;
};

struct Horde {
    dtCrowd crowd;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    // The seconds until each agent next plans.
    std::vector<float> waits;
    std::vector<Player> players;
    // The index of the player that each agent chases.
    std::vector<int> quarries;
    std::mt19937 random;
    bool has_goals = false;

    float between(float min, float max) { return std::uniform_real_distribution<float>(min, max)(random); }

    void send(int index, dtPolyRef goal_polygon, const float* goal) {
        dtCrowdAgent* agent = crowd.getEditableAgent(index);
        dtPolyRef path[MAX_PATH];
        int length = 0;
        query.findPath(agent->corridor.getFirstPoly(), goal_polygon, agent->npos, goal, &filter, path, &length,
                       MAX_PATH);
        if (length == 0) return;
        float end[3];
        query.closestPointOnPoly(path[length - 1], goal, end, nullptr);
        agent->corridor.setCorridor(end, path, length);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
        agent->targetRef = path[length - 1];
        agent->targetReplanTime = 0;
        dtVcopy(agent->targetPos, end);
    }

    // Returns whether the agent's corridor now ends at the player.
    bool follow(int index, const Player& player) {
        dtCrowdAgent* agent = crowd.getEditableAgent(index);
        if (agent->targetState != DT_CROWDAGENT_TARGET_VALID) return false;
        agent->corridor.moveTargetPosition(player.position, &query, &filter);
        agent->targetRef = agent->corridor.getLastPoly();
        dtVcopy(agent->targetPos, agent->corridor.getTarget());
        return dtVdist2D(agent->targetPos, player.position) < ATTACK_DISTANCE;
    }

    int nearest_player(const float* position) const {
        const auto is_nearer = [=](const Player& one, const Player& other) {
            return dtVdistSqr(one.position, position) < dtVdistSqr(other.position, position);
        };
        return std::min_element(players.begin(), players.end(), is_nearer) - players.begin();
    }

    void chase(const float* positions, int player_count, float seconds) {
        players.resize(player_count);
        for (int index = 0; index < player_count; index++) {
            query.findNearestPoly(positions + 3 * index, EXTENTS, &filter, &players[index].polygon,
                                  players[index].position);
        }
        for (int index = 0; index < int(waits.size()); index++) {
            const float* position = crowd.getAgent(index)->npos;
            const bool is_due = (waits[index] -= seconds) <= 0;
            const int last_quarry = quarries[index];
            if (is_due) {
                waits[index] += REPLAN_SECONDS;
                quarries[index] = nearest_player(position);
            }
            const Player& player = players[quarries[index]];
            if (dtVdist(position, player.position) < ATTACK_DISTANCE) {
                crowd.resetMoveTarget(index);
            } else if (is_due && !(quarries[index] == last_quarry && follow(index, player))) {
                send(index, player.polygon, player.position);
            }
        }
    }

    void wander(float seconds) {
        for (int index = 0; index < int(waits.size()); index++) {
            const dtCrowdAgent* agent = crowd.getAgent(index);
            if (agent->targetState == DT_CROWDAGENT_TARGET_VALID) {
                if (dtVdist2D(agent->npos, agent->targetPos) < ARRIVAL_DISTANCE) crowd.resetMoveTarget(index);
            } else if ((waits[index] -= seconds) <= 0) {
                waits[index] = between(1, 5);
                const float angle = between(0, 2 * M_PI), distance = between(5, 10);
                const float point[3] = {agent->npos[0] + distance * std::cos(angle), agent->npos[1],
                                        agent->npos[2] + distance * std::sin(angle)};
                dtPolyRef polygon = 0;
                float goal[3];
                query.findNearestPoly(point, EXTENTS, &filter, &polygon, goal);
                if (polygon) send(index, polygon, goal);
            }
        }
    }
};

}  // namespace

extern "C" {

// Every filter leaves out polygons that have no flags.
void crowd_mask_polygons(dtNavMesh* mesh, const uint32_t* polygons, int count) {
    const dtPolyRef base = mesh->getPolyRefBase(static_cast<const dtNavMesh*>(mesh)->getTile(0));
    for (int index = 0; index < count; index++) mesh->setPolyFlags(base | polygons[index], 0);
}

Horde* crowd_create(dtNavMesh* mesh, const float* starts, int count, int chases, unsigned seed) {
    Horde* horde = new Horde;
    horde->random.seed(seed);
    horde->crowd.init(count, RADIUS, mesh);
    horde->query.init(mesh, MAX_NODES);
    horde->quarries.resize(count);

    // The "low" quality of Recast's own demo.
    dtObstacleAvoidanceParams avoidance = *horde->crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5f;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    horde->crowd.setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams params = {};
    params.radius = RADIUS;
    params.height = 2;
    params.maxAcceleration = 8;
    params.maxSpeed = chases ? RUN_SPEED : WALK_SPEED;
    params.collisionQueryRange = 2.5f;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    for (int index = 0; index < count; index++) {
        horde->crowd.addAgent(starts + 3 * index, &params);
        horde->waits.push_back(chases ? horde->between(0, REPLAN_SECONDS) : horde->between(1, 5));
    }
    return horde;
}

void crowd_send(Horde* horde, const float* goals, float speed) {
    horde->has_goals = true;
    for (int index = 0; index < int(horde->waits.size()); index++) {
        horde->crowd.getEditableAgent(index)->params.maxSpeed = speed;
        dtPolyRef polygon = 0;
        float goal[3];
        horde->query.findNearestPoly(goals + 3 * index, EXTENTS, &horde->filter, &polygon, goal);
        horde->send(index, polygon, goal);
    }
}

// Without players or goals, they wander.
void crowd_tick(Horde* horde, const float* players, int player_count, float seconds) {
    if (player_count > 0) {
        horde->chase(players, player_count, seconds);
    } else if (!horde->has_goals) {
        horde->wander(seconds);
    }
    horde->crowd.update(seconds, nullptr);
}

void crowd_positions(Horde* horde, float* positions) {
    for (int index = 0; index < int(horde->waits.size()); index++) {
        dtVcopy(positions + 3 * index, horde->crowd.getAgent(index)->npos);
    }
}

void crowd_destroy(Horde* horde) { delete horde; }
}
