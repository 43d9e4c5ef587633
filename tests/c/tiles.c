/* Boards, tile enemies and host strategies, as a C program meets them. */
#include "check.h"

enum { WIDTH = 6, MAX_EVENTS = 16 };

typedef struct {
    FoewiseWorldId world;
    FoewiseBoardId board;
    FoewiseTileActorId player;
    FoewiseTileActorId enemy;
    FoewiseTileEvent events[MAX_EVENTS];
    int32_t event_count;
} Game;

static const FoewiseTileDef FLOOR = {FOEWISE_MOVEMENT_CLASSES_WALK, 0, 1};
static const FoewiseTraveller WALKER = {FOEWISE_MOVEMENT_CLASSES_WALK, FOEWISE_OCCUPANTS_IGNORE};

static FoewiseCell at(int32_t x) { return (FoewiseCell){x, 0}; }

/* A corridor from x = -1, with the player at 0. */
static Game corridor(int32_t enemy_x) {
    Game game = {.world = new_world()};
    FoewiseTileDef tiles[WIDTH] = {FLOOR, FLOOR, FLOOR, FLOOR, FLOOR, FLOOR};
    FoewiseBoardDef board;
    FoewiseTileTargetDef player;
    FoewiseTileEnemyDef enemy;
    FoewiseCell cell = at(enemy_x);
    OK(foewise_board_def_default(&board));
    OK(foewise_tile_target_def_default(&player));
    OK(foewise_tile_enemy_def_default(&enemy));
    board.area = (FoewiseCellArea){-1, 0, WIDTH, 1};
    OK(foewise_board_add(game.world, &board, tiles, WIDTH, &game.board));
    OK(foewise_tile_target_add(game.world, game.board, at(0), &player, &game.player));
    OK(foewise_tile_enemies_add(game.world, game.board, &enemy, &cell, 1, &game.enemy));
    return game;
}

static void keep_events(const FoewiseEventBatch *batch) {
    Game *game = batch->context;
    CHECK(batch->tile_event_count <= MAX_EVENTS);
    game->event_count = batch->tile_event_count;
    memcpy(game->events, batch->tile_events, (size_t)game->event_count * sizeof(FoewiseTileEvent));
}

static void an_enemy_beside_the_player_attacks_at_once(void) {
    Game game = corridor(1);
    FoewiseTurnStatus status;
    FoewiseTurnRequest request;
    OK(foewise_board_take_turn(game.world, game.board, 100, &status, &request));
    OK(foewise_world_dispatch(game.world, keep_events, &game));

    CHECK(status == FOEWISE_TURN_STATUS_FINISHED && game.event_count == 3);
    CHECK(game.events[0].state == FOEWISE_ENEMY_STATE_CHASE && game.events[1].state == FOEWISE_ENEMY_STATE_ATTACK);
    CHECK(game.events[2].kind == FOEWISE_TILE_EVENT_KIND_ATTACKED && game.events[2].target.bits == game.player.bits);
    OK(foewise_world_destroy(game.world));
}

static void a_snapshot_holds_the_events_that_are_marked_as_unhandled(void) {
    Game game = corridor(1);
    FoewiseTurnStatus status;
    FoewiseTurnRequest request;
    OK(foewise_board_take_turn(game.world, game.board, 100, &status, &request));
    OK(foewise_world_dispatch(game.world, keep_events, &game));

    uint8_t snapshot[4096];
    int32_t size;
    REFUSED(foewise_world_mark_unhandled_events(game.world, 0, 4, 0), FOEWISE_STATUS_INVALID_ARGUMENT,
            "tile_events is 4");
    OK(foewise_world_mark_unhandled_events(game.world, 0, 1, 0));
    OK(foewise_world_save(game.world, snapshot, sizeof snapshot, &size));
    game.event_count = 0;
    OK(foewise_world_dispatch(game.world, keep_events, &game));
    CHECK(game.event_count == 0);

    OK(foewise_world_restore(game.world, snapshot, size));
    OK(foewise_world_dispatch(game.world, keep_events, &game));
    CHECK(game.event_count == 1 && game.events[0].kind == FOEWISE_TILE_EVENT_KIND_ATTACKED);
    OK(foewise_world_destroy(game.world));
}

