// Makes a thread's copy of a variable a root when the thread first takes its address.
#include "barriers/building.h"
#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "barriers/table.h"
#include "common/text.h"

static Table flags;

static Value flag_for(Value variable) {
    void **flag = table_slot(&flags, &variable, sizeof(Value));
    if (*flag) return *flag;
    *flag = LLVMAddGlobal(ir.module, ir.byte, "autumn.is_root");
    LLVMSetLinkage(*flag, LLVMInternalLinkage);
    LLVMSetInitializer(*flag, LLVMConstNull(ir.byte));
    LLVMSetThreadLocal(*flag, true);
    return *flag;
}

// The variable that an operand names, if it is thread-local and could hold a pointer.
static Value thread_local_in(Value operand) {
    while (LLVMIsAConstantExpr(operand) || LLVMIsAGlobalAlias(operand))
        operand = LLVMGetOperand(operand, 0);
    if (!LLVMIsAGlobalVariable(operand) || !LLVMIsThreadLocal(operand)) return NULL;
    if (!is_plain_pointer(operand) || text_after(name_of(operand), "autumn_gc_")) return NULL;
    return size_of(LLVMGlobalGetValueType(operand)) >= WORD ? operand : NULL;
}

bool register_thread_locals(const Values *code) {
    bool found = false;
    for (unsigned i = 0; i < code->count; i++) {
        Value user = code->items[i];
        for (int k = 0; k < LLVMGetNumOperands(user); k++) {
            Value variable = thread_local_in(LLVMGetOperand(user, k));
            if (!variable) continue;
            bool is_phi = LLVMIsAPHINode(user);
            build_before(is_phi ? LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(user, k))
                                : user);
            CALL("autumn_inline_use_thread_local", flag_for(variable), variable,
                 word_constant(size_of(LLVMGlobalGetValueType(variable))), module_marker());
            found = true;
        }
    }
    return found;
}
