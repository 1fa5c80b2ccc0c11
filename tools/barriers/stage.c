// The order of the steps.
#include "barriers/stage.h"

#include "barriers/fast_paths.h"
#include "barriers/known.h"
#include "barriers/variables.h"
#include "common/fail.h"
#include "inliner/inliner.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/loops.h"
#include "os/processor.h"

#include <stdlib.h>

bool is_left_out[DUTY_COUNT];
bool is_dual, is_for_thread_sanitizer, keeps_runtime_calls;

static bool has_masked_stores(void) {
    EACH_FUNCTION(function) {
        if (treatment_of(function) == TREAT_MASKED) return true;
    }
    return false;
}

static bool calls_functions(const Values *calls) {
    for (unsigned i = 0; i < calls->count; i++)
        if (!is_intrinsic_call(calls->items[i])) return true;
    return false;
}

static bool uses_only_registers(Value function, const Values *code) {
    Attribute effects = attribute_of(function, WHOLE_FUNCTION, "memory");
    if (!effects || LLVMGetEnumAttributeValue(effects) != 0) return false;
    for (unsigned i = 0; i < code->count; i++)
        if (LLVMIsAAllocaInst(code->items[i])) return false;
    return true;
}

// Says whether there were any.
static bool poll_in_loops(Value function) {
    Places places = find_loops(function);
    bool found = false;
    for (const Place *place = places.items; place < places.items + places.count; place++) {
        if (!place->leads_back) continue;
        build_before(LLVMGetBasicBlockTerminator(place->block));
        build_runtime_call("autumn_inline_poll", NULL);
        found = true;
    }
    free(places.items);
    return found;
}

static bool is_scalable(Value value) {
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMScalableVectorTypeKind;
}

// A barrier needs the size of what is stored.
static void refuse_scalable_vectors(Value function, const Values *code) {
    for (unsigned i = 0; i < code->count; i++) {
        Value each = code->items[i];
        bool has_one = is_scalable(each);
        for (int k = 0; k < LLVMGetNumOperands(each); k++)
            has_one |= is_scalable(LLVMGetOperand(each, k));
        if (has_one)
            fail("%s uses vectors of no fixed size, which the collector cannot follow; move it to "
                 "a file that is built without --gc and --dual",
                 name_of(function));
    }
}

// Says whether the function uses thread-local variables.
static bool instrument_function(Value function) {
    bool is_open = foreign_code_may_call(function);
    if (is_open) expose_exits(function);
    pad_variables(function);
    Values code = instructions_of(function), calls = calls_of(function);
    if (CPU_IS_AARCH64) refuse_scalable_vectors(function, &code);
    bool has_calls = calls_functions(&calls);
    bool is_pure = uses_only_registers(function, &code);
    remove_attribute(function, WHOLE_FUNCTION, "memory");

    separate_prologue(function);
    survey_variables(function, &code);
    clear_variables(function);
    if (!is_left_out[DUTY_BASES]) keep_bases(function);
    bool has_thread_locals = register_thread_locals(&code);
    // Whatever may poll is by now in place, or will go before a call or at the end of a block. So
    // none of it can come between a store and its barrier.
    add_store_barriers(function, &code);
    bool has_loops = poll_in_loops(function);
    route_calls(&calls);

    bool meets_collector = !is_pure || has_calls || has_loops || has_thread_locals;
    if (is_open && meets_collector) add_entry_check(function);
    if (is_open) add_function_mark(function);
    if (!is_open && has_calls) add_entry_poll(function);
    values_free(&code);
    values_free(&calls);
    return has_thread_locals;
}

// For AArch64, clang 19 gives none to the function that loads Objective-C.
static void add_landing_pads(void) {
    if (!module_has_flag("branch-target-enforcement")) return;
    EACH_FUNCTION(function) {
        if (is_defined_here(function))
            add_text_attribute(function, "branch-target-enforcement", "");
    }
}

void instrument_module(void) {
    if (module_is_marked()) return;
    if (has_masked_stores()) run_required_passes("function(scalarize-masked-mem-intrin)");
    Values functions = choose_functions();
    add_landing_pads();
    align_globals();
    link_fast_paths();
    rename_known_functions();

    bool has_thread_locals = name_thread_local_homes();
    for (unsigned i = 0; i < functions.count; i++)
        has_thread_locals |= instrument_function(functions.items[i]);
    values_free(&functions);
    mark_module(has_thread_locals);
    if (!keeps_runtime_calls) call_fast_paths(is_dual ? "dual" : "collected");
    // No pass that moves or merges memory operations may run from here on.
    run_passes("always-inline,globaldce");
}
