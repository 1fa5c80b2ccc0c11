#include "barriers/ir.h"

#include "common/fail.h"

#include <llvm-c/DebugInfo.h>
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

bool is_intrinsic_call(Value value) {
    Value callee = called_function(value);
    return callee && LLVMGetIntrinsicID(callee);
}

Value called_function(Value value) {
    return is_call(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
}

void set_callee(Value call, Value callee) {
    LLVMSetOperand(call, LLVMGetNumOperands(call) - 1, callee);
}

static unsigned kind_named(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

Attribute attribute_of(Value holder, unsigned index, const char *name) {
    unsigned kind = kind_named(name);
    if (LLVMIsAFunction(holder)) return LLVMGetEnumAttributeAtIndex(holder, index, kind);
    Attribute own = LLVMGetCallSiteEnumAttribute(holder, index, kind);
    Value callee = called_function(holder);
    if (own || !callee) return own;
    bool fits = LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(holder);
    return fits || index == WHOLE_FUNCTION ? LLVMGetEnumAttributeAtIndex(callee, index, kind)
                                           : NULL;
}

Attribute new_attribute(const char *name, uint64_t value) {
    return LLVMCreateEnumAttribute(ir.context, kind_named(name), value);
}

void attach_attribute(Value holder, unsigned index, Attribute attribute) {
    (LLVMIsAFunction(holder) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(holder, index,
                                                                                   attribute);
}

void add_attribute(Value holder, unsigned index, const char *name) {
    attach_attribute(holder, index, new_attribute(name, 0));
}

void remove_attribute(Value holder, unsigned index, const char *name) {
    if (LLVMIsAFunction(holder))
        LLVMRemoveEnumAttributeAtIndex(holder, index, kind_named(name));
    else
        LLVMRemoveCallSiteEnumAttribute(holder, index, kind_named(name));
}

static void copy_attributes_at(Value call, unsigned index, Value copy, unsigned new_index) {
    unsigned count = LLVMGetCallSiteAttributeCount(call, index);
    Attribute attributes[count + 1];
    LLVMGetCallSiteAttributes(call, index, attributes);
    for (unsigned i = 0; i < count; i++) attach_attribute(copy, new_index, attributes[i]);
}

void copy_attributes(Value call, Value copy, unsigned first) {
    copy_attributes_at(call, WHOLE_FUNCTION, copy, WHOLE_FUNCTION);
    copy_attributes_at(call, LLVMAttributeReturnIndex, copy, LLVMAttributeReturnIndex);
    for (unsigned i = 1; i <= LLVMGetNumArgOperands(call); i++)
        copy_attributes_at(call, i, copy, i + first);
}

bool may_write_memory(Value call) {
    // Two bits for each kind of memory, of which the higher means writing. The second kind is
    // memory that the program cannot name.
    const uint64_t writes_visible_memory = 0xA2;
    Attribute effects = attribute_of(call, WHOLE_FUNCTION, "memory");
    return !effects || (LLVMGetEnumAttributeValue(effects) & writes_visible_memory);
}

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
    build_at_end(new_block(function));
    return function;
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

Value build_offset(Value address, uint64_t offset) {
    Value index = word_constant(offset);
    return offset ? LLVMBuildGEP2(ir.builder, ir.byte, address, &index, 1, "") : address;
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
