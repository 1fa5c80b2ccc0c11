#include "barriers/thunks.h"

#include "barriers/fast_paths.h"
#include "barriers/stage.h"
#include "barriers/values.h"
#include "barriers/variables.h"
#include "collector/compiled.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/table.h"

#include <string.h>

// The attributes that decide where an argument or a result goes.
static const char *const passing_attributes[] = {
    "zeroext", "signext",   "inreg",      "byval",      "sret",
    "nest",    "swiftself", "swiftasync", "swifterror", "alignstack"};
enum { PASSING_ATTRIBUTES = sizeof passing_attributes / sizeof *passing_attributes };

// A thunk has these from the function that uses it. Most decide how vectors are passed.
static const char *const inherited_attributes[] = {"target-cpu", "target-features",
                                                   "min-legal-vector-width", "frame-pointer"};
enum { INHERITED_ATTRIBUTES = sizeof inherited_attributes / sizeof *inherited_attributes };

typedef enum { CALLBACK, BORROWING, KEEPING } Purpose;

typedef struct {
    Purpose purpose;
    Value model; // A call, or the function that is called back.
    Value user;
    Type target_type;
    Values arguments;
} Shape;

static unsigned argument_count(Value holder) {
    return LLVMIsAFunction(holder) ? LLVMCountParams(holder) : LLVMGetNumArgOperands(holder);
}

static unsigned convention_of(Value holder) {
    return LLVMIsAFunction(holder) ? LLVMGetFunctionCallConv(holder)
                                   : LLVMGetInstructionCallConv(holder);
}

// Some of what it finds may be NULL.
static void find_passing(Value model, unsigned index, Attribute found[PASSING_ATTRIBUTES + 1]) {
    for (unsigned i = 0; i < PASSING_ATTRIBUTES; i++)
        found[i] = attribute_of(model, index, passing_attributes[i]);
    bool is_copied = attribute_of(model, index, "byval");
    found[PASSING_ATTRIBUTES] = is_copied ? attribute_of(model, index, "align") : NULL;
}

void pass_like(Value model, Value copy) {
    (LLVMIsAFunction(copy) ? LLVMSetFunctionCallConv
                           : LLVMSetInstructionCallConv)(copy, convention_of(model));
    unsigned count = argument_count(model);
    bool has_nest = false;
    for (unsigned index = 0; index <= count; index++) {
        Attribute found[PASSING_ATTRIBUTES + 1];
        find_passing(model, index, found);
        for (unsigned i = 0; i <= PASSING_ATTRIBUTES; i++)
            if (found[i]) attach_attribute(copy, index, found[i]);
        has_nest |= attribute_of(model, index, "nest") != NULL;
    }
    // If that register is taken, the target is one more argument, which a callee can also ignore.
    if (argument_count(copy) > count && !has_nest) add_attribute(copy, count + 1, "nest");
}

static Attribute inherited_attribute(const Shape *shape, unsigned which) {
    const char *name = inherited_attributes[which];
    return LLVMGetStringAttributeAtIndex(shape->user, WHOLE_FUNCTION, name, strlen(name));
}

static bool is_rescanned(const Shape *shape, unsigned position) {
    return shape->purpose == KEEPING && is_plain_pointer(shape->arguments.items[position]) &&
           may_write_memory(shape->model) && !size_by_value(shape->model, position) &&
           !attribute_of(shape->model, position + 1, "readonly") &&
           !attribute_of(shape->model, position + 1, "readnone");
}

// Types and attributes are unique in their context, so a list of their addresses tells shapes
// apart.
static void **place_of_thunk(const Shape *shape) {
    static Table thunks;
    Values key = {0};
    values_add(&key, word_constant(shape->purpose));
    values_add(&key, word_constant(convention_of(shape->model)));
    values_add(&key, (Value)shape->target_type);
    for (unsigned i = 0; i < INHERITED_ATTRIBUTES; i++)
        values_add(&key, (Value)inherited_attribute(shape, i));
    for (unsigned index = 0; index <= shape->arguments.count; index++) {
        Attribute found[PASSING_ATTRIBUTES + 1];
        find_passing(shape->model, index, found);
        for (unsigned i = 0; i <= PASSING_ATTRIBUTES; i++) values_add(&key, (Value)found[i]);
    }
    for (unsigned i = 0; i < shape->arguments.count; i++) {
        values_add(&key, (Value)LLVMTypeOf(shape->arguments.items[i]));
        values_add(&key, word_constant(is_rescanned(shape, i)));
    }
    void **place = table_slot(&thunks, key.items, key.count * sizeof(Value));
    values_free(&key);
    return place;
}

