// Registers the inliner with clang, to run after ARC's optimiser and every other pass.
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/PassPlugin.h>

extern "C" bool inline_counted_module(LLVMModuleRef module);

struct AutumnInliner : llvm::PassInfoMixin<AutumnInliner> {
    static llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
        return inline_counted_module(llvm::wrap(&module)) ? llvm::PreservedAnalyses::none()
                                                          : llvm::PreservedAnalyses::all();
    }
};

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
    return {LLVM_PLUGIN_API_VERSION, "autumn-inliner", "1", [](llvm::PassBuilder &builder) {
                builder.registerOptimizerLastEPCallback(
                    [](llvm::ModulePassManager &passes, llvm::OptimizationLevel level, auto...) {
                        if (level != llvm::OptimizationLevel::O0) passes.addPass(AutumnInliner());
                    });
            }};
}
