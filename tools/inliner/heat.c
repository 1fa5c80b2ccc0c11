#include "inliner/heat.h"

#include "common/text.h"
#include "ir/attributes.h"
#include "ir/loops.h"
#include "ir/table.h"

#include <stdlib.h>

// autumn-cc gives every function this under --inline=all.
static bool wants_all_in_line(Value function) {
    return text_attribute_of(function, "autumn-inline-all");
}

// A sanitizer would take the fast paths' accesses for the program's.
bool may_gain_fast_paths(Value function) {
    static const char *const objections[] = {
        "optnone",         "optsize",           "minsize",          "cold",
        "naked",           "alwaysinline",      "sanitize_address", "sanitize_memory",
        "sanitize_thread", "sanitize_hwaddress"};
    for (size_t i = 0; i < sizeof objections / sizeof *objections; i++)
        if (attribute_of(function, WHOLE_FUNCTION, objections[i])) return false;
    // Under LTO, --inline=none has to reach the linker.
    return !text_attribute_of(function, "autumn-inline-none");
}

static bool runs_once(Value function) {
    const char *name = name_of(function);
    return text_equals(name, "main") ||
           (text_after(name, "_c_") &&
            (text_ends_with(name, "_initialize") || text_ends_with(name, "_load")));
}

// The runtime mostly does a destructor's work from the list of ivars.
static bool is_destructor(Value function) {
    return text_ends_with(name_of(function), ".cxx_destruct");
}

// Code that runs from cold caches takes time in proportion to its size, so a run of more than a few
// calls is better left short. In a huge function, more blocks would slow code generation down.
enum { FEW_CALLS = 6, MOST_CALLS = 500, LONGEST_LOOP = 2000 };

static bool is_real_call(Value call) {
    return !is_intrinsic_call(call) && !LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
           !attribute_of(call, WHOLE_FUNCTION, "alwaysinline");
}

static unsigned count_calls(Value function) {
    Values calls = calls_of(function);
    unsigned count = 0;
    for (unsigned i = 0; i < calls.count; i++) count += is_real_call(calls.items[i]);
    values_free(&calls);
    return count;
}

static bool calls_itself(Value function) {
    EACH_USE(use, function) {
        if (caller_through(use) == function) return true;
    }
    return false;
}

// Whether the block handles an exception or ends in one, given the same of those before it.
static bool is_exceptional(const Table *ordinary, Block block) {
    if (LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(block))) return true;
    EACH_USE(use, LLVMBasicBlockAsValue(block)) {
        Value jump = LLVMIsAInstruction(LLVMGetUser(use));
        if (jump && LLVMIsAInvokeInst(jump) && LLVMGetUnwindDest(jump) == block) return true;
        if (jump && table_has(ordinary, LLVMGetInstructionParent(jump))) return false;
    }
    return LLVMGetFirstUse(LLVMBasicBlockAsValue(block)) != NULL;
}

// A call matters more the less else there is in its loop or function, and short methods tend to be
// the ones that are called most.
static double heat_at(const Place *place, bool is_recursive) {
    enum { TURNS = 8, DEEPEST = 3, SHORTEST = 16 };
    double heat = 1.0 / (SHORTEST + place->extent);
    for (unsigned depth = 0; depth < place->depth + is_recursive && depth < DEEPEST; depth++)
        heat *= depth ? 2 : TURNS;
    return heat;
}

void find_warm_sites(Sites *sites, Value function) {
    bool wants_all = wants_all_in_line(function);
    bool is_hot = wants_all || attribute_of(function, WHOLE_FUNCTION, "hot");
    unsigned calls = count_calls(function);
    bool only_loops =
        !is_hot && (runs_once(function) || is_destructor(function) || calls > MOST_CALLS);
    bool is_recursive = calls_itself(function) || sends_own_selector(function);
    bool is_brief = is_recursive || calls <= FEW_CALLS;
    Places places = find_loops(function);
    Table ordinary = {0};
    for (const Place *place = places.items; place < places.items + places.count; place++) {
        if (!wants_all && is_exceptional(&ordinary, place->block)) continue;
        table_add(&ordinary, place->block);
        double heat = (place->depth && place->extent <= LONGEST_LOOP) || (is_brief && !only_loops)
                          ? heat_at(place, is_recursive)
                          : LUKEWARM;
        Warmth warmth = {is_hot ? ALWAYS : heat, place->depth || is_recursive};
        if (place->depth || !only_loops) sites_add_block(sites, place->block, warmth);
    }
    table_clear(&ordinary);
    free(places.items);
}
