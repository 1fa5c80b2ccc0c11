// autumn-barriers, which autumn-cc runs between the halves of a job. Its option -Xbarriers hands on
// the options that only our own build and tests need.
#include "barriers/stage.h"
#include "common/fail.h"
#include "common/text.h"
#include "ir/cpu.h"

#include <errno.h>
#include <llvm-c/Analysis.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <string.h>

static const char *const duty_names[DUTY_COUNT] = {
    [DUTY_WORDS] = "words", [DUTY_ATOMICS] = "atomics", [DUTY_PARTS] = "parts",
    [DUTY_TEARS] = "tears", [DUTY_COPIES] = "copies",   [DUTY_ARGUMENTS] = "arguments",
    [DUTY_BASES] = "bases"};

static void leave_out(const char *name) {
    for (Duty duty = 0; duty < DUTY_COUNT; duty++) {
        if (!text_equals(name, duty_names[duty])) continue;
        is_left_out[duty] = true;
        return;
    }
    fail("--without takes words, atomics, parts, tears, copies, arguments or bases, not '%s'",
         name);
}

static void refuse_input(LLVMDiagnosticInfoRef diagnostic, void *path) {
    if (LLVMGetDiagInfoSeverity(diagnostic) != LLVMDSError) return;
    fail("cannot use %s, which must be bitcode from clang %d: %s", (char *)path, LLVM_VERSION_MAJOR,
         LLVMGetDiagInfoDescription(diagnostic));
}

static LLVMModuleRef read_module(char *path) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiagnosticHandler(context, refuse_input, path);
    LLVMMemoryBufferRef bytes;
    char *problem;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &problem))
        fail("cannot read %s: %s", path, problem);
    LLVMModuleRef module;
    if (LLVMParseBitcodeInContext2(context, bytes, &module)) fail("cannot read %s", path);
    return module;
}

// LLVM's own writer aborts when the disk is full.
static void write_module(const char *path) {
    LLVMMemoryBufferRef bytes = LLVMWriteBitcodeToMemoryBuffer(ir.module);
    FILE *file = fopen(path, "wb");
    if (!file) fail("cannot write %s: %s", path, strerror(errno));
    size_t written = fwrite(LLVMGetBufferStart(bytes), LLVMGetBufferSize(bytes), 1, file);
    if (fclose(file) != 0 || written != 1) fail("cannot write %s: %s", path, strerror(errno));
}

int main(int count, char **arguments) {
    is_dual = count > 1 && text_equals(arguments[1], "--dual");
    int next = 1 + is_dual;
    keeps_runtime_calls = next < count && text_equals(arguments[next], "--inline=none");
    next += keeps_runtime_calls;
    is_for_thread_sanitizer = next < count && text_equals(arguments[next], "--thread-sanitizer");
    next += is_for_thread_sanitizer;
    for (const char *duty; next < count && (duty = text_after(arguments[next], "--without="));) {
        leave_out(duty);
        next++;
    }
    if (count - next != 2)
        fail("usage: autumn-barriers [--dual] [--inline=none] [--thread-sanitizer] "
             "[--without=WHAT] IN.bc OUT.bc");

    ir_open(read_module(arguments[next]));
    is_for_thread_sanitizer |= LLVMGetNamedFunction(ir.module, "__tsan_init") != NULL;
    check_target();
    instrument_module();
    char *problem;
    if (LLVMVerifyModule(ir.module, LLVMReturnStatusAction, &problem))
        fail("the code for %s is not valid with its barriers: %s", arguments[next], problem);
    write_module(arguments[next + 1]);
    return 0;
}
