#include "ir/building.h"

#include "ir/attributes.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

static void take_location(Value instruction) {
    LLVMSetCurrentDebugLocation2(ir.builder,
                                 instruction ? LLVMInstructionGetDebugLoc(instruction) : NULL);
}

void build_before(Value instruction) {
    LLVMPositionBuilderBefore(ir.builder, instruction);
    take_location(instruction);
}

void replace_instruction(Value instruction, Value replacement) {
    LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

// The interface cannot change where a phi's value comes from, so the phi is made again.
static void redirect_phi(Value phi, Block from, Block to) {
    build_before(phi);
    Value copy = LLVMBuildPhi(ir.builder, LLVMTypeOf(phi), "");
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        Value value = LLVMGetIncomingValue(phi, i);
        Block source = LLVMGetIncomingBlock(phi, i);
        if (source == from) {
            source = to;
            from = NULL;
        }
        LLVMAddIncoming(copy, &value, &source, 1);
    }
    replace_instruction(phi, copy);
}

// For one edge into `target`.
static void redirect_phis(Block target, Block from, Block to) {
    for (Value phi = LLVMGetFirstInstruction(target), next; LLVMIsAPHINode(phi); phi = next) {
        next = LLVMGetNextInstruction(phi);
        redirect_phi(phi, from, to);
    }
}

void move_rest_of_block(Value first, Block to) {
    Block from = LLVMGetInstructionParent(first);
    build_at_end(to);
    for (Value each = first, next; each; each = next) {
        next = LLVMGetNextInstruction(each);
        build_moved(each);
    }
    Value terminator = LLVMGetBasicBlockTerminator(to);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        redirect_phis(LLVMGetSuccessor(terminator, i), from, to);
}

static Value split_edge(Value terminator, unsigned way) {
    Block target = LLVMGetSuccessor(terminator, way), middle = new_block(function_of(terminator));
    redirect_phis(target, LLVMGetInstructionParent(terminator), middle);
    LLVMSetSuccessor(terminator, way, middle);
    build_at_end(middle);
    return LLVMBuildBr(ir.builder, target);
}

unsigned ways_on(Value instruction) {
    return LLVMIsACallBrInst(instruction) ? LLVMGetNumSuccessors(instruction) : 1;
}

void build_after(Value instruction, unsigned way) {
    Value next = LLVMGetNextInstruction(instruction);
    LLVMPositionBuilderBefore(ir.builder, next ? next : split_edge(instruction, way));
    take_location(instruction);
}

void build_at_start(Block block) {
    LLVMPositionBuilderBefore(ir.builder, LLVMGetFirstInstruction(block));
    take_location(NULL);
}

void build_at_end(Block block) {
    LLVMPositionBuilderAtEnd(ir.builder, block);
    take_location(NULL);
}

Block new_block(Value function) { return LLVMAppendBasicBlockInContext(ir.context, function, ""); }

Value declare_function(const char *name, Type type) {
    Value function = LLVMGetNamedFunction(ir.module, name);
    return function ? function : LLVMAddFunction(ir.module, name, type);
}

Value new_internal_function(const char *name, Type type) {
    enum { EXACT_AT_EVERY_INSTRUCTION = 2 };
    Value function = LLVMAddFunction(ir.module, name, type);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    attach_attribute(function, WHOLE_FUNCTION,
                     new_attribute("uwtable", EXACT_AT_EVERY_INSTRUCTION));
    // On x86-64 the module's flag is enough for a landing pad.
    if (module_has_flag("branch-target-enforcement"))
        add_text_attribute(function, "branch-target-enforcement", "");
    build_at_end(new_block(function));
    return function;
}

Value new_internal_byte(const char *name) {
    Value variable = LLVMAddGlobal(ir.module, ir.byte, name);
    LLVMSetLinkage(variable, LLVMInternalLinkage);
    LLVMSetInitializer(variable, LLVMConstNull(ir.byte));
    return variable;
}

Value new_frame_words(Value function, unsigned count) {
    Block entry = LLVMGetEntryBasicBlock(function);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir.context);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMSetCurrentDebugLocation2(builder, NULL);
    Value words = LLVMBuildAlloca(builder, LLVMArrayType2(ir.word, count), "");
    LLVMSetAlignment(words, WORD);
    LLVMDisposeBuilder(builder);
    return words;
}

