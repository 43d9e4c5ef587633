/* Agents and nav enemies, as a C program meets them. */
#include <math.h>

#include "check.h"

typedef struct Scene {
    FoewiseWorldId world;
    FoewiseAgentId enemy;
    FoewiseNavTargetId player;
    FoewiseAgentPlacement den;
    int changes;
    float damage;
} Scene;

/* An enemy on a square floor, and a player 4 m ahead of it. */
static Scene new_scene(void) {
    const FoewiseVec3 corners[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    Scene scene = {.world = new_world()};
    FoewiseMeshDef mesh;
    FoewiseAgentDef body;
    FoewiseNavEnemyDef mind;
    FoewiseNavTargetDef player;
    OK(foewise_mesh_def_default(&mesh));
    OK(foewise_agent_def_default(&body));
    OK(foewise_nav_enemy_def_default(&mind));
    OK(foewise_nav_target_def_default(&player));
    player.position.z = 4;
    OK(foewise_mesh_add(scene.world, &mesh, corners, 4, indices, 6, NULL, 0, &scene.den.mesh));
    OK(foewise_nav_enemies_add(scene.world, &body, &mind, &scene.den, 1, &scene.enemy));
    OK(foewise_nav_target_add(scene.world, &player, &scene.player));
    return scene;
}

static void count_events(const FoewiseEventBatch *batch) {
    Scene *scene = batch->context;
    for (int32_t i = 0; i < batch->nav_event_count; i++) {
        const FoewiseNavEvent *event = &batch->nav_events[i];
        CHECK(event->agent.bits == scene->enemy.bits && event->target.bits == scene->player.bits);
        scene->changes += event->kind == FOEWISE_NAV_EVENT_KIND_STATE_CHANGED;
        scene->damage += event->kind == FOEWISE_NAV_EVENT_KIND_ATTACK_HIT ? event->amount : 0;
    }
}

static void an_enemy_chases_and_attacks(void) {
    Scene scene = new_scene();
    for (int tick = 0; tick < 180; tick++) {
        OK(foewise_world_tick(scene.world, 1.0f / 60));
        OK(foewise_world_dispatch(scene.world, count_events, &scene));
    }
    CHECK(scene.changes == 1 && scene.damage == 10);

    FoewiseAgentPose pose;
    int32_t count = 0;
    REFUSED(foewise_agents_poses(scene.world, 0, NULL, 0, &count), FOEWISE_STATUS_BUFFER_TOO_SMALL, "1 are needed");
    OK(foewise_agents_poses(scene.world, 0, &pose, 1, &count));
    CHECK(pose.state == FOEWISE_NAV_STATE_ATTACKING && pose.position.z > 2 && pose.position.z < 2.5f);
    OK(foewise_world_destroy(scene.world));
}

static void a_background_tick_gives_the_same_bits(void) {
    Scene plain = new_scene(), background = new_scene();
    uint64_t expected = 0, actual = 1;
    for (int tick = 0; tick < 180; tick++) {
        OK(foewise_world_start_tick(background.world, 1.0f / 60));
        OK(foewise_world_tick(plain.world, 1.0f / 60));
        /* Any call waits for the tick, so finishing it by name is optional. */
        if (tick % 2 == 0) {
            OK(foewise_world_finish_tick(background.world));
        }
        OK(foewise_world_dispatch(background.world, count_events, &background));
        OK(foewise_world_dispatch(plain.world, count_events, &plain));
    }
    OK(foewise_world_state_hash(plain.world, &expected));
    OK(foewise_world_state_hash(background.world, &actual));
    CHECK(actual == expected && background.damage == plain.damage && plain.damage > 0);

    REFUSED(foewise_world_start_tick(background.world, NAN), FOEWISE_STATUS_INVALID_ARGUMENT, "seconds is NaN");
    OK(foewise_world_start_tick(background.world, 2));
    OK(foewise_world_destroy(background.world));
    OK(foewise_world_destroy(plain.world));
}

static void the_host_decides_a_state_that_it_has_taken_over(void) {
    Scene scene = new_scene();
    FoewiseNavEnemyInfo info;
    int32_t count = 0;
    OK(foewise_nav_enemy_set_hosted_states(scene.world, scene.enemy, 1u << FOEWISE_NAV_STATE_IDLE));
    OK(foewise_world_tick(scene.world, 0.1f));
    OK(foewise_nav_enemies_hosted(scene.world, &info, 1, &count));
    CHECK(count == 1 && info.proposed_state == FOEWISE_NAV_STATE_ATTACKING && info.target_distance == 4);

    FoewiseNavCommand command = {.agent = scene.enemy, .decision = {.kind = 99}};
    REFUSED(foewise_nav_enemies_decide(scene.world, &command, 1), FOEWISE_STATUS_INVALID_ARGUMENT, "kind is 99");
    command.decision.kind = FOEWISE_NAV_DECISION_KIND_BUILT_IN;
    OK(foewise_nav_enemies_decide(scene.world, &command, 1));
    OK(foewise_nav_enemy_info(scene.world, scene.enemy, &info));
    CHECK(info.state == FOEWISE_NAV_STATE_ATTACKING && info.reason == FOEWISE_NAV_REASON_TARGET_NOTICED);
    OK(foewise_world_destroy(scene.world));
}

static void note_hits(const FoewiseEventBatch *batch) {
    Scene *scene = batch->context;
    for (int32_t i = 0; i < batch->nav_event_count; i++) {
        const FoewiseNavEvent *event = &batch->nav_events[i];
        if (event->kind == FOEWISE_NAV_EVENT_KIND_ATTACK_HIT) {
            CHECK(event->attack == 1 && event->position.z == 4 && event->area.shape == FOEWISE_ATTACK_SHAPE_LINE);
            scene->damage += event->amount;
        }
    }
}

static void an_enemy_uses_the_attacks_of_its_list_that_are_on(void) {
    Scene scene = new_scene();
    FoewiseAttackDef attacks[2], listed[2];
    int32_t count = 0;
    float threat = 0;
    OK(foewise_attack_def_default(&attacks[0]));
    attacks[1] = attacks[0];
    attacks[1].kind = FOEWISE_ATTACK_KIND_RANGED;
    attacks[1].shape = FOEWISE_ATTACK_SHAPE_LINE;
    attacks[1].max_range = attacks[1].area_size = 8;
    attacks[1].damage = 2.5f;
    OK(foewise_nav_enemy_set_attacks(scene.world, scene.enemy, attacks, 2));
    OK(foewise_nav_enemy_set_attack_enabled(scene.world, scene.enemy, 0, 0));
    OK(foewise_nav_enemy_get_attacks(scene.world, scene.enemy, listed, 2, &count));
    CHECK(count == 2 && !listed[0].enabled && listed[1].max_range == 8);

    OK(foewise_nav_enemy_set_target(scene.world, scene.enemy, scene.player));
    OK(foewise_nav_enemy_damage(scene.world, scene.enemy, scene.player, 3));
    OK(foewise_nav_enemy_taunt(scene.world, scene.enemy, scene.player, 4));
    OK(foewise_nav_enemy_threat(scene.world, scene.enemy, scene.player, &threat));
    OK(foewise_world_tick(scene.world, 2));
    OK(foewise_world_dispatch(scene.world, note_hits, &scene));
    CHECK(threat == 7 && scene.damage == 5);
    OK(foewise_world_destroy(scene.world));
}

static void bad_calls_are_refused_and_change_nothing(void) {
    Scene scene = new_scene();
    const FoewiseWorldId world = scene.world;
    const FoewiseNavTargetMove moves[] = {{scene.player, {1, 0, 1}}, {scene.player, {NAN, 0, 1}}};
    const FoewiseAgentDestination order = {scene.enemy, {1, 0, 1}};
    FoewiseAgentDef body;
    FoewiseAgentId agent;
    uint64_t before = 0, after = 1;
    OK(foewise_agent_def_default(&body));
    OK(foewise_world_state_hash(world, &before));

    REFUSED(foewise_world_tick(world, NAN), FOEWISE_STATUS_INVALID_ARGUMENT, "seconds is NaN");
    REFUSED(foewise_nav_targets_move(world, moves, 2), FOEWISE_STATUS_INVALID_ARGUMENT, "moves[1]");
    REFUSED(foewise_agents_set_destinations(world, &order, 1), FOEWISE_STATUS_WRONG_STATE, "nav enemy");
    REFUSED(foewise_agents_add(world, &body, &scene.den, 1, NULL), FOEWISE_STATUS_BAD_POINTER, "out_agents");
    REFUSED(foewise_agents_add(world, &body, &scene.den, -1, &agent), FOEWISE_STATUS_INVALID_ARGUMENT, "is -1");
    body.radius = -1;
    REFUSED(foewise_agents_add(world, &body, &scene.den, 1, &agent), FOEWISE_STATUS_INVALID_ARGUMENT, "radius");
    OK(foewise_world_state_hash(world, &after));
    CHECK(before == after);

    OK(foewise_agents_remove(world, &scene.enemy, 1));
    REFUSED(foewise_nav_enemy_stun(world, scene.enemy, 1), FOEWISE_STATUS_STALE_ID, "does not exist");
    OK(foewise_world_destroy(world));
}

int main(void) {
    an_enemy_chases_and_attacks();
    a_background_tick_gives_the_same_bits();
    the_host_decides_a_state_that_it_has_taken_over();
    an_enemy_uses_the_attacks_of_its_list_that_are_on();
    bad_calls_are_refused_and_change_nothing();
    puts("tests/c/nav.c passed");
    return 0;
}
