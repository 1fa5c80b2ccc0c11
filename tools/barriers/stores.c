// The barrier for each way of writing memory. A whole word is announced before it is stored. Any
// other write is looked at afterwards, when the words that it completed can be read.
#include "barriers/fast_paths.h"
#include "barriers/known.h"
#include "barriers/stage.h"
#include "barriers/values.h"
#include "barriers/variables.h"
#include "ir/attributes.h"
#include "ir/building.h"

#include <string.h>

enum { MOST_LANES = 4, LONGEST_INLINE_WRITE = 64 };

// A write whose length is a constant.
typedef struct {
    Value instruction, start;
    uint64_t size, alignment;
} Write;

static uint64_t last_word_offset(Write write) { return (write.size - 1) / WORD * WORD; }

// Whether the bytes from the last word offset on may lie in two words.
static bool tail_may_straddle(Write write) {
    return write.size - last_word_offset(write) > write.alignment;
}

static void guard_torn_words(Write write) {
    if (is_left_out[DUTY_TEARS]) return;
    bool starts_inside = write.alignment < WORD;
    bool may_end_inside = starts_inside || write.size % WORD;
    bool ends_in_first = write.size <= WORD && !tail_may_straddle(write);
    build_before(write.instruction);
    if (starts_inside) CALL("autumn_inline_before_part", write.start);
    if (may_end_inside && !(starts_inside && ends_in_first))
        CALL("autumn_inline_before_part", build_offset(write.start, write.size - 1));
}

static Value build_may_point(Value so_far, Write write, uint64_t offset) {
    Value may_point = CALL("autumn_inline_may_point", build_offset(write.start, offset));
    return so_far ? LLVMBuildOr(ir.builder, so_far, may_point, "") : may_point;
}

static void check_written_words(Write write) {
    build_after(write.instruction, 0);
    if (write.size > LONGEST_INLINE_WRITE) {
        CALL("autumn_gc_did_write", write.start, word_constant(write.size));
        return;
    }
    Value may_point = NULL;
    for (uint64_t offset = 0; offset < write.size; offset += WORD)
        may_point = build_may_point(may_point, write, offset);
    if (tail_may_straddle(write)) may_point = build_may_point(may_point, write, write.size - 1);
    bool is_likely_pointer = write.size >= WORD && write.alignment >= WORD;
    CALL(is_likely_pointer ? "autumn_inline_after_write" : "autumn_inline_after_part", may_point,
         write.start, word_constant(write.size));
}

// `start` is NULL if there is no telling where the value goes.
static void announce_words(Value instruction, Value start, Value value) {
    build_before(instruction);
    const char *barrier = start && !is_in_variable(start) ? "autumn_inline_before_store"
                                                          : "autumn_inline_before_variable_store";
    Values words = {0};
    build_words(value, &words);
    for (unsigned i = 0; i < words.count; i++) {
        Value slot = start ? build_offset(start, (uint64_t)i * WORD) : LLVMConstNull(ir.pointer);
        if (may_hold_pointer_bytes(words.items[i])) CALL(barrier, slot, words.items[i]);
    }
    values_free(&words);
}

static bool may_receive_pointer(Value address) {
    return is_plain_pointer(address) && !is_in_less_than_word(address);
}

static void guard_store(Value store, Value address, Value value) {
    if (!may_receive_pointer(address) || !may_hold_pointer_bytes(value)) return;
    Type type = LLVMTypeOf(value);
    Write write = {store, address, size_of(type), LLVMGetAlignment(store)};
    if (write.size == 0) return;
    bool is_atomic =
        !LLVMIsAStoreInst(store) || LLVMGetOrdering(store) != LLVMAtomicOrderingNotAtomic;
    bool is_aligned = write.alignment >= WORD || type == ir.pointer;
    bool goes_by_words =
        is_whole_words(type) && write.size <= (is_aligned ? MOST_LANES * WORD : WORD);
    bool is_shared = !is_private(address);

    if (goes_by_words && is_shared && !is_left_out[is_atomic ? DUTY_ATOMICS : DUTY_WORDS])
        announce_words(store, address, value);
    if (goes_by_words && is_aligned) return;
    guard_torn_words(write);
    if (is_shared && !is_left_out[DUTY_PARTS]) check_written_words(write);
}

static void guard_update(Value update) {
    Value operand = LLVMGetOperand(update, 1);
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(update);
    bool counts = operation == LLVMAtomicRMWBinOpAdd || operation == LLVMAtomicRMWBinOpSub;
    if (counts && size_of(LLVMTypeOf(operand)) < WORD) return;
    guard_store(update, LLVMGetOperand(update, 0), operand);
}

static uint64_t alignment_of_argument(Value call, unsigned position) {
    Attribute alignment = attribute_of(call, position + 1, "align");
    return alignment ? LLVMGetEnumAttributeValue(alignment) : 1;
}