Type function_type_for(Type result, const Values *arguments, bool is_variadic) {
    Type types[arguments->count + 1];
    for (unsigned i = 0; i < arguments->count; i++) types[i] = LLVMTypeOf(arguments->items[i]);
    return LLVMFunctionType(result, types, arguments->count, is_variadic);
}

Value word_constant(uint64_t value) { return LLVMConstInt(ir.word, value, false); }

Value int_constant(unsigned value) {
    return LLVMConstInt(LLVMInt32TypeInContext(ir.context), value, false);
}

Value build_offset(Value address, uint64_t offset) {
    Value index = word_constant(offset);
    return offset ? LLVMBuildGEP2(ir.builder, ir.byte, address, &index, 1, "") : address;
}

Value build_like(Value call, Type type, Value callee, Values *arguments, unsigned first) {
    Value copy;
    if (LLVMIsAInvokeInst(call)) {
        copy = LLVMBuildInvoke2(ir.builder, type, callee, arguments->items, arguments->count,
                                LLVMGetNormalDest(call), LLVMGetUnwindDest(call), "");
    } else {
        copy = LLVMBuildCall2(ir.builder, type, callee, arguments->items, arguments->count, "");
        LLVMSetTailCallKind(copy,
                            is_must_tail(call) ? LLVMTailCallKindTail : LLVMGetTailCallKind(call));
    }
    copy_attributes(call, copy, first);
    // These speak of the old callee.
    remove_attribute(copy, WHOLE_FUNCTION, "memory");
    remove_attribute(copy, WHOLE_FUNCTION, "allocsize");
    remove_attribute(copy, WHOLE_FUNCTION, "builtin");
    remove_attribute(copy, WHOLE_FUNCTION, "speculatable");
    values_free(arguments);
    return copy;
}

Value build_call(Value function, Value *arguments) {
    Value call = LLVMBuildCall2(ir.builder, LLVMGlobalGetValueType(function), function, arguments,
                                LLVMCountParams(function), "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    add_attribute(call, WHOLE_FUNCTION, "nounwind");
    return call;
}

void build_branch(Value condition, Block if_true, Block if_false, Odds odds) {
    static const char kind[] = "prof", title[] = "branch_weights";
    LLVMMetadataRef fields[] = {LLVMMDStringInContext2(ir.context, title, strlen(title)),
                                LLVMValueAsMetadata(int_constant(odds.if_true)),
                                LLVMValueAsMetadata(int_constant(odds.if_false))};
    LLVMSetMetadata(LLVMBuildCondBr(ir.builder, condition, if_true, if_false),
                    LLVMGetMDKindIDInContext(ir.context, kind, strlen(kind)),
                    LLVMMetadataAsValue(ir.context, LLVMMDNodeInContext2(ir.context, fields, 3)));
}

void build_moved(Value instruction) {
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilderWithName(ir.builder, instruction, name_of(instruction));
}

void build_return(Value result) {
    if (LLVMTypeOf(result) == ir.nothing)
        LLVMBuildRetVoid(ir.builder);
    else
        LLVMBuildRet(ir.builder, result);
}

Value build_cleanup_pad(void) {
    Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir.builder));
    Type selector = LLVMInt32TypeInContext(ir.context);
    if (!LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(function, declare_function("__gcc_personality_v0",
                                                        LLVMFunctionType(selector, NULL, 0, true)));
    Type type = LLVMStructTypeInContext(ir.context, (Type[]){ir.pointer, selector}, 2, false);
    Value pad = LLVMBuildLandingPad(ir.builder, type, NULL, 0, "");
    LLVMSetCleanup(pad, true);
    return pad;
}

void build_empty_assembly(const char *constraints, Value operand_or_null) {
    Values operands = {&operand_or_null, operand_or_null != NULL, 1};
    Type type = function_type_for(ir.nothing, &operands, false);
    Value code = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true, false,
                                  LLVMInlineAsmDialectATT, false);
    Value call = LLVMBuildCall2(ir.builder, type, code, operands.items, operands.count, "");
    add_attribute(call, WHOLE_FUNCTION, "nounwind");
}
