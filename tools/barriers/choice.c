// Which functions are instrumented. Those that run where the collector cannot be met are not.
#include "barriers/known.h"
#include "barriers/stage.h"
#include "ir/attributes.h"
#include "ir/table.h"

static Table instrumented;

bool is_instrumented(Value function) { return table_has(&instrumented, function); }

// A resolver runs while the loader is still relocating.
static bool is_resolver(Value function) {
    EACH_USE(use, function) {
        if (LLVMIsAGlobalIFunc(LLVMGetUser(use))) return true;
    }
    return false;
}

static bool must_stay_apart(Value function) {
    return is_resolver(function) || runtime_relies_on(function) ||
           attribute_of(function, WHOLE_FUNCTION, "naked");
}

static bool has_unknown_callers(Value function) {
    if (!has_local_linkage(function)) return true;
    EACH_USE(use, function) {
        if (!LLVMIsABlockAddress(LLVMGetUser(use)) && !caller_through(use)) return true;
    }
    return false;
}

bool foreign_code_may_call(Value function) {
    EACH_USE(use, function) {
        Value caller = caller_through(use);
        if (caller && !is_instrumented(caller)) return true;
    }
    return has_unknown_callers(function);
}

static void choose(Values *chosen, Value function) {
    if (function && is_defined_here(function) && !is_instrumented(function) &&
        !must_stay_apart(function)) {
        table_add(&instrumented, function);
        values_add(chosen, function);
    }
}

// A local function is chosen once a chosen one calls it, so the helpers of the others stay apart.
Values choose_functions(void) {
    Values chosen = {0};
    EACH_FUNCTION(function) {
        if (has_unknown_callers(function)) choose(&chosen, function);
    }
    for (unsigned next = 0; next < chosen.count; next++) {
        Values calls = calls_of(chosen.items[next]);
        for (unsigned i = 0; i < calls.count; i++) choose(&chosen, called_function(calls.items[i]));
        values_free(&calls);
    }
    return chosen;
}