static void a_turn_stops_to_ask_the_host(void) {
    Game game = corridor(3);
    FoewiseTurnStatus status;
    FoewiseTurnRequest request;
    FoewiseTileActorInfo info;
    OK(foewise_tile_enemy_set_hosted(game.world, game.enemy, FOEWISE_ENEMY_STATE_CHASE, 1));
    OK(foewise_board_take_turn(game.world, game.board, 100, &status, &request));
    CHECK(status == FOEWISE_TURN_STATUS_AWAITING_HOST && request.built_in_cell.x == 2);
    REFUSED(foewise_board_take_turn(game.world, game.board, 100, &status, &request), FOEWISE_STATUS_WRONG_STATE,
            "has not ended");

    FoewiseTurnAnswer answer = {.enemy = request.enemy, .choice = 99, .cell = at(4)};
    REFUSED(foewise_board_answer_turn(game.world, game.board, &answer, &status, &request),
            FOEWISE_STATUS_INVALID_ARGUMENT, "choice is 99");
    answer.choice = FOEWISE_TURN_CHOICE_MOVE_TO;
    OK(foewise_board_answer_turn(game.world, game.board, &answer, &status, &request));
    OK(foewise_tile_actor_info(game.world, game.enemy, &info));
    CHECK(status == FOEWISE_TURN_STATUS_FINISHED && info.cell.x == 4);
    OK(foewise_world_destroy(game.world));
}

static void a_push_waits_for_the_reaction_to_a_trap(void) {
    Game game = corridor(1);
    FoewiseMoveReport report;
    FoewiseTileReaction reaction;
    FoewiseFlag found;
    OK(foewise_board_set_mark(game.world, game.board, at(2), 7));
    OK(foewise_tile_actor_push(game.world, game.enemy, at(0), 9, &report));
    CHECK(report.result == FOEWISE_MOVE_RESULT_UNDERWAY && report.cell.x == 2);

    OK(foewise_board_next_reaction(game.world, game.board, &reaction, &found));
    CHECK(found && reaction.kind == FOEWISE_TILE_REACTION_KIND_ENTERED_TILE && reaction.mark == 7);
    OK(foewise_board_set_mark(game.world, game.board, at(2), 0));
    OK(foewise_board_end_reaction(game.world, game.board));
    OK(foewise_board_next_reaction(game.world, game.board, &reaction, &found));
    OK(foewise_board_last_move(game.world, game.board, &report));
    CHECK(!found && report.result == FOEWISE_MOVE_RESULT_BLOCKED && report.cell.x == 4 && report.hit_cell.x == 5);
    REFUSED(foewise_board_end_reaction(game.world, game.board), FOEWISE_STATUS_WRONG_STATE, "no open reaction");
    OK(foewise_world_destroy(game.world));
}

static void a_short_buffer_explores_nothing(void) {
    Game game = corridor(3);
    FoewiseCell cells[WIDTH];
    FoewiseCellInfo info;
    int32_t count;
    double cost;
    REFUSED(foewise_board_field_of_view(game.world, game.board, at(0), 9, FOEWISE_RANGE_SHAPE_ROUND, 1,
                                        cells, 2, &count),
            FOEWISE_STATUS_BUFFER_TOO_SMALL, "6 are needed");
    OK(foewise_board_cell_info(game.world, game.board, at(0), &info));
    CHECK(!info.explored && info.occupant.bits == game.player.bits);

    OK(foewise_board_find_path(game.world, game.board, at(-1), at(4), WALKER, cells, WIDTH, &count, &cost));
    CHECK(count == WIDTH && cost == 5.0 && cells[1].x == 0);
    OK(foewise_world_destroy(game.world));
}

static void bad_arguments_are_named_and_change_nothing(void) {
    Game game = corridor(3);
    FoewiseTileEdit edits[] = {{at(1), {0, 1, 1}}, {at(9), FLOOR}};
    FoewiseMoveResult result;
    uint64_t before, after;
    OK(foewise_world_state_hash(game.world, &before));

    REFUSED(foewise_board_set_tiles(game.world, game.board, edits, 2), FOEWISE_STATUS_INVALID_ARGUMENT,
            "edits[1]: cell is (9, 0)");
    REFUSED(foewise_tile_actor_try_move(game.world, game.player, at(1), NULL), FOEWISE_STATUS_BAD_POINTER,
            "out_result");
    REFUSED(foewise_tile_actor_set_condition(game.world, game.enemy, FOEWISE_TILE_CONDITION_BLIND, -1),
            FOEWISE_STATUS_INVALID_ARGUMENT, "turns is -1");
    REFUSED(foewise_tile_enemy_set_state(game.world, game.player, FOEWISE_ENEMY_STATE_CHASE),
            FOEWISE_STATUS_INVALID_ARGUMENT, "enemy is a target");
    OK(foewise_world_state_hash(game.world, &after));
    CHECK(after == before);

    OK(foewise_board_remove(game.world, game.board));
    REFUSED(foewise_tile_actor_try_move(game.world, game.player, at(1), &result), FOEWISE_STATUS_STALE_ID,
            "does not exist");
    OK(foewise_world_destroy(game.world));
}

int main(void) {
    an_enemy_beside_the_player_attacks_at_once();
    a_snapshot_holds_the_events_that_are_marked_as_unhandled();
    a_turn_stops_to_ask_the_host();
    a_push_waits_for_the_reaction_to_a_trap();
    a_short_buffer_explores_nothing();
    bad_arguments_are_named_and_change_nothing();
    puts("tests/c/tiles.c passed");
    return 0;
}
