// The plug-in for code that the linker will optimise. Fast paths must wait until it has: they rely
// on which function has which frame.
//
// Clang lowers the last of ARC's intrinsics on its way to machine code. LLVM 19's linkers do not,
// and crash on them, so that is done here.
#include "inliner/plugin.h"
#include "ir/attributes.h"
#include "ir/building.h"

// Such a use stops the optimiser from dropping a result that the runtime is yet to retain.
static void replace_uses_of_results(void) {
    Value use = LLVMGetNamedFunction(ir.module, "llvm.objc.clang.arc.noop.use");
    Values calls = use ? calls_to(use) : (Values){0};
    for (unsigned i = 0; i < calls.count; i++) {
        build_before(calls.items[i]);
        build_empty_assembly("r", LLVMGetOperand(calls.items[i], 0));
    }
    values_free(&calls);
}

bool plugin_rewrite(LLVMModuleRef module) {
    ir_open(module);
    replace_uses_of_results();
    run_required_passes("function(objc-arc-contract)");
    return true;
}
