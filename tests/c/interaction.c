/* Colliders and the interact sequence, as a C program meets them. */
#include <math.h>

#include "check.h"

static FoewiseTag tag(const char *name) {
    FoewiseTag named;
    OK(foewise_tag_named((const uint8_t *)name, (int32_t)strlen(name), &named));
    return named;
}

static FoewiseColliderId add_tree(FoewiseWorldId world, float x) {
    FoewiseOwnerDef tree = {.tag = tag("Fell"), .capabilities = FOEWISE_INTERACTABLE};
    FoewiseColliderDef trunk;
    FoewiseColliderId id;
    OK(foewise_collider_def_default(&trunk));
    OK(foewise_owners_add(world, &tree, 1, &trunk.owner));
    trunk.kind = FOEWISE_SHAPE_KIND_CAPSULE;
    trunk.position.x = x;
    OK(foewise_colliders_add(world, &trunk, 1, &id));
    return id;
}

static FoewiseInteractorId add_lumberjack(FoewiseWorldId world) {
    FoewiseStandardRules standard;
    FoewiseRule rules[6];
    FoewiseInteractorDef def;
    FoewiseInteractorId id;
    int32_t count = 0;
    OK(foewise_standard_rules_default(&standard));
    OK(foewise_standard_rules_list(&standard, rules, 6, &count));
    OK(foewise_interactor_def_default(&def));
    def.held = (FoewiseTool){.tag = tag("Fell"), .range = 0.7f, .layers = 1};
    def.is_holding = 1;
    OK(foewise_interactor_add(world, &def, rules, count, &id));
    return id;
}

static void keep_event(const FoewiseEventBatch *batch) {
    CHECK(batch->interact_event_count == 1);
    *(FoewiseInteractEvent *)batch->context = batch->interact_events[0];
}

static void an_axe_fells_the_nearer_tree_until_it_has_gone(void) {
    FoewiseWorldId world = new_world();
    add_tree(world, -1.1f);
    FoewiseColliderId nearer = add_tree(world, 1.0f);
    FoewiseInteractorId player = add_lumberjack(world);
    FoewiseInteractRequest press = {.purpose = FOEWISE_INTERACT_PURPOSE_PRESS};
    FoewiseChoice choice;
    FoewiseInteractEvent event = {0};
    FoewiseVerdict verdict;

    OK(foewise_interactors_run(world, &player, 1, &choice, &press));
    OK(foewise_world_dispatch(world, keep_event, &event));
    CHECK(event.choice.collider.bits == nearer.bits && event.choice.tag.bits == tag("Fell").bits);
    CHECK(event.choice.action == FOEWISE_INTERACT_ACTION_TOOL && event.choice.distance == 0.5f);

    OK(foewise_owners_remove(world, &choice.owner, 1));
    OK(foewise_interactor_commit(world, player, &choice, &verdict));
    CHECK(verdict.reason == FOEWISE_VERDICT_REASON_GONE);
    OK(foewise_world_destroy(world));
}

static void a_trigger_counts_only_with_a_capability_of_its_own(void) {
    FoewiseWorldId world = new_world();
    FoewiseInteractorId player = add_lumberjack(world);
    FoewiseInteractRequest press = {.purpose = FOEWISE_INTERACT_PURPOSE_PRESS};
    FoewiseColliderInfo trunk;
    FoewiseColliderDef zone;
    FoewiseColliderId id;
    FoewiseChoice choice;
    OK(foewise_collider_info(world, add_tree(world, 9.0f), &trunk));
    OK(foewise_collider_def_default(&zone));
    zone.owner = trunk.owner;
    zone.is_trigger = 1;
    OK(foewise_colliders_add(world, &zone, 1, &id));
    OK(foewise_interactors_run(world, &player, 1, &choice, &press));
    CHECK(choice.collider.bits == 0);

    zone.trigger_capabilities = FOEWISE_INTERACTABLE;
    OK(foewise_colliders_set_defs(world, &id, 1, &zone));
    OK(foewise_interactors_run(world, &player, 1, &choice, &press));
    CHECK(choice.collider.bits == id.bits);
    OK(foewise_world_destroy(world));
}

static void a_short_buffer_loses_no_result(void) {
    FoewiseWorldId world = new_world();
    FoewiseColliderId farther = add_tree(world, 3.0f);
    add_tree(world, 2.0f);
    FoewiseRegion region = {.kind = FOEWISE_REGION_KIND_SPHERE, .radius = 5.0f};
    FoewiseQueryFilter filter;
    FoewiseHit hits[2];
    int32_t each = 0, count = 0;
    OK(foewise_query_filter_default(&filter));

    REFUSED(foewise_colliders_overlap(world, &region, 1, &each, &filter, hits, 1, &count),
            FOEWISE_STATUS_BUFFER_TOO_SMALL, "2 are needed");
    OK(foewise_colliders_overlap(world, &region, 1, &each, &filter, hits, count, &count));
    CHECK(each == 2 && hits[0].distance == 1.5f && hits[1].collider.bits == farther.bits);
    OK(foewise_world_destroy(world));
}

