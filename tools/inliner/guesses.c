#include "inliner/guesses.h"

#include "common/fail.h"
#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/linking.h"

#include <stdlib.h>
#include <string.h>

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

const Guesses *guesses_for(const Table *methods, Value send) {
    Value name = name_of_selector(LLVMGetOperand(send, 1));
    const Guesses *guesses = name ? table_find(methods, (const void *)&name, sizeof(Value)) : NULL;
    Type type = LLVMGetCalledFunctionType(send);
    if (!guesses || guesses->count > MOST_GUESSES || LLVMIsFunctionVarArg(type) ||
        is_must_tail(send) || LLVMGetInstructionCallConv(send) != LLVMCCallConv)
        return NULL;
    for (unsigned i = 0; i < guesses->count; i++)
        if (LLVMGlobalGetValueType(guesses->methods[i]) != type ||
            LLVMGetFunctionCallConv(guesses->methods[i]) != LLVMCCallConv)
            return NULL;
    return guesses->count > 1 || is_trivial(guesses->methods[0]) ? guesses : NULL;
}

static void build_last_call(Value like, Value callee, const Values *parameters) {
    Value call = LLVMBuildCall2(ir.builder, LLVMGetCalledFunctionType(like), callee,
                                parameters->items, parameters->count - 1, "");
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

static void favour_first_way(Value branch) {
    static const char title[] = "branch_weights", kind[] = "prof";
    Value fields[] = {LLVMMDStringInContext(ir.context, title, strlen(title)), int_constant(2),
                      int_constant(1)};
    LLVMSetMetadata(branch, LLVMGetMDKindIDInContext(ir.context, kind, strlen(kind)),
                    LLVMMDNodeInContext(ir.context, fields, 3));
}

// A function of the call's arguments and then its callee. Inlining it joins the ways up again.
static Value new_chooser(Value call, const Values *arguments, const Guesses *guesses) {
    Value chooser = new_internal_function("autumn.guess",
                                          function_type_for(LLVMTypeOf(call), arguments, false));
    mark_for_inlining(chooser);
    Values parameters = parameters_of(chooser);
    Value callee = parameters.items[parameters.count - 1];
    for (unsigned i = 0; i < guesses->count; i++) {
        Block right = new_block(chooser), wrong = new_block(chooser);
        Value is_right = LLVMBuildICmp(ir.builder, LLVMIntEQ, callee, guesses->methods[i], "");
        Value branch = LLVMBuildCondBr(ir.builder, is_right, right, wrong);
        favour_first_way(branch);
        build_at_end(right);
        build_last_call(call, guesses->methods[i], &parameters);
        build_at_end(wrong);
    }
    build_last_call(call, callee, &parameters);
    values_free(&parameters);
    return chooser;
}

Value add_guesses(Value call, const Guesses *guesses) {
    Values arguments = arguments_of(call);
    values_add(&arguments, LLVMGetCalledValue(call));
    Value chooser = new_chooser(call, &arguments, guesses);
    build_before(call);
    Value copy = build_like(call, LLVMGlobalGetValueType(chooser), chooser, &arguments, 0);
    remove_attribute(copy, WHOLE_FUNCTION, "noinline");
    replace_instruction(call, copy);
    return copy;
}