static void guard_copy(Value copy) {
    Value destination = LLVMGetOperand(copy, 0), source = LLVMGetOperand(copy, 1);
    if (!may_receive_pointer(destination) || is_in_constant(source)) return;
    build_before(copy);
    Value length = LLVMBuildZExtOrBitCast(ir.builder, LLVMGetOperand(copy, 2), ir.word, "");
    bool is_fixed = LLVMIsAConstantInt(length);
    Write write = {copy, destination, is_fixed ? LLVMConstIntGetZExtValue(length) : 0,
                   alignment_of_argument(copy, 0)};
    if (is_fixed && write.size == 0) return;

    bool is_aligned = write.alignment >= WORD;
    if (is_fixed)
        guard_torn_words(write);
    else if (!(is_aligned && is_multiple_of_word(length)) && !is_left_out[DUTY_TEARS])
        CALL("autumn_inline_before_range", destination, length);

    if (is_private(destination) || is_left_out[DUTY_COPIES]) return;
    if (is_fixed && write.size <= LONGEST_INLINE_WRITE && is_aligned &&
        alignment_of_argument(copy, 1) >= WORD) {
        check_written_words(write);
        return;
    }
    build_after(copy, 0);
    if (is_plain_pointer(source))
        CALL("autumn_gc_did_copy", destination, source, length);
    else
        CALL("autumn_gc_did_write", destination, length);
}

// The call may store any of its operands anywhere.
static void announce_operands(Value call) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        Value operand = LLVMGetOperand(call, i);
        if (may_hold_pointer_bytes(operand)) announce_words(call, NULL, operand);
    }
}

// Or it may have written pointers anywhere in the blocks that they point to.
static void rescan_operands(Value call) {
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        Value operand = LLVMGetOperand(call, i);
        if (is_plain_pointer(operand) && !attribute_of(call, i + 1, "elementtype") &&
            !attribute_of(call, i + 1, "readonly"))
            CALL("autumn_gc_may_have_written", operand);
    }
}

static void guard_assembly(Value call, Value assembly) {
    size_t length;
    const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &length);
    bool clobbers_memory = strstr(constraints, "~{memory}");
    // Outputs in memory are the first operands.
    unsigned outputs = 0;
    for (const char *rest = constraints; (rest = strstr(rest, "=*")); rest++) outputs++;
    if (outputs == 0 && !clobbers_memory) return;

    announce_operands(call);
    LLVMGetInlineAsmAsmString(assembly, &length);
    for (unsigned way = 0; length > 0 && way < ways_on(call); way++) {
        build_after(call, way);
        for (unsigned i = 0; i < outputs; i++) {
            Value output = LLVMGetOperand(call, i);
            Type type = LLVMGetTypeAttributeValue(attribute_of(call, i + 1, "elementtype"));
            if (may_receive_pointer(output))
                CALL("autumn_gc_did_write", output, word_constant(size_of(type)));
        }
        if (clobbers_memory) rescan_operands(call);
    }
}

static void guard_intrinsic(Value call) {
    announce_operands(call);
    build_after(call, 0);
    rescan_operands(call);
}

static void guard_call(Value call) {
    Value assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    Treatment treatment = treatment_of(called_function(call));
    if (treatment == TREAT_COPIES) guard_copy(call);
    if (treatment == TREAT_COPIES || is_left_out[DUTY_WORDS]) return;
    if (assembly)
        guard_assembly(call, assembly);
    else if (is_intrinsic_call(call) && treatment != TREAT_STAY && may_write_memory(call) &&
             treatment != TREAT_TWICE)
        guard_intrinsic(call);
}

// The caller's copy into such a parameter had no barrier.
static void guard_shared_parameters(Value function) {
    build_at_start(LLVMGetNextBasicBlock(LLVMGetEntryBasicBlock(function)));
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        uint64_t size = size_by_value(function, i);
        if (size && !is_private(parameter) && !is_left_out[DUTY_COPIES])
            CALL("autumn_gc_did_write", parameter, word_constant(size));
    }
}

void add_store_barriers(Value function, const Values *code) {
    // A barrier after `asm goto` remakes phis, which would leave the list with stale entries.
    Values writers = {0};
    for (unsigned i = 0; i < code->count; i++)
        if (!LLVMIsAPHINode(code->items[i])) values_add(&writers, code->items[i]);
    for (unsigned i = 0; i < writers.count; i++) {
        Value each = writers.items[i];
        if (LLVMIsAStoreInst(each))
            guard_store(each, LLVMGetOperand(each, 1), LLVMGetOperand(each, 0));
        else if (LLVMIsAAtomicCmpXchgInst(each))
            guard_store(each, LLVMGetOperand(each, 0), LLVMGetOperand(each, 2));
        else if (LLVMIsAAtomicRMWInst(each))
            guard_update(each);
        else if (is_call(each))
            guard_call(each);
    }
    values_free(&writers);
    guard_shared_parameters(function);
}
