#include "ir/ir.h"

#include "common/fail.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <string.h>

Ir ir;

void ir_open(LLVMModuleRef module) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    ir = (Ir){.context = context,
              .module = module,
              .layout = LLVMGetModuleDataLayout(module),
              .builder = LLVMCreateBuilderInContext(context),
              .nothing = LLVMVoidTypeInContext(context),
              .byte = LLVMInt8TypeInContext(context),
              .word = LLVMInt64TypeInContext(context),
              .pointer = LLVMPointerTypeInContext(context, 0)};
}

void run_passes(const char *pipeline) {
    LLVMErrorRef error = LLVMRunPasses(ir.module, pipeline, NULL, LLVMCreatePassBuilderOptions());
    if (error) fail("cannot run %s: %s", pipeline, LLVMGetErrorMessage(error));
}

void values_add(Values *values, Value value) {
    if (values->count == values->capacity) {
        values->capacity = values->capacity * 2 + 8;
        values->items = allocated(reallocarray(values->items, values->capacity, sizeof(Value)));
    }
    values->items[values->count++] = value;
}

void values_free(Values *values) {
    free(values->items);
    *values = (Values){0};
}

Values instructions_of(Value function) {
    Values all = {0};
    EACH_BLOCK(block, function) {
        for (Value each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
            values_add(&all, each);
    }
    return all;
}

Values calls_of(Value function) {
    Values all = instructions_of(function);
    unsigned count = 0;
    for (unsigned i = 0; i < all.count; i++)
        if (is_call(all.items[i])) all.items[count++] = all.items[i];
    all.count = count;
    return all;
}

Values calls_to(Value function) {
    Values all = {0};
    EACH_USE(use, function) {
        if (caller_through(use)) values_add(&all, LLVMGetUser(use));
    }
    return all;
}

Values parameters_of(Value function) {
    Values all = {0};
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        values_add(&all, LLVMGetParam(function, i));
    return all;
}

Values arguments_of(Value call) {
    Values all = {0};
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        values_add(&all, LLVMGetOperand(call, i));
    return all;
}

const char *name_of(Value value) {
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

Value function_of(Value instruction) {
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

uint64_t size_of(Type type) {
    return LLVMTypeIsSized(type) ? LLVMStoreSizeOfType(ir.layout, type) : 0;
}

bool is_plain_pointer(Value value) { return LLVMTypeOf(value) == ir.pointer; }

bool has_local_linkage(Value global) {
    LLVMLinkage linkage = LLVMGetLinkage(global);
    return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool is_defined_here(Value global) {
    return !LLVMIsDeclaration(global) && LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

bool is_call(Value value) {
    return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value) || LLVMIsACallBrInst(value);
}

bool is_must_tail(Value value) {
    return LLVMIsACallInst(value) && LLVMGetTailCallKind(value) == LLVMTailCallKindMustTail;
}

bool module_has_flag(const char *name) {
    LLVMMetadataRef setting = LLVMGetModuleFlag(ir.module, name, strlen(name));
    return setting && !LLVMIsNull(LLVMGetOperand(LLVMMetadataAsValue(ir.context, setting), 0));
}

bool is_intrinsic_call(Value value) {
    Value callee = called_function(value);
    return callee && LLVMGetIntrinsicID(callee);
}

Value called_function(Value value) {
    return is_call(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
}

Value caller_through(LLVMUseRef use) {
    Value user = LLVMGetUser(use);
    bool is_callee = is_call(user) && use == LLVMGetOperandUse(user, LLVMGetNumOperands(user) - 1);
    return is_callee ? function_of(user) : NULL;
}

void set_callee(Value call, Value callee) {
    LLVMSetOperand(call, LLVMGetNumOperands(call) - 1, callee);
}
