#include "inliner/sites.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/cpu.h"

#include <stdlib.h>
#include <string.h>

// What a fast path saves beyond a call, in rough cycles. A guess among several methods may save a
// misprediction, and one of a single method only an indirect call.
enum { LOOKUP_GAIN = 4, CLAIM_GAIN = 4, CHOICE_GAIN = 24, SINGLE_GUESS_GAIN = 4, GUESS_BYTES = 20 };

unsigned estimate_bytes(Value function) {
    enum { INSTRUCTION = 3, CALL = 5, ARGUMENT = 4 };
    Values code = instructions_of(function);
    unsigned bytes = 0;
    for (unsigned i = 0; i < code.count; i++) {
        Value each = code.items[i];
        if (!is_call(each))
            bytes += INSTRUCTION;
        else if (!is_intrinsic_call(each) && !LLVMIsAInlineAsm(LLVMGetCalledValue(each)))
            bytes += CALL + ARGUMENT * LLVMGetNumArgOperands(each);
    }
    values_free(&code);
    return bytes;
}

static Value path_in_mode(const char *mode, const char *name) {
    char *whole = text_format("autumn_%s_%s", mode, name);
    Value path = LLVMGetNamedFunction(ir.module, whole);
    free(whole);
    return path;
}

typedef struct {
    Value function; // NULL if there is none.
    unsigned bytes;
} Path;

static const Path *path_named(Sites *sites, const char *name) {
    void **slot = table_slot(&sites->paths, name, strlen(name));
    if (*slot) return *slot;
    Path *path = *slot = allocated(malloc(sizeof *path));
    path->function = path_in_mode(sites->mode, name);
    if (!path->function) path->function = path_in_mode("any", name);
    path->bytes = path->function ? estimate_bytes(path->function) : 0;
    return path;
}

static Value path(Sites *sites, const char *name) { return path_named(sites, name)->function; }

// `name` is the path's, or NULL.
static void add(Sites *sites, Site site, const char *name, bool claims) {
    site.in_line.path = name ? path(sites, name) : NULL;
    if (name && !site.in_line.path) return;
    bool stands_in = site.kind == SITE_CALL || site.kind == SITE_RETURN;
    if (stands_in &&
        LLVMGlobalGetValueType(site.in_line.path) != LLVMGetCalledFunctionType(site.call))
        return;
    const Guesses *guesses = site.in_line.guesses;
    site.bytes =
        (name ? path_named(sites, name)->bytes : 0) + (guesses ? guesses->count * GUESS_BYTES : 0);
    if (claims) {
        site.in_line.expect = path(sites, "expect");
        site.in_line.claim = path(sites, "claim");
        site.bytes += path_named(sites, "expect")->bytes + path_named(sites, "claim")->bytes;
    }
    bool looks_up = site.kind == SITE_SEND || site.kind == SITE_SUPER;
    unsigned gain = 1 + looks_up * LOOKUP_GAIN + claims * CLAIM_GAIN;
    if (guesses) gain += guesses->count > 1 ? CHOICE_GAIN : SINGLE_GUESS_GAIN;
    site.warmth.heat *= gain;
    site.order = sites->count;
    if (sites->count == sites->capacity) {
        sites->capacity = sites->capacity * 2 + 64;
        sites->items = allocated(reallocarray(sites->items, sites->capacity, sizeof(Site)));
    }
    sites->items[sites->count++] = site;
}

void sites_free(Sites *sites) {
    free(sites->items);
    table_clear(&sites->methods);
    table_clear(&sites->paths);
}

static unsigned receiver_index(Value send) {
    return text_ends_with(name_of(LLVMGetCalledValue(send)), "_stret");
}

// A program may cast these functions to any type.
static bool has_receiver_and_selector(Value send) {
    unsigned first = receiver_index(send);
    return LLVMGetNumArgOperands(send) >= first + 2 &&
           is_plain_pointer(LLVMGetOperand(send, first)) &&
           is_plain_pointer(LLVMGetOperand(send, first + 1));
}

// As the compiler makes them. The finder keeps registers that unwinding would not restore.
static bool is_plain_lookup(Value call) {
    return LLVMIsACallInst(call) && !is_must_tail(call) && !LLVMGetNumOperandBundles(call) &&
           is_plain_pointer(call) && has_receiver_and_selector(call);
}

static bool has_no_effect(Value instruction) {
    Value callee = called_function(instruction);
    return LLVMIsAPHINode(instruction) || LLVMIsADbgInfoIntrinsic(instruction) ||
           (callee && text_after(name_of(callee), "llvm.lifetime."));
}

