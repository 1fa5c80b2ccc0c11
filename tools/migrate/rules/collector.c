// To and from the collector.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"

#include <string.h>

// Whether the place is reached through a C pointer, other than an out-parameter.
static bool is_in_c_memory(Node *target) {
    for (target = uncast(target); !target->variable && target->first;
         target = uncast(target->first)) {
        if (target->kind == CXCursor_MemberRefExpr &&
            clang_getCursorReferenced(target->cursor).kind != CXCursor_FieldDecl)
            return false;
        Node *base = uncast(target->first);
        if (target->kind == CXCursor_UnaryOperator && base->variable &&
            base->variable->storage == PARAMETER)
            return false;
        if (is_c_pointer(base)) return true;
    }
    return false;
}

static bool is_weak(CXCursor member) {
    return strstr(string_of(clang_getTypeSpelling(clang_getCursorType(member))), "__weak") ||
           (clang_Cursor_getObjCPropertyAttributes(member, 0) & CXObjCPropertyAttr_weak);
}

static bool keeps_self_strongly(Node *node) {
    if (node->operation == STORE)
        return is_self(bare(node->value)) && bare(node->target)->kind == CXCursor_MemberRefExpr &&
               !is_weak(clang_getCursorReferenced(bare(node->target)->cursor));
    if (node->kind != CXCursor_ObjCMessageExpr || !text_after(node->name, "set") || !node->target ||
        node->target->next != node->last || !is_self(bare(node->last)))
        return false;
    CXCursor setter = clang_getCursorReferenced(node->cursor);
    return is_declared_in_project(setter) && !is_weak(property_behind(setter));
}

void rule_from_collector(Node *node) {
    Source *source = node->place.source;
    if (is_call(node, WORDS("NSMakeCollectable")) && is_written_out(node))
        edit_replace((Place){source, token_at(source, node->place.span.begin)},
                     "CFBridgingRelease");
    if (is_call(node, WORDS("NSAllocateCollectable", "NSReallocateCollectable")))
        report(node->place,
               text_format("nothing frees memory from %s under ARC, and it keeps no objects",
                           node->name),
               "use calloc and free, and keep the objects in a collection");
    if (keeps_self_strongly(node))
        report(node->place,
               "this may close a cycle, which the collector reclaimed and ARC would leak",
               "make the reference weak");
}

static bool only_clears(Node *node) {
    if (node->operation)
        return node->operation != STORE || node->kind == CXCursor_VarDecl || is_nil(node->value);
    if (node->is_accessor) return true;
    if (is_send(node)) return text_after(node->name, "set") && node->last && is_nil(node->last);
    return (node->kind != CXCursor_UnaryOperator &&
            node->kind != CXCursor_CompoundAssignOperator) ||
           !has_effects(node);
}

static bool only_releases(Node *method) {
    for (Node *each = method; each; each = walk(method, each))
        if (!only_clears(each)) return false;
    return true;
}

static void check_dealloc(Node *method) {
    FOR_EACH_PART(each, method->parent)
        if (is_method(each) && text_equals(each->name, "finalize")) return;
    if (!only_releases(method))
        report(method->place, "-dealloc does more than release, and never runs under the collector",
               "close scarce things explicitly, and do the rest in -finalize too");
}

static bool is_released_as_object(Node *cast) {
    Node *top = carrier(cast), *user = top->parent;
    Node *use = user->operation == STORE ? use_in(user->target) : NULL;
    if (is_slot(use)) use = first_use(use);
    for (; use; use = use->next_use)
        if (is_giving_up(action_on(use))) return true;
    return is_giving_up(user);
}

static void check_cast_to_object(Node *cast) {
    Node *pointer = uncast(cast->last);
    if (is_call(pointer, WORDS("CFMakeCollectable"))) return;
    if (is_created(pointer) && !is_call(pointer, WORDS("CFRetain", "CFBridgingRetain")) &&
        is_released_as_object(cast) && is_written_out(pointer)) {
        edit_wrap(pointer->place, "CFMakeCollectable(", ")");
    } else if (is_created(pointer) || is_giving_up(dressed(cast)->parent)) {
        report(cast->place,
               "-release does not balance CFRetain or a Create function under the collector",
               "use CFRelease, or NSMakeCollectable at once");
    }
}

static bool is_ever(Node *use, const char *const *functions) {
    for (use = use ? first_use(use) : NULL; use; use = use->next_use) {
        Node *user = use->parent;
        while (is_cast(user) || user->kind == CXCursor_ParenExpr) user = user->parent;
        if (is_call(user, functions)) return true;
    }
    return false;
}

static void check_cast_to_pointer(Node *cast) {
    Node *user = dressed(cast)->parent, *use = use_in(cast->last);
    if (is_call(user, WORDS("CFRelease")) && !is_ever(use, WORDS("CFRetain")) &&
        (is_owned(cast->last) || is_slot(use)))
        report(user->place, "CFRelease does not balance -retain or +alloc under the collector",
               "send -release, or pair it with CFRetain");
    else if (is_call(user, WORDS("CFRetain")) && is_discarded(user) &&
             !is_ever(use, WORDS("CFRelease")))
        report(user->place,
               "no CFRelease here balances this, and -release does not under the collector",
               "pair it with CFRelease");
    bool is_passed = (user->kind == CXCursor_CallExpr && !text_after(user->name, "CF") &&
                      !text_ends_with(user->name, "printf")) ||
                     user->kind == CXCursor_ObjCMessageExpr;
    if (is_passed && clang_getPointeeType(type_of(cast)).kind == CXType_Void &&
        !is_ever(use, WORDS("CFRetain")))
        report(cast->place, "the collector may not see an object in a context pointer",
               "use CFBridgingRetain and CFBridgingRelease");
}

static void check_container(Node *call) {
    bool is_dictionary = is_call(call, WORDS("CFDictionaryCreate", "CFDictionaryCreateMutable"));
    if (!is_dictionary && !is_call(call, WORDS("CFArrayCreate", "CFArrayCreateMutable",
                                               "CFSetCreate", "CFSetCreateMutable")))
        return;
    FOR_EACH_PART(argument, call)
        if ((!argument->next || (is_dictionary && !argument->next->next)) && is_nil(argument))
            report(call->place,
                   "a container with null callbacks does not keep its objects alive under the "
                   "collector",
                   "use the kCFType callbacks, or keep the objects elsewhere");
}

void rule_to_collector(Node *node) {
    if (node == node->function && is_in_dealloc(node)) check_dealloc(node);
    if (node->kind == CXCursor_CallExpr) check_container(node);
    if (is_cast(node) && !is_nil(node)) {
        if (is_object(node) && is_c_pointer(node->last)) check_cast_to_object(node);
        if (is_c_pointer(node) && is_object(node->last)) check_cast_to_pointer(node);
    }
    bool is_release = node->operation == RELEASE || node->operation == DESTROY;
    if (is_release && is_pool(bare(node->target))) {
        Place name = {node->spelling.source, node->target_text};
        if (node->operation == RELEASE)
            rewrite_around_target(node, "[", " drain]");
        else
            rewrite_around_target(node, "([", text_format(" drain], %s = nil)", source_text(name)));
    }
    if (node->value && node->target != node && is_object(uncast(node->value)) &&
        !is_immortal(node->value) && is_in_c_memory(node->target))
        report(node->place, "the collector does not see an object in memory from malloc",
               "use NSAllocateCollectable with NSScannedOption, or CFRetain and CFRelease");
    if (declares_cxx_container(node))
        report(node->place, "the collector does not see objects in a C++ container",
               "use an NSArray, or CFRetain and CFRelease");
}
