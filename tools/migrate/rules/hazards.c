// What reaches past the compiler to the counts, or hides an object from it.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"

#include <string.h>

static bool is_counting_selector(const char *name) {
    return text_is_one_of(name,
                          WORDS("retain", "release", "autorelease", "retainCount", "dealloc"));
}

static bool sends_by_selector(const Node *send) {
    return text_after(send->name, "performSelector") ||
           text_ends_with(send->name, "ethodForSelector:") ||
           is_call(send, WORDS("objc_msgSend", "objc_msg_lookup"));
}

// The type of such a function says nothing about the method behind it.
static bool is_untyped_send(const Node *call) {
    if (!call->first || call->is_macro) return false;
    CXType type = type_of(call->first);
    if (type.kind == CXType_Pointer) type = clang_getPointeeType(type);
    return clang_isFunctionTypeVariadic(type) && clang_getNumArgTypes(type) == 2 &&
           text_equals(string_of(clang_getTypeSpelling(clang_getArgType(type, 1))), "SEL *");
}

static void check_selector(Node *node) {
    const char *name = node->name;
    if (is_counting_selector(name))
        report(node->place, text_format("@selector(%s) counts where ARC cannot see it", name),
               "drop the references themselves, such as by emptying the collection");
    else if (has_owning_name(name) && sends_by_selector(dressed(node)->parent))
        report(node->place,
               text_format("the name of '%s' promises a retained result, which %s hides", name,
                           dressed(node)->parent->name),
               "send the message directly");
}

static void check_call(Node *node) {
    if (is_call(node, WORDS("NSAllocateObject", "NSDeallocateObject", "NSCopyObject",
                            "NSIncrementExtraRefCount", "NSDecrementExtraRefCountWasZero",
                            "NSExtraRefCount", "object_dispose", "object_copy", "objc_retain",
                            "objc_release", "objc_autorelease", "object_setInstanceVariable")))
        report(node->place, text_format("%s manages an object behind ARC's back", node->name),
               "leave this file out");
    if (is_call(node, WORDS("NSSelectorFromString", "sel_registerName", "sel_getUid"))) {
        const char *literal = strchr(source_text(node->last->place), '"');
        if (literal && is_counting_selector(strndup(literal + 1, strcspn(literal + 1, "\""))))
            report(node->place, "this selector counts where ARC cannot see it",
                   "drop the references themselves");
    }
    if (is_object(node) && is_discarded(node) && is_untyped_send(node))
        report(node->place,
               "ARC would retain the result of this IMP, though the method may have none",
               "cast it to the method's own type");
}

// As in -getReturnValue: or memcpy, which copy pointers in and retain nothing.
static void check_address(Node *node, Node *use) {
    if (!use || !holds_objects(type_of(use)) || is_decoded(use)) return;
    Node *user = node->parent;
    while (user->kind == CXCursor_ParenExpr) user = user->parent;
    const Node *declaration = use->variable->declaration;
    if (!is_cast(user) || !is_c_pointer(user) ||
        (declaration && has_qualifier(declaration, "__unsafe_unretained")))
        return;
    CXType pointee = clang_getPointeeType(type_of(user));
    if (is_object_type(pointee) || clang_isConstQualifiedType(pointee)) return;
    if (text_equals(dressed(node)->parent->name, "setArgument:atIndex:") ||
        text_equals(dressed(node)->parent->name, "setReturnValue:"))
        return;
    report(node->place,
           text_format(
               "'%s' may be written as plain bytes, and ARC would release what it never retained",
               use->name),
           "declare it __unsafe_unretained");
}

// ARC passes the address of a copy, which is gone after the call.
static void check_out_parameter(Node *use) {
    Node *top = use;
    while (is_cast(top->parent) || top->parent->kind == CXCursor_ParenExpr) top = top->parent;
    if (is_stored(top) && !is_local(use_in(top->parent->target)))
        report(use->place, text_format("the out-parameter '%s' is kept past the call", use->name),
               "pass an object that holds the value instead");
}

// Such a copy may be made by NSCopyObject, which retains none of the ivars.
static void check_copying(Node *message) {
    CXCursor class = class_around(message);
    while (is_class(class) && is_declared_in_project(class)) class = superclass_of(class);
    const Node *copy = holder_of(message);
    if (!is_class(class) || !is_class(superclass_of(class)) || !copy) return;
    for (Node *use = copy->next_use; use; use = use->next_use) {
        Node *ivar = dressed(use)->parent;
        if (is_slot(ivar) && is_object(ivar) && is_overwritten(ivar))
            report(ivar->place,
                   text_format("the superclass may have copied '%s' as bytes, and ARC would "
                               "release what it never retained",
                               ivar->name),
                   "leave this file out");
    }
}

void rule_hazards(Node *node) {
    if (node->kind == CXCursor_DeclRefExpr && node->variable &&
        node->variable->storage == PARAMETER && is_object_type(clang_getPointeeType(type_of(node))))
        check_out_parameter(node);
    if (node->is_to_super && is_message(node, "copyWithZone:")) check_copying(node);
    if (node->kind == CXCursor_ObjCSelectorExpr) check_selector(node);
    if (node->kind == CXCursor_CallExpr) check_call(node);
    if (is_address(node)) check_address(node, use_in(node->first));
    if (is_cast(node) && is_array(type_of(node->last))) check_address(node, use_in(node->last));
    if (is_message(node, "retainCount"))
        report(node->place, "retainCount has no meaning under ARC",
               "remove it, or keep a count of your own");
    if (is_message(node, "dealloc") && !node->is_to_super)
        report(node->place, "-dealloc is sent directly", "release the object instead");
    if (node->kind == CXCursor_ObjCInstanceMethodDecl && is_counting_selector(node->name) &&
        !is_in_dealloc(node) && clang_isCursorDefinition(node->cursor))
        report(node->place, text_format("the class overrides -%s", node->name),
               "remove the method, or leave this file out");
    bool is_shared_code =
        node->operation && node->operation != STORE && !node->place.source->is_main;
    if (is_shared_code && node->function && node->function->kind == CXCursor_FunctionDecl)
        report(node->place,
               "a function in a header counts references, also for files that are left out",
               "move it to a .m file");
}