static Value first_effect_from(Value instruction) {
    while (instruction && has_no_effect(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

static bool is_followed_by_return(Value call) {
    Value next = first_effect_from(LLVMGetNextInstruction(call));
    if (next && LLVMIsABranchInst(next) && !LLVMIsConditional(next))
        next = first_effect_from(LLVMGetFirstInstruction(LLVMGetSuccessor(next, 0)));
    return next && LLVMIsAReturnInst(next);
}

static bool result_is_retained(Value call) {
    if (LLVMGetNumOperandBundles(call) != 1 || !is_plain_pointer(call)) return false;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(call, 0);
    bool retains = LLVMGetNumOperandBundleArgs(bundle) == 1 &&
                   text_equals(name_of(LLVMGetOperandBundleArgAtIndex(bundle, 0)),
                               "llvm.objc.retainAutoreleasedReturnValue");
    LLVMDisposeOperandBundle(bundle);
    return retains;
}

// Otherwise the stack pointer might be another during the call than after it.
static bool passes_all_in_registers(Value call) {
    unsigned count = LLVMGetNumArgOperands(call);
    for (unsigned i = 0; i < count; i++)
        if (size_of(LLVMTypeOf(LLVMGetOperand(call, i))) > WORD ||
            attribute_of(call, i + 1, "byval"))
            return false;
    return count <= FEWEST_ARGUMENT_REGISTERS;
}

static void add_call(Sites *sites, Value call, Warmth warmth) {
    bool claims = path(sites, "claim") && result_is_retained(call) && passes_all_in_registers(call);
    Value callee = called_function(call);
    const char *name = callee && LLVMIsDeclaration(callee) ? name_of(callee) : "";
    Site site = {.kind = SITE_SEND, .call = call, .warmth = warmth};
    if (text_equals(name, "objc_msgSend") && has_receiver_and_selector(call)) {
        site.apart.path = path(sites, claims ? "find_and_expect" : "find");
        site.apart.claim = claims ? path(sites, "claim_apart") : NULL;
        // A call that still asks for its result to be retained cannot be split.
        site.in_line.is_spelt_out = passes_all_in_registers(call) && can_spell_out(call) &&
                                    (claims || !LLVMGetNumOperandBundles(call));
        if (site.in_line.is_spelt_out) site.in_line.guesses = guesses_for(&sites->methods, call);
        add(sites, site, site.in_line.is_spelt_out ? "send_to_object" : "send", claims);
    } else if (text_equals(name, "objc_msgSend_stret") && has_receiver_and_selector(call)) {
        add(sites, site, "send_stret", false);
    } else if (text_equals(name, "objc_msg_lookup_super") && is_plain_lookup(call)) {
        site.kind = SITE_SUPER;
        site.apart.path = path(sites, "find_super");
        add(sites, site, "super", false);
    } else if (claims) {
        site.kind = SITE_CLAIM;
        add(sites, site, NULL, true);
    } else if (text_after(name, "objc_") && !LLVMGetNumOperandBundles(call) &&
               !is_must_tail(call)) {
        site.kind = text_ends_with(name, "ReturnValue") ? SITE_RETURN : SITE_CALL;
        if (site.kind == SITE_CALL || is_followed_by_return(call)) add(sites, site, name, false);
    }
}

void sites_add_block(Sites *sites, Block block, Warmth warmth) {
    for (Value each = LLVMGetFirstInstruction(block); each; each = LLVMGetNextInstruction(each))
        if (is_call(each)) add_call(sites, each, warmth);
}

// The copy of the call lacks the bundle that had code generation add a call of the runtime.
static void add_claim(Value call, Value claim) {
    build_before(call);
    Values arguments = arguments_of(call);
    Value copy =
        build_like(call, LLVMGetCalledFunctionType(call), LLVMGetCalledValue(call), &arguments, 0);
    LLVMSetInstructionCallConv(copy, LLVMGetInstructionCallConv(call));
    replace_instruction(call, copy);
    build_after(copy, 0);
    build_call(claim, &copy);
}

// Inside another function, this one's return would be taken for that one's.
static void keep_own_frame(Value function) {
    add_attribute(function, WHOLE_FUNCTION, "noinline");
    Values calls = calls_to(function);
    for (unsigned i = 0; i < calls.count; i++)
        remove_attribute(calls.items[i], WHOLE_FUNCTION, "alwaysinline");
    values_free(&calls);
}

void rewrite_site(const Site *site, Route route) {
    Value call = site->call;
    if (!route.path && !route.claim) return;
    if (site->kind == SITE_RETURN) keep_own_frame(function_of(call));
    build_before(call);
    if (route.expect) build_call(route.expect, NULL);
    if (route.is_spelt_out) {
        spell_out(call, route.path, route.guesses);
    } else if (site->kind == SITE_SEND) {
        unsigned first = receiver_index(call);
        Value arguments[] = {LLVMGetOperand(call, first), LLVMGetOperand(call, first + 1)};
        set_callee(call, build_call(route.path, arguments));
    } else if (site->kind == SITE_SUPER) {
        Value super = LLVMGetOperand(call, 0);
        Value arguments[] = {LLVMBuildLoad2(ir.builder, ir.pointer, super, ""),
                             LLVMGetOperand(call, 1),
                             LLVMBuildLoad2(ir.builder, ir.pointer, build_offset(super, WORD), "")};
        replace_instruction(call, build_call(route.path, arguments));
    } else if (route.path) {
        remove_attribute(call, WHOLE_FUNCTION, "noinline");
        set_callee(call, route.path);
    }
    if (route.claim) add_claim(call, route.claim);
}
