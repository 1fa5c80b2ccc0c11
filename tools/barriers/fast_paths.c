#include "barriers/fast_paths.h"

#include "collector/compiled.h"
#include "common/fail.h"
#include "common/text.h"

#include <llvm-c/IRReader.h>
#include <llvm-c/Linker.h>
#include <string.h>

extern const char embedded_fast_paths[];

void link_fast_paths(void) {
    LLVMMemoryBufferRef text = LLVMCreateMemoryBufferWithMemoryRange(
        embedded_fast_paths, strlen(embedded_fast_paths), "inlined.ll", true);
    LLVMModuleRef paths;
    char *problem;
    if (LLVMParseIRInContext(ir.context, text, &paths, &problem))
        fail("cannot read the fast paths: %s", problem);
    LLVMSetTarget(paths, LLVMGetTarget(ir.module));
    LLVMSetModuleDataLayout(paths, ir.layout);
    if (LLVMLinkModules2(ir.module, paths)) fail("cannot link the fast paths");

    LLVMDeleteGlobal(LLVMGetNamedGlobal(ir.module, "autumn_inline_imports"));
    EACH_FUNCTION(function) {
        if (text_after(name_of(function), "autumn_inline_")) {
            LLVMSetLinkage(function, LLVMInternalLinkage);
            add_attribute(function, WHOLE_FUNCTION, "alwaysinline");
        } else if (text_after(name_of(function), "autumn_gc_")) {
            // Lazy binding would clobber registers that the slow paths promise to keep.
            add_attribute(function, WHOLE_FUNCTION, "nonlazybind");
        }
    }
}

Value runtime_function(const char *name) {
    Value function = LLVMGetNamedFunction(ir.module, name);
    if (!function) fail("the fast paths lack %s", name);
    return function;
}

Value build_runtime_call(const char *name, Value *arguments) {
    Value function = runtime_function(name);
    Value call = LLVMBuildCall2(ir.builder, LLVMGlobalGetValueType(function), function, arguments,
                                LLVMCountParams(function), "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    add_attribute(call, WHOLE_FUNCTION, "nounwind");
    return call;
}

Value new_crossing(Value function) { return new_frame_words(function, CROSSING_WORDS); }
