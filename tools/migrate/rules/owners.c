// ARC keeps an object only while a variable holds it. This reports each count that means more.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/keepers.h"

#include <string.h>

static void check_local(Node *first) {
    Node *last = first;
    bool is_doubtful = false;
    for (Node *use = first; use; use = use->next_use) {
        if (!is_acquired(use)) continue;
        last = use;
        is_doubtful |= is_overwritten(use) && has_doubtful_name(bare(action_on(use)->value));
    }
    bool is_always = first->leak == LEAKS_ALWAYS;
    if (!is_doubtful && (is_always ? is_plain_value : is_passive)(type_of(first))) return;
    report(last->place,
           text_format("'%s' owns an object that this function %s, and ARC would end it",
                       first->name,
                       is_always ? "never releases" : "does not release on every path"),
           "release it, or keep it in a static variable or an ivar");
}

static void check_slot_given_up(Node *node, Node *use) {
    if (node->operation == DESTROY || is_in_dealloc(node) ||
        (is_in_main(node) && node->operation == RELEASE))
        return;
    Node *place = use_in(node->target) ? node->target : use;
    if (next_events(node, place, STORED | FUNCTION_ENDS) & FUNCTION_ENDS)
        report(node->place,
               text_format("'%s' is released but goes on pointing to the object", use->name),
               "set it to nil here, or keep the object in a local variable");
}

static void check_giving_up(Node *node) {
    Node *use = subject(node->target), *value = bare(node->target);
    if (is_slot(use)) {
        check_slot_given_up(node, use);
    } else if (is_self(use)) {
        if (!is_in_initializer(node))
            report(node->place, "the object releases itself",
                   "let its owner hold it in a variable or a collection");
    } else if (!use && is_borrowed(value) && !(is_cast(value) && is_c_pointer(value->last))) {
        report(node->place, "this releases an object that no variable here owns",
               "keep the object in an ivar or a variable, and release that");
    }
}

static bool follows_borrowed_store(Node *use) {
    for (Node *each = use->previous_use; each; each = each->previous_use) {
        if (is_overwritten(each)) return !is_owned(action_on(each)->value);
        if (is_filled(each)) return true;
        if (action_on(each)) return false;
    }
    return false;
}

static void check_new_reference(Node *node) {
    Node *top = carrier(node), *user = top->parent;
    Node *use = node->operation == RETAIN ? use_in(node->target) : NULL;
    if (is_self(use) && is_discarded(top)) {
        report(node->place, "the object retains itself, which ARC cannot express",
               "let its owner hold it, or keep self in a local variable or an ivar for that time");
        return;
    }
    if (is_discarded(top) && use && (is_local(use) || follows_borrowed_store(use))) return;
    bool is_bridged = is_cast(user) && is_c_pointer(user);
    if (holder_of(node) || is_returned(top) || is_bridged ||
        (is_giving_up(user) && user->target == top))
        return;
    // An initializer hands on the reference of its receiver.
    if (!node->operation && is_in_family(node->name, "init") &&
        (node->is_to_super || subject(node)))
        return;
    if (is_plain_value(type_of(node)) && !node->operation && !is_stored(top) &&
        !has_doubtful_name(node))
        return;
    report(node->place,
           node->operation ? "this retain has no visible owner"
                           : "nothing owns this new object, and ARC would end it",
           "keep the object in a variable, an ivar or a collection, and release it from there");
}

static void check_return(Node *node) {
    Node *value = node->first, *function = node->function;
    if (!value || !function || !is_object(bare(value)) || is_in_initializer(node)) return;
    bool promises = !enclosing(node, CXCursor_BlockExpr) && promises_owned_result(function);
    if (promises && is_borrowed(value))
        report(node->place,
               text_format("the name of '%s' promises a retained result, but this one is not",
                           function->name),
               "rename it, or mark it NS_RETURNS_NOT_RETAINED");
    else if (!promises && is_owned(value))
        report(node->place,
               text_format("'%s' returns a retained object, which its name does not promise",
                           function->name),
               "autorelease the result, or mark it NS_RETURNS_RETAINED");
}

// A pointer into an object is good only while the object lives.
static void check_inner_pointer(Node *send) {
    if (!send->target || !is_c_pointer(send) ||
        clang_getPointeeType(type_of(send)).kind == CXType_FunctionProto)
        return;
    Node *top = send;
    while (is_c_pointer(top->parent) && !top->parent->operation && !is_send(top->parent) &&
           clang_isExpression(top->parent->kind))
        top = top->parent;
    // A string's bytes are a buffer of the pool's.
    if (is_send(top->parent) && !only_reads_or_copies(top->parent) &&
        !is_self(bare(send->target)) && !strstr(send->name, "String") &&
        !is_message(send, "fileSystemRepresentation") &&
        clang_getPointeeType(type_of(send)).kind != CXType_Record)
        keepers_note_value(PASSING, send->target);
    if (!is_stored(top) && !is_returned(top)) return;
    const Node *use = is_stored(top) ? use_in(top->parent->target) : NULL;
    if (send->short_pool && !(is_local(use) && holds(send->short_pool, first_use((Node *)use))))
        report(send->place, "this pointer may outlive a pool that would end sooner",
               "copy the bytes");
    // For these clang itself puts the receiver in the current pool.
    bool is_pooled =
        has_attribute(clang_getCursorReferenced(send->cursor), CXCursor_ObjCReturnsInnerPointer);
    if (!is_self(bare(send->target)) && !(is_pooled && is_local(use)))
        keepers_note_value(UNRETAINED, send->target);
}

// A field or an element in C memory keeps nothing, and an out-parameter only until the pool ends.
static void check_store(Node *store) {
    Node *target = bare(store->target), *value = bare(store->value);
    if (use_in(target) || !is_object(target) || target->is_accessor ||
        (!value->variable && is_owned(value)))
        return;
    if (target->kind != CXCursor_UnaryOperator)
        keepers_note_value(UNRETAINED, value);
    else if (is_owned(value))
        report(store->place, "this place would not keep its object under ARC",
               "keep the object in an ivar or a collection");
}

void rule_owners(Node *node) {
    if (node->operation == STORE) check_store(node);
    if (is_giving_up(node)) check_giving_up(node);
    if (node->kind == CXCursor_ReturnStmt) check_return(node);
    if (is_send(node)) check_inner_pointer(node);
    if (node->leak && node->leak != LASTS_UNTIL_EXIT) check_local(node);
    bool is_source = is_send(node) || is_cast(node) || node->operation == RETAIN;
    if (is_source && bare(node) == node && is_owned(node)) check_new_reference(node);
    if (node->operation && node->is_overreleased)
        report(
            node->place,
            text_format("'%s' is released, but this function did not retain it",
                        source_text((Place){node->spelling.source, node->target_text})),
            "release it where it was retained, or name the method that gave it new... or copy...");
    if (node->operation == ASSIGN && !use_in(node->target))
        report(node->place, "this keeps a retained object outside any variable",
               "keep it in an ivar or a collection");
}
