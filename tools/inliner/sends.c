#include "inliner/sends.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/linking.h"

#include <stdlib.h>

// The global that holds the name, or NULL if the value is not a selector of this module.
static Value name_of_selector(Value selector) {
    if (!LLVMIsAGlobalVariable(selector) || !text_after(name_of(selector), ".objc_selector_") ||
        !LLVMGetInitializer(selector))
        return NULL;
    return LLVMGetAggregateElement(LLVMGetInitializer(selector), 0);
}

// An entry of a list of methods has the function first, and then the selector.
static Value selector_name_of_method(Value function) {
    EACH_USE(use, function) {
        Value entry = LLVMIsAConstantStruct(LLVMGetUser(use));
        if (entry && LLVMGetNumOperands(entry) > 1)
            return name_of_selector(LLVMGetOperand(entry, 1));
    }
    return NULL;
}

// A method such as a getter of a number is no larger than its call.
static bool is_trivial(Value method) {
    enum { MOST_INSTRUCTIONS = 6 };
    if (LLVMCountBasicBlocks(method) > 1 || attribute_of(method, WHOLE_FUNCTION, "noinline"))
        return false;
    Values code = instructions_of(method);
    bool is_plain = code.count <= MOST_INSTRUCTIONS;
    for (unsigned i = 0; is_plain && i < code.count; i++)
        is_plain = !is_call(code.items[i]) && !LLVMIsAAllocaInst(code.items[i]);
    values_free(&code);
    return is_plain;
}

static bool has_same_instruction_set(Value function, Value other) {
    const char *own = text_attribute_of(function, "target-features");
    const char *others = text_attribute_of(other, "target-features");
    return own && others && text_equals(own, others);
}

bool sends_own_selector(Value method) {
    Value own = selector_name_of_method(method);
    Values calls = own ? calls_of(method) : (Values){0};
    bool does = false;
    for (unsigned i = 0; i < calls.count; i++) {
        Value call = calls.items[i], callee = called_function(call);
        does |= callee && text_equals(name_of(callee), "objc_msgSend") &&
                LLVMGetNumArgOperands(call) > 1 && name_of_selector(LLVMGetOperand(call, 1)) == own;
    }
    values_free(&calls);
    return does;
}

void index_methods(Table *methods) {
    EACH_FUNCTION(function) {
        if (!text_after(name_of(function), "_i_") || !is_defined_here(function)) continue;
        Value name = selector_name_of_method(function);
        if (!name || attribute_of(function, WHOLE_FUNCTION, "alwaysinline")) continue;
        void **slot = table_slot(methods, (const void *)&name, sizeof(Value));
        Guesses *guesses = *slot = *slot ? *slot : allocated(calloc(1, sizeof *guesses));
        if (guesses->count < MOST_GUESSES) guesses->methods[guesses->count] = function;
        guesses->count++;
    }
}

bool can_spell_out(Value send) {
    return !LLVMIsFunctionVarArg(LLVMGetCalledFunctionType(send)) && !is_must_tail(send) &&
           LLVMGetInstructionCallConv(send) == LLVMCCallConv;
}

const Guesses *guesses_for(const Table *methods, Value send) {
    Value name = name_of_selector(LLVMGetOperand(send, 1));
    const Guesses *guesses = name ? table_find(methods, (const void *)&name, sizeof(Value)) : NULL;
    Type type = LLVMGetCalledFunctionType(send);
    if (!guesses || guesses->count > MOST_GUESSES) return NULL;
    for (unsigned i = 0; i < guesses->count; i++)
        if (LLVMGlobalGetValueType(guesses->methods[i]) != type ||
            LLVMGetFunctionCallConv(guesses->methods[i]) != LLVMCCallConv)
            return NULL;
    Value first = guesses->methods[0];
    return guesses->count > 1 || is_trivial(first) || first == function_of(send) ? guesses : NULL;
}

static void build_last_call(Value like, Value callee, const Values *parameters) {
    Value call = LLVMBuildCall2(ir.builder, LLVMGetCalledFunctionType(like), callee,
                                parameters->items, parameters->count, "");
    copy_attributes(like, call, 0);
    LLVMSetTailCall(call, true);
    // A send in a flattened function has this, but other methods must keep frames of their own.
    remove_attribute(call, WHOLE_FUNCTION, "alwaysinline");
    if (LLVMIsAFunction(callee) && is_trivial(callee) &&
        !attribute_of(like, WHOLE_FUNCTION, "noinline") &&
        has_same_instruction_set(callee, function_of(like)))
        add_attribute(call, WHOLE_FUNCTION, "alwaysinline");
    build_return(call);
}

// Goes on in the likelier way, and gives the other.
static Block build_fork(Value is_likely, unsigned odds) {
    Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir.builder));
    Block likely = new_block(function), other = new_block(function);
    build_branch(is_likely, likely, other, (Odds){odds, 1});
    build_at_end(likely);
    return other;
}

// A function of the send's own type. Inlining it joins the ways up again.
static Value new_chooser(Value send, Value lookup, const Guesses *guesses) {
    enum { ODDS_OF_AN_OBJECT = 16, ODDS_OF_A_GUESS = 2 };
    Value chooser = new_internal_function("autumn.send", LLVMGetCalledFunctionType(send));
    mark_for_inlining(chooser);
    Values parameters = parameters_of(chooser);
    Block for_nil =
        build_fork(LLVMBuildIsNotNull(ir.builder, parameters.items[0], ""), ODDS_OF_AN_OBJECT);
    Value callee = build_call(lookup, parameters.items);
    for (unsigned i = 0; guesses && i < guesses->count; i++) {
        Value is_right = LLVMBuildICmp(ir.builder, LLVMIntEQ, callee, guesses->methods[i], "");
        Block wrong = build_fork(is_right, ODDS_OF_A_GUESS);
        build_last_call(send, guesses->methods[i], &parameters);
        build_at_end(wrong);
    }
    build_last_call(send, callee, &parameters);
    build_at_end(for_nil);
    if (LLVMTypeOf(send) == ir.nothing)
        LLVMBuildRetVoid(ir.builder);
    else
        LLVMBuildRet(ir.builder, LLVMConstNull(LLVMTypeOf(send)));
    values_free(&parameters);
    return chooser;
}

void spell_out(Value send, Value lookup, const Guesses *guesses_or_null) {
    set_callee(send, new_chooser(send, lookup, guesses_or_null));
    remove_attribute(send, WHOLE_FUNCTION, "noinline");
}