void build_result_words(Value result_or_null, Value words[2]) {
    Values found = {0};
    if (result_or_null) build_words(result_or_null, &found);
    for (unsigned i = 0; i < 2; i++) words[i] = i < found.count ? found.items[i] : word_constant(0);
    values_free(&found);
}

// Pointers in later words are published, but what they point to is not looked at again.
enum { RESCAN_BITS = 64 };

static void build_leaving(const Shape *shape, Value thunk, Value crossing) {
    bool publishes = shape->purpose == KEEPING && !is_left_out[DUTY_ARGUMENTS];
    Values words = {0};
    uint64_t rescanned = 0;
    for (unsigned i = 0; i < shape->arguments.count; i++) {
        Value parameter = LLVMGetParam(thunk, i);
        uint64_t size = size_by_value(thunk, i);
        if (size && publishes) CALL("autumn_gc_did_write", parameter, word_constant(size));
        if (publishes && is_rescanned(shape, i) && words.count < RESCAN_BITS)
            rescanned |= UINT64_C(1) << words.count;
        if (!size && LLVMGetTypeKind(LLVMTypeOf(parameter)) != LLVMDoubleTypeKind)
            build_words(parameter, &words);
    }
    Value array = words.count ? new_frame_words(thunk, words.count) : LLVMConstNull(ir.pointer);
    for (unsigned i = 0; i < words.count; i++)
        LLVMBuildStore(ir.builder, words.items[i], build_offset(array, (uint64_t)i * WORD));
    CALL("autumn_gc_leave", crossing, array, word_constant(publishes ? words.count : ONLY_BORROWED),
         word_constant(rescanned));
    values_free(&words);
}

static void build_way_back(const Shape *shape, Value crossing, Value result_or_null) {
    if (shape->purpose != CALLBACK) {
        CALL("autumn_gc_return", crossing);
        return;
    }
    Value words[2];
    build_result_words(result_or_null, words);
    CALL("autumn_gc_depart", crossing, words[0], words[1]);
}

static void build_body(const Shape *shape, Value thunk) {
    Value crossing = new_crossing(thunk);
    if (shape->purpose == CALLBACK)
        CALL("autumn_gc_arrive", crossing);
    else
        build_leaving(shape, thunk, crossing);

    Block returned = new_block(thunk), thrown = new_block(thunk);
    Values parameters = parameters_of(thunk);
    Value result = LLVMBuildInvoke2(ir.builder, shape->target_type, LLVMGetLastParam(thunk),
                                    parameters.items, parameters.count - 1, returned, thrown, "");
    values_free(&parameters);
    pass_like(shape->model, result);
    build_at_end(returned);
    build_way_back(shape, crossing, result);
    build_return(result);

    build_at_end(thrown);
    Value exception = build_cleanup_pad();
    build_way_back(shape, crossing, NULL);
    LLVMBuildResume(ir.builder, exception);
}

static Value thunk_for(Shape shape) {
    void **thunk = place_of_thunk(&shape);
    if (!*thunk) {
        // The thunk names every argument, yet a variadic call passes wide vectors in its own way.
        values_add(&shape.arguments, shape.user);
        Type type = function_type_for(LLVMGetReturnType(shape.target_type), &shape.arguments,
                                      LLVMIsFunctionVarArg(shape.target_type));
        shape.arguments.count--;
        const char *name = shape.purpose == CALLBACK ? "autumn.callback" : "autumn.foreign";
        *thunk = new_internal_function(name, type);
        add_attribute(*thunk, WHOLE_FUNCTION, "noinline");
        for (unsigned i = 0; i < INHERITED_ATTRIBUTES; i++) {
            Attribute inherited = inherited_attribute(&shape, i);
            if (inherited) attach_attribute(*thunk, WHOLE_FUNCTION, inherited);
        }
        pass_like(shape.model, *thunk);
        build_body(&shape, *thunk);
    }
    values_free(&shape.arguments);
    return *thunk;
}

Value foreign_thunk(Value call, bool only_borrows) {
    return thunk_for((Shape){only_borrows ? BORROWING : KEEPING, call, function_of(call),
                             LLVMGetCalledFunctionType(call), arguments_of(call)});
}

Value callback_thunk(Value function) {
    return thunk_for((Shape){CALLBACK, function, function, LLVMGlobalGetValueType(function),
                             parameters_of(function)});
}
