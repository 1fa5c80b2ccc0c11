#include "barriers/fast_paths.h"

#include "barriers/stage.h"
#include "collector/compiled.h"
#include "common/fail.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/linking.h"

#include <stdlib.h>

extern const char embedded_barriers[], embedded_barriers_end[];
extern const char embedded_tsan_barriers[], embedded_tsan_barriers_end[];

static bool has_constant_operand(Value instruction, LLVMOpcode opcode, uint64_t constant) {
    return LLVMGetInstructionOpcode(instruction) == opcode &&
           LLVMGetOperand(instruction, 1) == word_constant(constant);
}

// The optimiser has made a mask of the shift in is_in_window. That takes two 64-bit constants,
// which in a function with many barriers cost registers and much code.
static void restore_shifts(Value function) {
    Values code = instructions_of(function);
    for (unsigned i = 0; i < code.count; i++) {
        Value test = code.items[i];
        if (!has_constant_operand(test, LLVMICmp, WINDOW_START)) continue;
        Value masked = LLVMGetOperand(test, 0);
        if (!has_constant_operand(masked, LLVMAnd, -WINDOW_SIZE)) continue;
        build_before(test);
        Value word = LLVMGetOperand(masked, 0);
        LLVMSetOperand(test, 0, LLVMBuildLShr(ir.builder, word, word_constant(WINDOW_SHIFT), ""));
        LLVMSetOperand(test, 1, word_constant(WINDOW_TAG));
    }
    values_free(&code);
}

void link_fast_paths(void) {
    if (is_for_thread_sanitizer)
        link_for_inlining(embedded_tsan_barriers, embedded_tsan_barriers_end);
    else
        link_for_inlining(embedded_barriers, embedded_barriers_end);
    LLVMDeleteGlobal(LLVMGetNamedGlobal(ir.module, "autumn_inline_imports"));
    EACH_FUNCTION(function) {
        if (text_after(name_of(function), "autumn_inline_")) {
            restore_shifts(function);
        } else if (text_after(name_of(function), "autumn_gc_")) {
            // Lazy binding would clobber registers that the slow paths promise to keep.
            add_attribute(function, WHOLE_FUNCTION, "nonlazybind");
        }
    }
}

// NULL if dual code calls the function itself.
static Value dual_version_of(const char *name) {
    const char *job = text_after(name, "autumn_inline_");
    char *dual_name =
        text_format("autumn_inline_dual_%s", job ? job : text_after(name, "autumn_gc_"));
    Value function = LLVMGetNamedFunction(ir.module, dual_name);
    free(dual_name);
    return function;
}

Value runtime_function(const char *name) {
    Value function = is_dual ? dual_version_of(name) : NULL;
    if (!function) function = LLVMGetNamedFunction(ir.module, name);
    if (!function) fail("the fast paths lack %s", name);
    return function;
}

Value build_runtime_call(const char *name, Value *arguments) {
    return build_call(runtime_function(name), arguments);
}

Value new_crossing(Value function) { return new_frame_words(function, CROSSING_WORDS); }
