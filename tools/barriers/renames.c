// Points the module at the runtime's own versions of functions and of the Objective-C loader.
#include "barriers/known.h"
#include "barriers/stage.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/linking.h"

#include <llvm-c/Comdat.h>
#include <string.h>

static void set_name(Value global, const char *name) {
    LLVMSetValueName2(global, name, strlen(name));
}

static void redirect(Value function, const char *name) {
    Values foreign_calls = {0};
    EACH_USE(use, function) {
        Value call = LLVMGetUser(use);
        if (called_function(call) != function) continue;
        remove_attribute(call, WHOLE_FUNCTION, "memory");
        if (!is_instrumented(function_of(call))) values_add(&foreign_calls, call);
    }
    Value substitute = declare_function(name, LLVMGlobalGetValueType(function));
    add_attribute(substitute, WHOLE_FUNCTION, "nonlazybind");
    LLVMReplaceAllUsesWith(function, substitute);
    for (unsigned i = 0; i < foreign_calls.count; i++) set_callee(foreign_calls.items[i], function);
    values_free(&foreign_calls);
}

// The linker keeps one copy of these for each image. Under their usual names, a copy from an object
// file built for counts could stand in for ours or ours for it, and the mixture would go unseen.
static void rename_loader_part(Value part) {
    if (!part) return;
    const char *name = text_format("%s.collected", name_of(part));
    set_name(part, name);
    if (LLVMGetComdat(part)) LLVMSetComdat(part, LLVMGetOrInsertComdat(ir.module, name));
}

void rename_known_functions(void) {
    lower_objc_intrinsics(); // So that the list of known functions applies to them.
    EACH_FUNCTION(function) {
        Treatment treatment = treatment_of(function);
        if (treatment == TREAT_WRAPPED || treatment == TREAT_WRAPPED_FOREIGN)
            redirect(function, substitute_for(function));
    }

    Value loader = LLVMGetNamedFunction(ir.module, ".objcv2_load_function");
    Value load = LLVMGetNamedFunction(ir.module, "__objc_load");
    if (!loader || !load) return;
    redirect(load, "autumn_gc_load_objc");
    rename_loader_part(loader);
    rename_loader_part(LLVMGetNamedGlobal(ir.module, ".objc_init"));
    rename_loader_part(LLVMGetNamedGlobal(ir.module, ".objc_ctor"));
}
