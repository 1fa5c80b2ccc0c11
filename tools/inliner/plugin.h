// What each plug-in defines for plugin.cpp.
#ifndef AUTUMN_INLINER_PLUGIN_H
#define AUTUMN_INLINER_PLUGIN_H

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>
#include <stdbool.h>

LLVM_C_EXTERN_C_BEGIN

// Says whether the module changed.
bool plugin_rewrite(LLVMModuleRef module);

LLVM_C_EXTERN_C_END

#endif
