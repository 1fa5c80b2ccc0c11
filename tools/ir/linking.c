#include "ir/linking.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/cpu.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>
#include <stdlib.h>
#include <string.h>

static const char OURS[] = "autumn-fast-path";

static void share_in_image(Value function) {
    LLVMSetLinkage(function, LLVMLinkOnceODRLinkage);
    LLVMSetVisibility(function, LLVMHiddenVisibility);
    LLVMSetComdat(function, LLVMGetOrInsertComdat(ir.module, name_of(function)));
}

// Code generation gives each atomic load an instruction and a register of its own. It folds
// volatile ones into their uses, and still keeps them in order, so all loads here become those.
static void make_loads_foldable(Value function) {
    Values code = instructions_of(function), loads = {0};
    bool has_atomic = false;
    for (unsigned i = 0; i < code.count; i++) {
        if (!LLVMIsALoadInst(code.items[i])) continue;
        values_add(&loads, code.items[i]);
        has_atomic |= LLVMGetOrdering(code.items[i]) != LLVMAtomicOrderingNotAtomic;
    }
    for (unsigned i = 0; has_atomic && i < loads.count; i++) {
        LLVMSetOrdering(loads.items[i], LLVMAtomicOrderingNotAtomic);
        LLVMSetVolatile(loads.items[i], true);
    }
    values_free(&code);
    values_free(&loads);
}

void mark_for_inlining(Value function) {
    // A caller would lose each of these that its callee lacks.
    static const char *const liberties[] = {"unsafe-fp-math",      "no-nans-fp-math",
                                            "no-infs-fp-math",     "no-signed-zeros-fp-math",
                                            "approx-func-fp-math", "less-precise-fpmad"};
    for (size_t i = 0; i < sizeof liberties / sizeof *liberties; i++)
        add_text_attribute(function, liberties[i], "true");
    LLVMSetLinkage(function, LLVMInternalLinkage);
    add_attribute(function, WHOLE_FUNCTION, "alwaysinline");
}

void link_for_inlining(const char *start, const char *end) {
    LLVMMemoryBufferRef bytes =
        LLVMCreateMemoryBufferWithMemoryRange(start, (size_t)(end - start), "inlined.bc", false);
    LLVMModuleRef paths;
    if (LLVMParseBitcodeInContext2(ir.context, bytes, &paths)) fail("cannot read the fast paths");
    LLVMDisposeMemoryBuffer(bytes);
    LLVMSetTarget(paths, LLVMGetTarget(ir.module));
    LLVMSetModuleDataLayout(paths, ir.layout);
    for (Value each = LLVMGetFirstFunction(paths); each; each = LLVMGetNextFunction(each))
        if (is_defined_here(each)) add_text_attribute(each, OURS, "");
    if (LLVMLinkModules2(ir.module, paths)) fail("cannot link the fast paths");

    EACH_FUNCTION(function) {
        if (!text_attribute_of(function, OURS)) continue;
        if (loads_keep_their_order) make_loads_foldable(function);
        if (attribute_of(function, WHOLE_FUNCTION, "noinline"))
            share_in_image(function);
        else
            mark_for_inlining(function);
    }
}

// The claims of results are left out: the runtime reads the code around them, and knows only its
// usual form.
void bind_at_load(Value function) {
    // clang-format off
    static const char *const frequent[] = {
        "objc_msgSend", "objc_msgSend_stret", "objc_msg_lookup_super", "objc_alloc",
        "objc_alloc_init", "objc_retain", "objc_release", "objc_storeStrong", "objc_retainBlock",
        "objc_autorelease", "objc_autoreleaseReturnValue", "objc_retainAutorelease",
        "objc_retainAutoreleaseReturnValue", "objc_autoreleasePoolPush", "objc_autoreleasePoolPop",
        "objc_initWeak", "objc_storeWeak", "objc_loadWeak", "objc_loadWeakRetained",
        "objc_copyWeak", "objc_destroyWeak", "objc_getProperty", "objc_setProperty_atomic",
        "objc_setProperty_nonatomic", "objc_setProperty_atomic_copy",
        "objc_setProperty_nonatomic_copy", "objc_getAssociatedObject", "objc_setAssociatedObject",
        "objc_sync_enter", "objc_sync_exit", "_Block_copy", "_Block_release",
        "_Block_object_assign", "_Block_object_dispose", NULL};
    // clang-format on
    if (text_is_one_of(name_of(function), frequent))
        add_attribute(function, WHOLE_FUNCTION, "nonlazybind");
}

static void lower(Value intrinsic, const char *operation) {
    char *name = text_format("objc_%s", operation);
    for (char *dot; (dot = strchr(name, '.'));) *dot = '_';
    Value function = declare_function(name, LLVMGlobalGetValueType(intrinsic));
    free(name);
    bind_at_load(function);
    Values calls = calls_to(intrinsic);
    for (unsigned i = 0; i < calls.count; i++) {
        Value call = calls.items[i];
        remove_attribute(call, WHOLE_FUNCTION, "memory");
        // Without this, a function that returns the argument could not end by jumping there.
        if (attribute_of(intrinsic, 1, "returned")) add_attribute(call, 1, "returned");
        set_callee(call, function);
    }
    values_free(&calls);
}

void lower_objc_intrinsics(void) {
    EACH_FUNCTION(function) {
        const char *operation = text_after(name_of(function), "llvm.objc.");
        if (operation && !text_after(operation, "clang.")) lower(function, operation);
    }
}

Value start_outermost(const char *list_name, const char *name, bool is_shared) {
    Value function = new_internal_function(name, LLVMFunctionType(ir.nothing, NULL, 0, false));
    if (is_shared) share_in_image(function);
    enum { PRIORITY = 1 }; // In a static program, the runtime has 0.
    Value fields[] = {int_constant(PRIORITY), function,
                      is_shared ? function : LLVMConstNull(ir.pointer)};
    Values entries = {0};
    values_add(&entries, LLVMConstStructInContext(ir.context, fields, 3, false));

    Value list = LLVMGetNamedGlobal(ir.module, list_name);
    if (list) {
        for (unsigned i = 0; i < LLVMGetArrayLength2(LLVMGlobalGetValueType(list)); i++)
            values_add(&entries, LLVMGetAggregateElement(LLVMGetInitializer(list), i));
        LLVMDeleteGlobal(list);
    }
    Value array = LLVMConstArray2(LLVMTypeOf(entries.items[0]), entries.items, entries.count);
    list = LLVMAddGlobal(ir.module, LLVMTypeOf(array), list_name);
    LLVMSetLinkage(list, LLVMAppendingLinkage);
    LLVMSetInitializer(list, array);
    values_free(&entries);
    return function;
}
