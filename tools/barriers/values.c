#include "barriers/values.h"

#include "barriers/variables.h"
#include "common/text.h"
#include "ir/building.h"

// How many steps back a question about a value may go.
enum { PATIENCE = 3, WIDEST_MERGE = 8 };

static bool is_vector(Type type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }

static uint64_t lane_size(Value value) {
    Type type = LLVMTypeOf(value);
    return size_of(is_vector(type) ? LLVMGetElementType(type) : type);
}

static bool is_float_arithmetic(Value call) {
    if (!is_intrinsic_call(call)) return false;
    const char *name = name_of(called_function(call));
    return text_after(name, "llvm.fmuladd.") || text_after(name, "llvm.fma.") ||
           text_after(name, "llvm.sqrt.");
}

static bool may_hold(Value value, unsigned patience);

static bool any_operand_may_hold(Value value, int first, unsigned patience) {
    if (patience == 0 || LLVMGetNumOperands(value) > WIDEST_MERGE) return true;
    for (int i = first; i < LLVMGetNumOperands(value); i++)
        if (may_hold(LLVMGetOperand(value, i), patience - 1)) return true;
    return false;
}

static bool may_hold(Value value, unsigned patience) {
    if (LLVMIsAConstant(value)) return false;
    if (!LLVMIsAInstruction(value)) return true;
    switch (LLVMGetInstructionOpcode(value)) {
    case LLVMAlloca:
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMFAdd:
    case LLVMFSub:
    case LLVMFMul:
    case LLVMFDiv:
    case LLVMFRem:
    case LLVMSIToFP:
    case LLVMUIToFP:
    case LLVMFPExt:
    case LLVMFPTrunc: return false;
    case LLVMCall: return !is_float_arithmetic(value);
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMSDiv:
    case LLVMUDiv:
    case LLVMSRem:
    case LLVMURem: return lane_size(value) >= WORD;
    case LLVMZExt:
    case LLVMSExt:
        if (lane_size(value) == WORD && lane_size(LLVMGetOperand(value, 0)) <= WORD / 2)
            return false;
        return any_operand_may_hold(value, 0, patience);
    // An index that is a pointer's distance from a global leads into the heap, but not in bounds.
    case LLVMGetElementPtr: return !LLVMIsInBounds(value) || !is_variable(LLVMGetOperand(value, 0));
    case LLVMPHI: return any_operand_may_hold(value, 0, patience);
    case LLVMSelect: return any_operand_may_hold(value, 1, patience);
    default: return true;
    }
}

bool may_hold_pointer_bytes(Value value) { return may_hold(value, PATIENCE); }

bool is_multiple_of_word(Value length) {
    if (LLVMIsAConstantInt(length)) return LLVMConstIntGetZExtValue(length) % WORD == 0;
    if (!LLVMIsABinaryOperator(length)) return false;
    Value right = LLVMIsAConstantInt(LLVMGetOperand(length, 1));
    if (!right) return false;
    switch (LLVMGetInstructionOpcode(length)) {
    case LLVMShl: return LLVMConstIntGetZExtValue(right) >= (unsigned)__builtin_ctz(WORD);
    case LLVMMul:
    case LLVMAnd: return is_multiple_of_word(right);
    default: return false;
    }
}

static bool is_aggregate(Type type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind;
}

static unsigned member_count(Type type) {
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    return is_struct ? LLVMCountStructElementTypes(type) : LLVMGetArrayLength2(type);
}

static Type member_type(Type type, unsigned index) {
    bool is_struct = LLVMGetTypeKind(type) == LLVMStructTypeKind;
    return is_struct ? LLVMStructGetTypeAtIndex(type, index) : LLVMGetElementType(type);
}

bool is_whole_words(Type type) {
    if (size_of(type) == 0 || LLVMSizeOfTypeInBits(ir.layout, type) % (WORD * 8)) return false;
    if (!is_aggregate(type)) return true;
    uint64_t filled = 0;
    for (unsigned i = 0; i < member_count(type); i++) {
        if (!is_whole_words(member_type(type, i))) return false;
        filled += size_of(member_type(type, i));
    }
    return filled == size_of(type);
}

static Value build_integers(Value value) {
    Type type = LLVMTypeOf(value);
    Type lane = is_vector(type) ? LLVMGetElementType(type) : type;
    if (LLVMGetTypeKind(lane) != LLVMPointerTypeKind) return value;
    Type integer = LLVMIntTypeInContext(ir.context, size_of(lane) * 8);
    if (is_vector(type)) integer = LLVMVectorType(integer, LLVMGetVectorSize(type));
    return LLVMBuildPtrToInt(ir.builder, value, integer, "");
}

void build_words(Value value, Values *words) {
    Type type = LLVMTypeOf(value);
    if (is_aggregate(type)) {
        for (unsigned i = 0; i < member_count(type); i++)
            build_words(LLVMBuildExtractValue(ir.builder, value, i, ""), words);
        return;
    }
    if (!is_whole_words(type)) return;
    unsigned count = size_of(type) / WORD;
    Type shape = count == 1 ? ir.word : LLVMVectorType(ir.word, count);
    Value all = LLVMBuildBitCast(ir.builder, build_integers(value), shape, "");
    for (unsigned i = 0; i < count; i++)
        values_add(words, count == 1
                              ? all
                              : LLVMBuildExtractElement(ir.builder, all, word_constant(i), ""));
}
