// The optimiser may work out an address in steps, and keep only a step that lies outside the block.
// An empty assembly statement that takes the base keeps that in a register or in the frame.
#include "barriers/stage.h"
#include "ir/building.h"
#include "ir/table.h"

// A search that runs out of steps settles for a nearer base.
enum { MOST_MERGES = 48 };

typedef struct {
    Value open[MOST_MERGES]; // The phis and selects whose ways are being followed.
    unsigned depth, merges;
    bool is_derived;
} Search;

static bool stays_near(Value step) {
    for (int i = 1; i < LLVMGetNumOperands(step); i++)
        if (!LLVMIsAConstant(LLVMGetOperand(step, i))) return false;
    return LLVMIsInBounds(step);
}

// NULL if the way only leads round a loop.
static Value base_of(Value address, Search *search) {
    for (; LLVMIsAGetElementPtrInst(address); address = LLVMGetOperand(address, 0)) {
        search->is_derived |= search->depth > 0 || !stays_near(address);
        // Only code that cannot be reached may use its own result.
        if (LLVMGetOperand(address, 0) == address) return address;
    }
    if (!LLVMIsAPHINode(address) && !LLVMIsASelectInst(address)) return address;
    for (unsigned i = 0; i < search->depth; i++)
        if (search->open[i] == address) return NULL;
    if (search->merges == MOST_MERGES) {
        search->is_derived = true;
        return address;
    }

    search->merges++;
    search->open[search->depth++] = address;
    Value common = NULL;
    for (int i = LLVMIsASelectInst(address) ? 1 : 0; i < LLVMGetNumOperands(address); i++) {
        Value base = base_of(LLVMGetOperand(address, i), search);
        if (base) common = !common || base == common ? base : address;
    }
    search->depth--;
    return common;
}

// The base to keep for this address, unless none is needed or the block already keeps it later on.
static Value base_to_keep(Value address, Table *kept) {
    if (!is_plain_pointer(address)) return NULL;
    Search search = {0};
    Value base = base_of(address, &search);
    if (!base || !search.is_derived || LLVMIsAAllocaInst(base) || LLVMIsAConstant(base))
        return NULL;
    return table_add(kept, base) ? base : NULL;
}

static void keep_after(Value access, unsigned operand, Table *kept) {
    Value base = base_to_keep(LLVMGetOperand(access, operand), kept);
    if (!base) return;
    build_after(access, 0);
    build_empty_assembly("r", base);
}

static void keep_before(Value user, unsigned operand, Table *kept) {
    Value base = base_to_keep(LLVMGetOperand(user, operand), kept);
    if (!base) return;
    build_before(user);
    build_empty_assembly("r", base);
}

static void keep_for(Value instruction, Table *kept) {
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMLoad: keep_after(instruction, 0, kept); return;
    case LLVMStore: keep_after(instruction, 1, kept); break;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: keep_after(instruction, 0, kept); break;
    case LLVMCall:
        if (!LLVMIsAMemIntrinsic(instruction)) break;
        keep_after(instruction, 0, kept);
        keep_after(instruction, 1, kept);
        return;
    case LLVMInvoke:
    case LLVMCallBr:
    case LLVMInsertValue:
    case LLVMInsertElement:
    case LLVMPtrToInt:
    case LLVMRet: break;
    default: return;
    }
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) keep_before(instruction, i, kept);
}

void keep_bases(Value function) {
    EACH_BLOCK(block, function) {
        Table kept = {0};
        for (Value each = LLVMGetLastInstruction(block), previous; each; each = previous) {
            previous = LLVMGetPreviousInstruction(each);
            keep_for(each, &kept);
        }
        table_clear(&kept);
    }
}
