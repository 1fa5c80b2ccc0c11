#include "inliner/inliner.h"

#include "common/text.h"
#include "inliner/heat.h"
#include "inliner/plugin.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/cpu.h"
#include "ir/linking.h"
#include "objects/layout.h"

#include <stdlib.h>

extern const char embedded_fast_paths[], embedded_fast_paths_end[];

// The budget is a share of the module's code. Sends that repeat may take a larger one.
enum { BUDGET_PERCENT = 12, REPEATING_PERCENT = 40 };

static bool is_of_runtime(Value function) {
    const char *name = name_of(function);
    return LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
           (text_after(name, "objc_") || text_after(name, "llvm.objc.") ||
            text_after(name, "_Block_"));
}

static bool calls_runtime(void) {
    EACH_FUNCTION(function) {
        if (is_of_runtime(function)) return true;
    }
    return false;
}

static void record_layout_version(void) {
    char *name = text_format("autumn.layout.%d", LAYOUT_VERSION);
    Value arguments[] = {int_constant(LAYOUT_VERSION),
                         start_outermost("llvm.global_ctors", name, true)};
    free(name);
    Type type = function_type_for(ir.nothing, &(Values){arguments, 2, 2}, false);
    Value check = declare_function("autumn_check_layout", type);
    LLVMBuildCall2(ir.builder, type, check, arguments, 2, "");
    LLVMBuildRetVoid(ir.builder);
}

static int hottest_first(const void *first, const void *second) {
    const Site *one = first, *other = second;
    double lead = one->warmth.heat / one->bytes - other->warmth.heat / other->bytes;
    return lead < 0 || lead > 0 ? (lead < 0) - (lead > 0)
                                : (one->order > other->order) - (one->order < other->order);
}

// A class has few sends to super, and most run for each of its instances.
static bool is_free(const Site *site) {
    return site->warmth.heat == ALWAYS || site->kind == SITE_SUPER;
}

static bool is_affordable(const Site *site, size_t spent, size_t module_bytes) {
    if (site->warmth.heat <= LUKEWARM) return false;
    bool is_favoured = site->warmth.repeats && site->kind == SITE_SEND;
    size_t budget = module_bytes * (is_favoured ? REPEATING_PERCENT : BUDGET_PERCENT) / 100;
    return is_free(site) || spent + site->bytes <= budget;
}

// Says whether any site has changed.
static bool spend(Sites *sites, size_t module_bytes) {
    bool has_changed = false;
    size_t spent = 0;
    if (sites->count) qsort(sites->items, sites->count, sizeof(Site), hottest_first);
    for (unsigned i = 0; i < sites->count; i++) {
        const Site *site = &sites->items[i];
        bool is_chosen = is_affordable(site, spent, module_bytes);
        if (is_chosen && !is_free(site)) spent += site->bytes;
        rewrite_site(site, is_chosen ? site->in_line : site->apart);
        has_changed |= is_chosen || site->apart.path;
    }
    return has_changed;
}

void call_fast_paths(const char *mode) {
    if (!calls_runtime()) return;
    Values functions = {0};
    size_t bytes = 0;
    EACH_FUNCTION(function) {
        if (is_of_runtime(function)) bind_at_load(function);
        if (!is_defined_here(function)) continue;
        bytes += estimate_bytes(function);
        if (may_gain_fast_paths(function)) values_add(&functions, function);
    }
    if (!functions.count) return;

    link_for_inlining(embedded_fast_paths, embedded_fast_paths_end);
    Sites sites = {.mode = mode};
    index_methods(&sites.methods);
    for (unsigned i = 0; i < functions.count; i++) find_warm_sites(&sites, functions.items[i]);
    if (spend(&sites, bytes)) record_layout_version();
    sites_free(&sites);
    values_free(&functions);
}

bool plugin_rewrite(LLVMModuleRef module) {
    ir_open(module);
    if (!target_is_ours() || !calls_runtime()) return false;
    // Code generation runs this pass again, and would merge a retain with an autorelease across a
    // pool that it no longer recognises. After lowering it finds nothing to merge.
    run_passes("function(objc-arc-contract)");
    lower_objc_intrinsics();
    call_fast_paths("counted");
    // The first removes the structs of sends to super.
    run_passes("function(sroa<preserve-cfg>),always-inline,globaldce");
    return true;
}
