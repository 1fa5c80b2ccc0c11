#include "ir/attributes.h"

#include <string.h>

static unsigned kind_named(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

Attribute attribute_of(Value holder, unsigned index, const char *name) {
    unsigned kind = kind_named(name);
    if (LLVMIsAFunction(holder)) return LLVMGetEnumAttributeAtIndex(holder, index, kind);
    Attribute own = LLVMGetCallSiteEnumAttribute(holder, index, kind);
    Value callee = called_function(holder);
    if (own || !callee) return own;
    bool fits = LLVMGlobalGetValueType(callee) == LLVMGetCalledFunctionType(holder);
    return fits || index == WHOLE_FUNCTION ? LLVMGetEnumAttributeAtIndex(callee, index, kind)
                                           : NULL;
}

Attribute new_attribute(const char *name, uint64_t value) {
    return LLVMCreateEnumAttribute(ir.context, kind_named(name), value);
}

void attach_attribute(Value holder, unsigned index, Attribute attribute) {
    (LLVMIsAFunction(holder) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(holder, index,
                                                                                   attribute);
}

void add_attribute(Value holder, unsigned index, const char *name) {
    attach_attribute(holder, index, new_attribute(name, 0));
}

void remove_attribute(Value holder, unsigned index, const char *name) {
    if (LLVMIsAFunction(holder))
        LLVMRemoveEnumAttributeAtIndex(holder, index, kind_named(name));
    else
        LLVMRemoveCallSiteEnumAttribute(holder, index, kind_named(name));
}

const char *text_attribute_of(Value function, const char *name) {
    Attribute found = LLVMGetStringAttributeAtIndex(function, WHOLE_FUNCTION, name, strlen(name));
    unsigned length;
    return found ? LLVMGetStringAttributeValue(found, &length) : NULL;
}

void add_text_attribute(Value function, const char *name, const char *value) {
    attach_attribute(
        function, WHOLE_FUNCTION,
        LLVMCreateStringAttribute(ir.context, name, strlen(name), value, strlen(value)));
}

static void copy_attributes_at(Value call, unsigned index, Value copy, unsigned new_index) {
    unsigned count = LLVMGetCallSiteAttributeCount(call, index);
    Attribute attributes[count + 1];
    LLVMGetCallSiteAttributes(call, index, attributes);
    for (unsigned i = 0; i < count; i++) attach_attribute(copy, new_index, attributes[i]);
}

void copy_attributes(Value call, Value copy, unsigned first) {
    copy_attributes_at(call, WHOLE_FUNCTION, copy, WHOLE_FUNCTION);
    copy_attributes_at(call, LLVMAttributeReturnIndex, copy, LLVMAttributeReturnIndex);
    for (unsigned i = 1; i <= LLVMGetNumArgOperands(call); i++)
        copy_attributes_at(call, i, copy, i + first);
}

bool may_write_memory(Value call) {
    // Two bits for each kind of memory, of which the higher means writing. The second kind is
    // memory that the program cannot name.
    const uint64_t writes_visible_memory = 0xA2;
    Attribute effects = attribute_of(call, WHOLE_FUNCTION, "memory");
    return !effects || (LLVMGetEnumAttributeValue(effects) & writes_visible_memory);
}

void run_required_passes(const char *pipeline) {
    Values unoptimised = {0};
    EACH_FUNCTION(function) {
        if (attribute_of(function, WHOLE_FUNCTION, "optnone")) values_add(&unoptimised, function);
        remove_attribute(function, WHOLE_FUNCTION, "optnone");
    }
    run_passes(pipeline);
    for (unsigned i = 0; i < unoptimised.count; i++)
        add_attribute(unoptimised.items[i], WHOLE_FUNCTION, "optnone");
    values_free(&unoptimised);
}
