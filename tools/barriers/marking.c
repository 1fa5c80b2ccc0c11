// Tells the runtime that this object file was built for the collector, or for both modes.
#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "collector/compiled.h"
#include "common/text.h"
#include "ir/building.h"
#include "ir/linking.h"

#include <string.h>

static const char marker_name[] = "autumn.module";

bool module_is_marked(void) { return LLVMGetNamedGlobal(ir.module, marker_name) != NULL; }

Value module_marker(void) {
    Value marker = LLVMGetNamedGlobal(ir.module, marker_name);
    return marker ? marker : new_internal_byte(marker_name);
}

// The linker may choose another definition over a weak one.
static bool defines_main(void) {
    Value main = LLVMGetNamedFunction(ir.module, "main");
    return main && is_defined_here(main) && LLVMGetLinkage(main) == LLVMExternalLinkage;
}

// Linkers keep a note although nothing refers to it, and the loader maps it.
static void add_mode_note(void) {
    ModeNote type = !is_dual ? NOTE_COLLECTED : defines_main() ? NOTE_DUAL_MAIN : NOTE_DUAL;
    const char *note = text_format(".pushsection .note.autumn, \"a\", %%note\n"
                                   ".balign 4\n"
                                   ".long %zu, 0, %d\n"
                                   ".asciz \"" MODE_NOTE_NAME "\"\n"
                                   ".popsection\n",
                                   sizeof MODE_NOTE_NAME, type);
    LLVMAppendModuleInlineAsm(ir.module, note, strlen(note));
}

void mark_module(bool has_thread_locals) {
    add_mode_note();
    start_outermost("llvm.global_ctors", "autumn.load", false);
    CALL(is_dual ? "autumn_gc_load_dual" : "autumn_gc_load",
         int_constant(COMPILED_VERSION |
                      (is_for_thread_sanitizer ? VERSION_FOR_THREAD_SANITIZER : 0)),
         module_marker());
    LLVMBuildRetVoid(ir.builder);
    if (!has_thread_locals) return;

    start_outermost("llvm.global_dtors", "autumn.unload", false);
    CALL("autumn_gc_remove_thread_locals", module_marker());
    LLVMBuildRetVoid(ir.builder);
}
