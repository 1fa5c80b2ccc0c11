// What a function does first: it polls, and crosses over if its caller is foreign.
#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "barriers/thunks.h"
#include "barriers/variables.h"
#include "collector/compiled.h"
#include "ir/attributes.h"
#include "ir/building.h"

#include <string.h>

enum { MARKED_ALIGNMENT = 2 * WORD };

void separate_prologue(Value function) {
    Block body = LLVMGetEntryBasicBlock(function);
    build_at_end(LLVMInsertBasicBlockInContext(ir.context, body, ""));
    for (Value each = LLVMGetFirstInstruction(body), next; each; each = next) {
        next = LLVMGetNextInstruction(each);
        if (LLVMIsAAllocaInst(each) && LLVMIsAConstantInt(LLVMGetOperand(each, 0)))
            build_moved(each);
    }
    LLVMBuildBr(ir.builder, body);
}

static Value end_of_prologue(Value function) {
    return LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(function));
}

void add_entry_poll(Value function) {
    build_before_body(end_of_prologue(function));
    build_runtime_call("autumn_inline_poll", NULL);
}

// This very definition, even where its name leads to another that has replaced it.
static Value own_address(Value function) {
    if (has_local_linkage(function)) return function;
    Value alias =
        LLVMAddAlias2(ir.module, LLVMGlobalGetValueType(function), 0, function, "autumn.self");
    LLVMSetLinkage(alias, LLVMPrivateLinkage);
    return alias;
}

static void cross_through_thunk(Value function) {
    Value thunk = callback_thunk(function), jump = end_of_prologue(function);
    Block body = LLVMGetSuccessor(jump, 0);
    Block attending = new_block(function), called_back = new_block(function);
    build_before_body(jump);
    Value needs_attention = build_runtime_call("autumn_inline_needs_attention", NULL);
    build_branch(needs_attention, attending, body, (Odds){1, 2000});
    LLVMInstructionEraseFromParent(jump);

    build_at_end(attending);
    Value is_foreign = build_runtime_call("autumn_gc_answer_at_entry", NULL);
    LLVMBuildCondBr(ir.builder, is_foreign, called_back, body);

    build_at_end(called_back);
    Values arguments = parameters_of(function);
    bool passes_frame = false;
    for (unsigned i = 0; i < arguments.count; i++) passes_frame |= size_by_value(function, i) > 0;
    values_add(&arguments, own_address(function));
    Value call = LLVMBuildCall2(ir.builder, LLVMGlobalGetValueType(thunk), thunk, arguments.items,
                                arguments.count, "");
    values_free(&arguments);
    pass_like(function, call);
    LLVMSetTailCall(call, !passes_frame);
    build_return(call);
}

static bool is_variadic(Value function) {
    return LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
}

static Value landing_pad_in(Block block) {
    Value pad = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(pad)) pad = LLVMGetNextInstruction(pad);
    return pad;
}

static bool may_throw_past(Value call) {
    return LLVMIsACallInst(call) && !is_must_tail(call) && !is_intrinsic_call(call) &&
           !LLVMIsAInlineAsm(LLVMGetCalledValue(call)) &&
           !attribute_of(call, WHOLE_FUNCTION, "nounwind");
}

static void make_invoke(Value call, Block thrown) {
    Block before = LLVMGetInstructionParent(call), rest = new_block(function_of(call));
    LLVMMoveBasicBlockAfter(rest, before);
    move_rest_of_block(call, rest);
    build_before(call);
    LLVMPositionBuilderAtEnd(ir.builder, before);
    Values arguments = arguments_of(call);
    Value invoke =
        LLVMBuildInvoke2(ir.builder, LLVMGetCalledFunctionType(call), LLVMGetCalledValue(call),
                         arguments.items, arguments.count, rest, thrown, "");
    values_free(&arguments);
    LLVMSetInstructionCallConv(invoke, LLVMGetInstructionCallConv(call));
    copy_attributes(call, invoke, 0);
    replace_instruction(call, invoke);
}

void expose_exits(Value function) {
    if (!is_variadic(function) || attribute_of(function, WHOLE_FUNCTION, "nounwind")) return;
    Values calls = calls_of(function);
    Block thrown = new_block(function);
    build_at_end(thrown);
    LLVMBuildResume(ir.builder, build_cleanup_pad());
    for (unsigned i = 0; i < calls.count; i++) {
        Value call = calls.items[i];
        if (LLVMIsAInvokeInst(call))
            LLVMSetCleanup(landing_pad_in(LLVMGetUnwindDest(call)), true);
        else if (may_throw_past(call))
            make_invoke(call, thrown);
    }
    values_free(&calls);
}

static void cross_in_own_frame(Value function) {
    Value crossing = new_crossing(function);
    build_before_body(end_of_prologue(function));
    Value has_arrived = CALL("autumn_inline_arrive", crossing);
    EACH_BLOCK(block, function) {
        Value exit = LLVMGetBasicBlockTerminator(block), result = NULL;
        if (!LLVMIsAReturnInst(exit) && !LLVMIsAResumeInst(exit)) continue;
        Value previous = LLVMGetPreviousInstruction(exit);
        if (previous && is_must_tail(previous))
            exit = previous;
        else if (LLVMIsAReturnInst(exit) && LLVMGetNumOperands(exit) > 0)
            result = LLVMGetOperand(exit, 0);
        build_before(exit);
        Value words[2];
        build_result_words(result, words);
        CALL("autumn_inline_depart", has_arrived, crossing, words[0], words[1]);
    }
}

void add_entry_check(Value function) {
    if (is_variadic(function))
        cross_in_own_frame(function);
    else
        cross_through_thunk(function);
}

// Checks of indirect calls keep their own data before a function.
static bool has_type_hash(Value function) {
    static const char *const kinds[] = {"func_sanitize", "kcfi_type"};
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(function, &count);
    bool found = false;
    for (unsigned i = 0; i < count; i++)
        for (unsigned k = 0; k < sizeof kinds / sizeof *kinds; k++)
            found |= LLVMValueMetadataEntriesGetKind(entries, i) ==
                     LLVMGetMDKindIDInContext(ir.context, kinds[k], strlen(kinds[k]));
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

// The mark would break an alignment of 16 or more. Without it a function is merely taken for
// foreign.
void add_function_mark(Value function) {
    if (LLVMHasPrefixData(function) || has_type_hash(function)) return;
    if (LLVMGetAlignment(function) >= MARKED_ALIGNMENT) return;
    LLVMSetAlignment(function, MARKED_ALIGNMENT);
    LLVMSetPrefixData(function, word_constant(FUNCTION_MARK));
}
