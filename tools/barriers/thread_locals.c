// Makes a thread's copy of a variable a root when the thread first takes its address.
#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "common/text.h"
#include "ir/building.h"
#include "ir/table.h"

#include <stdlib.h>
#include <string.h>

static Table flags;

static Value flag_for(Value variable) {
    void **flag = table_slot(&flags, &variable, sizeof(Value));
    if (*flag) return *flag;
    *flag = new_internal_byte("autumn.is_root");
    LLVMSetThreadLocal(*flag, true);
    return *flag;
}

// Those of ours that compiled code uses hold no collected pointer.
static bool is_possible_root(Value global) {
    return LLVMIsThreadLocal(global) && is_plain_pointer(global) &&
           size_of(LLVMGlobalGetValueType(global)) >= WORD &&
           !text_after(name_of(global), "autumn_gc_") &&
           !text_equals(name_of(global), "autumn_smalltalk_line");
}

static char *home_name(Value variable) { return text_format("autumn.home.%s", name_of(variable)); }

bool name_thread_local_homes(void) {
    bool found = false;
    for (Value global = LLVMGetFirstGlobal(ir.module); global; global = LLVMGetNextGlobal(global)) {
        if (!is_possible_root(global) || !is_defined_here(global) || has_local_linkage(global))
            continue;
        Value home = LLVMAddAlias2(ir.module, ir.byte, 0, module_marker(), home_name(global));
        LLVMSetLinkage(home, LLVMWeakAnyLinkage);
        LLVMSetVisibility(home, LLVMGetVisibility(global));
        found = true;
    }
    return found;
}

// A root must last as long as the image that defines the variable, not the one that uses it. This
// is the marker of that module. If it is foreign there is none, and the root lasts as long as its
// thread.
static Value home_of(Value variable) {
    if (has_local_linkage(variable)) return module_marker();
    char *name = home_name(variable);
    Value home = LLVMGetNamedGlobalAlias(ir.module, name, strlen(name));
    if (!home) home = LLVMGetNamedGlobal(ir.module, name);
    if (!home) {
        home = LLVMAddGlobal(ir.module, ir.byte, name);
        LLVMSetLinkage(home, LLVMExternalWeakLinkage);
    }
    free(name);
    return home;
}

// The variable that an operand names, if it is thread-local and could hold a pointer.
static Value thread_local_in(Value operand) {
    while (LLVMIsAConstantExpr(operand) || LLVMIsAGlobalAlias(operand))
        operand = LLVMGetOperand(operand, 0);
    return LLVMIsAGlobalVariable(operand) && is_possible_root(operand) ? operand : NULL;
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
                 word_constant(size_of(LLVMGlobalGetValueType(variable))), home_of(variable));
            found = true;
        }
    }
    return found;
}
