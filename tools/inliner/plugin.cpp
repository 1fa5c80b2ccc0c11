// Registers a plug-in with clang or lld, to run after ARC's optimiser and every other pass.
#include "inliner/plugin.h"

#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif
#include <mutex>

struct AutumnInliner : llvm::PassInfoMixin<AutumnInliner> {
    static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
        // Thin LTO has several threads, and tools/ir has one current module.
        static std::mutex turn;
        const std::lock_guard<std::mutex> held(turn);
        return plugin_rewrite(llvm::wrap(&module)) ? llvm::PreservedAnalyses::none()
                                                   : llvm::PreservedAnalyses::all();
    }
};

static void add_passes(llvm::PassBuilder &builder) {
    auto add = [](llvm::ModulePassManager &passes, llvm::OptimizationLevel level, auto...) {
        if (level != llvm::OptimizationLevel::O0) passes.addPass(AutumnInliner());
    };
    builder.registerOptimizerLastEPCallback(add);
    builder.registerFullLinkTimeOptimizationLastEPCallback(add);
}

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    llvm::PassPluginLibraryInfo info = {};
    info.APIVersion = LLVM_PLUGIN_API_VERSION;
    info.PluginName = "autumn-inliner";
    info.PluginVersion = "1";
    info.RegisterPassBuilderCallbacks = add_passes;
    return info;
}
