// Sends each call that may leave collected code through a thunk.
#include "barriers/fast_paths.h"
#include "barriers/known.h"
#include "barriers/stage.h"
#include "barriers/thunks.h"
#include "collector/compiled.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/cpu.h"

#include <string.h>

// The linker may take an inline function from an object file that was built without the stage.
static bool is_surely_collected(Value function) {
    if (!function || !is_instrumented(function)) return false;
    if (has_local_linkage(function)) return true;
    return LLVMGetLinkage(function) == LLVMExternalLinkage &&
           (LLVMGetVisibility(function) != LLVMDefaultVisibility ||
            !module_has_flag("SemanticInterposition"));
}

static Value build_with_target(Value call, Value thunk, Value callee) {
    Values arguments = arguments_of(call);
    values_add(&arguments, LLVMGetCalledValue(call));
    Value copy = build_like(call, LLVMGlobalGetValueType(thunk), callee, &arguments, 0);
    pass_like(call, copy);
    return copy;
}

// Programs do define their own operators new and delete, often on the collector.
static bool may_be_replaced(Value function) { return text_after(name_of(function), "_Z"); }

// A collected callee never looks at the extra argument. One that is listed is all but surely
// libc's, and would otherwise come back in as a callback.
static void choose_at_run_time(Value call, bool only_borrows) {
    Value thunk = foreign_thunk(call, only_borrows), target = LLVMGetCalledValue(call),
          is_direct = NULL;
    build_before(call);
    if (!only_borrows || may_be_replaced(target))
        is_direct = CALL("autumn_inline_needs_no_thunk", target);
    else if (is_dual)
        is_direct = build_runtime_call("autumn_inline_runs_counted", NULL);
    Value callee = is_direct ? LLVMBuildSelect(ir.builder, is_direct, target, thunk, "") : thunk;
    replace_instruction(call, build_with_target(call, thunk, callee));
}

// Such a call cannot gain an argument, so it stays as it is on a branch of its own.
static void branch_around_tail_call(Value call, bool only_borrows) {
    Value thunk = foreign_thunk(call, only_borrows), function = function_of(call);
    Block direct = new_block(function), foreign = new_block(function);
    build_before(call);
    Value is_direct = CALL("autumn_inline_needs_no_thunk", LLVMGetCalledValue(call));
    LLVMBuildCondBr(ir.builder, is_direct, direct, foreign);
    LLVMPositionBuilderAtEnd(ir.builder, foreign);
    build_return(build_with_target(call, thunk, thunk));
    move_rest_of_block(call, direct);
}

static void relay(Value call, Value callee) {
    Values arguments = {0};
    values_add(&arguments, callee);
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        values_add(&arguments, LLVMGetOperand(call, i));
    Type type = function_type_for(LLVMTypeOf(call), &arguments, false);
    Value substitute = declare_function(substitute_for(callee), type);
    add_attribute(substitute, WHOLE_FUNCTION, "nonlazybind");
    build_before(call);
    replace_instruction(call, build_like(call, type, substitute, &arguments, 1));
}

// The second return may come from foreign code. A jump buffer hides some registers, so the frame
// must hold all that this function and its callers had in them.
static void bracket_returning_twice(Value call) {
    Value function = function_of(call), crossing = new_crossing(function);
    add_text_attribute(function, "frame-pointer", "all");
    build_before(call);
    CALL("autumn_gc_note_place", crossing);
    build_after(call, 0);
    CALL("autumn_gc_resume", crossing);
    build_empty_assembly(callee_saved_clobbers, NULL);
}

// The assembly stays in its frame, which it may rely on. It already has barriers for its operands.
static void leave_for_system_call(Value call) {
    size_t length;
    if (!strstr(LLVMGetInlineAsmAsmString(LLVMGetCalledValue(call), &length),
                system_call_instruction))
        return;
    Value crossing = new_crossing(function_of(call));
    build_before(call);
    CALL("autumn_gc_leave", crossing, LLVMConstNull(ir.pointer), word_constant(ONLY_BORROWED),
         word_constant(0));
    for (unsigned way = 0; way < ways_on(call); way++) {
        build_after(call, way);
        CALL("autumn_gc_return", crossing);
    }
}

// A slow path keeps registers that unwinding does not restore, so one that may throw cannot stand
// where this function would catch. The runtime's own function serves there.
static void inline_if_possible(Value call, Value callee) {
    Value substitute = runtime_function(substitute_for(callee));
    if (LLVMGlobalGetValueType(substitute) != LLVMGetCalledFunctionType(call)) return;
    if (LLVMIsAInvokeInst(call) && !attribute_of(substitute, WHOLE_FUNCTION, "nounwind")) return;
    set_callee(call, substitute);
}

// A thunk needs its target's address, and on AArch64 ld.bfd cannot give that of an ifunc. So this
// makes a function that jumps there, with whatever arguments it was given.
static void call_through_jump(Value call) {
    Type any = LLVMFunctionType(ir.nothing, NULL, 0, true);
    Value function = new_internal_function("autumn.ifunc", any);
    add_text_attribute(function, "thunk", "");
    Value jump = LLVMBuildCall2(ir.builder, any, LLVMGetCalledValue(call), NULL, 0, "");
    LLVMSetTailCallKind(jump, LLVMTailCallKindMustTail);
    LLVMBuildRetVoid(ir.builder);
    set_callee(call, function);
}

static void route(Value call) {
    if (CPU_IS_AARCH64 && LLVMIsAGlobalIFunc(LLVMGetCalledValue(call))) call_through_jump(call);
    Value target = LLVMGetCalledValue(call), callee = called_function(call);
    if (LLVMIsAInlineAsm(target)) leave_for_system_call(call);
    if (LLVMIsAInlineAsm(target) || !is_plain_pointer(target)) return;
    Treatment treatment = treatment_of(callee);
    if (treatment == TREAT_TWICE || attribute_of(call, WHOLE_FUNCTION, "returns_twice")) {
        if (!is_must_tail(call)) bracket_returning_twice(call);
        return;
    }
    if (is_intrinsic_call(call) || is_surely_collected(callee)) return;
    if (treatment == TREAT_INLINED || (treatment == TREAT_COUNTS && !is_dual))
        inline_if_possible(call, callee);
    if (treatment == TREAT_RELAYED) relay(call, callee);
    if (treatment != TREAT_FOREIGN && treatment != TREAT_BORROWS) return;

    if (!is_must_tail(call))
        choose_at_run_time(call, treatment == TREAT_BORROWS);
    else if (!LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(call)))
        branch_around_tail_call(call, treatment == TREAT_BORROWS);
}

void route_calls(const Values *calls) {
    for (unsigned i = 0; i < calls->count; i++) route(calls->items[i]);
}
