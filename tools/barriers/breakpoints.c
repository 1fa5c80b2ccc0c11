// Where a debugger stops in a function. LLVM 19 chooses the first instruction that has a line,
// which comes after the entry check. LLVM 22 goes no further than the first branch, which is the
// check's. So there the check takes the first line, and the parameters must be known before it.
#include "barriers/stage.h"
#include "ir/attributes.h"
#include "ir/building.h"

#include <llvm-c/DebugInfo.h>
#include <llvm/Config/llvm-config.h>
#include <stddef.h>

#if LLVM_VERSION_MAJOR >= 22

// Whether it can be had in the first block: a parameter, a fixed variable, or a part of either.
static bool is_early(Value value) {
    if (LLVMIsAAllocaInst(value))
        return LLVMGetInstructionParent(value) == LLVMGetInsertBlock(ir.builder);
    if (!LLVMIsAZExtInst(value) && !LLVMIsAGetElementPtrInst(value))
        return LLVMIsAArgument(value) || LLVMIsAConstantInt(value);
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (!is_early(LLVMGetOperand(value, i))) return false;
    return true;
}

static Value build_copy(Value value) {
    if (!LLVMIsAInstruction(value) || LLVMIsAAllocaInst(value)) return value;
    Value copy = LLVMInstructionClone(value);
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        LLVMSetOperand(copy, i, build_copy(LLVMGetOperand(value, i)));
    LLVMInsertIntoBuilder(ir.builder, copy);
    return copy;
}

static bool is_in_frame(Value address) {
    while (LLVMIsAGetElementPtrInst(address)) address = LLVMGetOperand(address, 0);
    return LLVMIsAAllocaInst(address);
}

// The store also stays where it is, with any barrier. Nothing knows the variable's address yet.
static void repeat_if_it_saves_parameter(Value store) {
    if (!LLVMIsAStoreInst(store)) return;
    Value value = LLVMGetOperand(store, 0), address = LLVMGetOperand(store, 1);
    if (is_in_frame(address) && is_early(address) && is_early(value)) build_copy(store);
}

// Optimised code has only notes of which value is whose.
static void repeat_notes_of_parameters(Value instruction, Value jump) {
    LLVMDIBuilderRef builder = LLVMCreateDIBuilder(ir.module);
    LLVMMetadataRef as_it_is = LLVMDIBuilderCreateExpression(builder, NULL, 0);
    for (LLVMDbgRecordRef note = LLVMGetFirstDbgRecord(instruction); note;
         note = LLVMGetNextDbgRecord(note)) {
        if (LLVMDbgRecordGetKind(note) != LLVMDbgRecordValue ||
            LLVMDbgVariableRecordGetExpression(note) != as_it_is)
            continue;
        Value value = LLVMDbgVariableRecordGetValue(note, 0);
        if (LLVMIsAArgument(value))
            LLVMDIBuilderInsertDbgValueRecordBefore(builder, value,
                                                    LLVMDbgVariableRecordGetVariable(note),
                                                    as_it_is, LLVMDbgRecordGetDebugLoc(note), jump);
    }
    LLVMDisposeDIBuilder(builder);
}

void build_before_body(Value jump) {
    Value function = function_of(jump);
    build_before(jump);
    if (!LLVMGetSubprogram(function)) return;
    bool is_unoptimised = attribute_of(function, WHOLE_FUNCTION, "optnone");
    for (Value each = LLVMGetFirstInstruction(LLVMGetSuccessor(jump, 0)); each;
         each = LLVMGetNextInstruction(each)) {
        repeat_notes_of_parameters(each, jump);
        if (LLVMGetDebugLocLine(each))
            return LLVMSetCurrentDebugLocation2(ir.builder, LLVMInstructionGetDebugLoc(each));
        if (is_unoptimised) repeat_if_it_saves_parameter(each);
    }
}

#else
void build_before_body(Value jump) { build_before(jump); }
#endif