static void bad_arguments_are_named_and_change_nothing(void) {
    FoewiseWorldId world = new_world(), other = new_world();
    FoewiseColliderId tree = add_tree(world, 1.0f), ids[2];
    FoewiseColliderDef defs[2];
    FoewiseInteractorId player = add_lumberjack(world);
    FoewiseInteractRequest request = {.purpose = 9};
    FoewiseChoice choice;
    uint64_t before = 0, after = 1;
    OK(foewise_world_state_hash(world, &before));
    OK(foewise_collider_def_default(&defs[0]));

    defs[1] = defs[0];
    defs[1].radius = NAN;
    REFUSED(foewise_colliders_add(world, defs, 2, ids), FOEWISE_STATUS_INVALID_ARGUMENT, "defs[1]: radius is NaN");
    defs[1].kind = 4;
    REFUSED(foewise_colliders_add(world, defs, 2, ids), FOEWISE_STATUS_INVALID_ARGUMENT, "defs[1]: kind is 4");
    REFUSED(foewise_colliders_add(world, defs, 1, NULL), FOEWISE_STATUS_BAD_POINTER, "out_colliders is null");
    REFUSED(foewise_colliders_add(world, defs, -1, ids), FOEWISE_STATUS_INVALID_ARGUMENT, "defs is -1");
    REFUSED(foewise_colliders_remove(other, &tree, 1), FOEWISE_STATUS_STALE_ID, "no collider id of this world");
    REFUSED(foewise_interactors_run(world, &player, 1, &choice, &request), FOEWISE_STATUS_INVALID_ARGUMENT,
            "purpose is 9");

    OK(foewise_world_state_hash(world, &after));
    CHECK(before == after);
    OK(foewise_colliders_remove(world, &tree, 1));
    REFUSED(foewise_colliders_remove(world, &tree, 1), FOEWISE_STATUS_STALE_ID, "does not exist any more");
    OK(foewise_world_destroy(world));
    OK(foewise_world_destroy(other));
}

static void a_held_step_fells_the_tree_that_is_aimed_at(void) {
    FoewiseWorldId world = new_world();
    FoewiseColliderId farther = add_tree(world, -1.1f);
    add_tree(world, 1.0f);
    FoewiseInteractorId player = add_lumberjack(world);
    FoewiseInteractRequest press = {.purpose = FOEWISE_INTERACT_PURPOSE_PRESS};
    FoewiseInteractEvent event = {0};
    FoewiseInteractorInfo info;
    FoewiseChoice choice;
    FoewiseRule fell;

    OK(foewise_rule_default(&fell));
    fell.prompt = tag("Hold to fell");
    fell.hold_seconds = 2.0f;
    OK(foewise_interactor_set_rules(world, player, &fell, 1));
    OK(foewise_interactor_info(world, player, &info));
    info.def.aim = (FoewiseAimRay){.direction = {.x = -1.0f}};
    info.def.is_aiming = 1;
    OK(foewise_interactor_set_def(world, player, &info.def));

    OK(foewise_interactors_run(world, &player, 1, &choice, &press));
    OK(foewise_world_dispatch(world, keep_event, &event));
    CHECK(event.kind == FOEWISE_INTERACT_EVENT_KIND_HOLD_STARTED && choice.prompt.bits == fell.prompt.bits);
    CHECK(choice.collider.bits == farther.bits && fabsf(choice.point.x + 0.6f) < 1e-5f && choice.normal.x > 0.99f);

    OK(foewise_world_tick(world, 0.5f));
    OK(foewise_interactor_info(world, player, &info));
    CHECK(info.held_step.found && info.hold_progress == 0.25f);
    OK(foewise_interactor_release(world, player));
    OK(foewise_world_dispatch(world, keep_event, &event));
    CHECK(event.kind == FOEWISE_INTERACT_EVENT_KIND_HOLD_CANCELLED && event.reason == FOEWISE_VERDICT_REASON_RELEASED);
    OK(foewise_world_destroy(world));
}

int main(void) {
    a_held_step_fells_the_tree_that_is_aimed_at();
    an_axe_fells_the_nearer_tree_until_it_has_gone();
    a_trigger_counts_only_with_a_capability_of_its_own();
    a_short_buffer_loses_no_result();
    bad_arguments_are_named_and_change_nothing();
    puts("tests/c/interaction.c passed");
    return 0;
}
