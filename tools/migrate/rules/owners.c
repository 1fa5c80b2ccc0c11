// ARC keeps an object only while a variable holds it. This reports each count that means more.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/ownership.h"

static bool is_returned(const Node *top) { return top->parent->kind == CXCursor_ReturnStmt; }

static bool is_stored(const Node *top) {
    return top->parent->operation == STORE && top->parent->value == top;
}

static bool is_bridged(const Node *top) {
    return is_cast(top->parent) && is_c_pointer(top->parent);
}

// Whether a variable takes the reference over.
static bool has_holder(const Node *top) {
    if (!is_stored(top)) return false;
    Node *target = top->parent->target;
    return use_in(target) && is_object(target);
}

static bool is_settled(Node *use) {
    if (clang_isDeclaration(use->kind)) return false;
    if (is_giving_up(action_on(use))) return true;
    Node *top = carrier(use);
    return (has_holder(top) || is_returned(top)) && is_owned(use);
}

static bool share_loop(const Node *one, const Node *other) {
    for (; one->parent; one = one->parent)
        if (is_loop(one) && holds(one, other)) return true;
    return false;
}

static void check_local(Node *declaration) {
    int retains = 0, settlements = 0;
    bool is_given = false;
    Node *last = NULL, *last_settlement = NULL;
    for (Node *use = declaration; use; use = use->next_use) {
        if (is_settled(use)) settlements++, last_settlement = use;
        if (!is_acquired(use)) continue;
        Node *action = action_on(use);
        if (action && action->operation == RETAIN)
            retains++;
        else
            is_given = true;
        last = use;
    }
    if (!last || is_plain_value(type_of(declaration))) return;
    if (settlements >= retains + is_given &&
        (last_settlement->order > last->order || share_loop(last, last_settlement)))
        return;
    report(
        last->place,
        text_format("'%s' owns an object that this function never releases, and ARC would end it",
                    declaration->name),
        "release it, or keep it in a static variable or an ivar");
}

static bool may_own(Node *node, Node *use) {
    int count = 0;
    for (Node *each = first_use(use); each; each = each->next_use) {
        Node *action = action_on(each);
        count += is_acquired(each);
        if (each->order < use->order && is_giving_up(action) && action->operation != DESTROY &&
            holds(dressed(action)->parent, node) &&
            dressed(action)->parent->kind == CXCursor_CompoundStmt &&
            dressed(action)->parent->parent->kind != CXCursor_SwitchStmt)
            count--;
    }
    return count > 0;
}

static bool is_ever_set(Node *use) {
    for (Node *each = first_use(use); each; each = each->next_use)
        if (each->kind == CXCursor_ParmDecl || is_address(dressed(each)->parent) ||
            each->parent->parent->kind == CXCursor_ObjCForCollectionStmt ||
            (is_overwritten(each) && !is_immortal(action_on(each)->value)))
            return true;
    return false;
}

static bool is_overwritten_later(Node *use) {
    while ((use = use->next_use))
        if (is_overwritten(use)) return true;
    return false;
}

static void check_giving_up(Node *node) {
    Node *use = subject(node->target), *value = bare(node->target);
    if (!use) {
        bool is_transfer = is_cast(value) && is_c_pointer(value->last);
        if (!is_owned(value) && !is_transfer && !is_immortal(value))
            report(node->place, "this releases an object that no variable here owns",
                   "keep the object in an ivar or a variable, and release that");
        else if (node->operation == AUTORELEASE && is_discarded(node) &&
                 !(value->operation == RETAIN && is_local(use_in(value->target))))
            report(node->place, "only the pool keeps this object, and ARC would not",
                   "hold it in a local variable");
    } else if (use->variable->storage == SELF) {
        if (!is_in_initializer(node))
            report(node->place, "the object releases itself",
                   "let its owner hold it in a variable or a collection");
    } else if (is_local(use)) {
        if (!may_own(node, use) && is_ever_set(use))
            report(node->place,
                   text_format("'%s' is released, but this function did not retain it", use->name),
                   "release it where it was retained, or name the method that gave it new... or "
                   "copy...");
    } else if (node->operation == AUTORELEASE && !is_overwritten_later(use) &&
               !is_in_dealloc(node) &&
               !(is_stored(carrier(node)) && use_in(carrier(node)->parent->target))) {
        report(node->place,
               text_format("'%s' is autoreleased but goes on pointing to the object", use->name),
               "move the object to a local variable, and set this one to nil");
    }
}

static bool follows_borrowed_store(Node *use) {
    for (Node *each = use->previous_use; each; each = each->previous_use) {
        if (is_overwritten(each)) return !is_owned(action_on(each)->value);
        if (action_on(each)) return false;
    }
    return false;
}

static void check_new_reference(Node *node) {
    Node *top = carrier(node), *user = top->parent;
    Node *use = node->operation == RETAIN ? use_in(node->target) : NULL;
    bool is_self = use && use->variable->storage == SELF;
    if (is_self && (is_discarded(top) || (is_giving_up(user) && is_discarded(user)))) {
        report(node->place, "the object retains itself, which ARC cannot express",
               "let its owner hold it, or keep self in a local variable or an ivar for that time");
        return;
    }
    if (is_discarded(top) && use && (is_local(use) || follows_borrowed_store(use))) return;
    if (has_holder(top) || is_returned(top) || is_bridged(top) ||
        (is_giving_up(user) && user->target == top))
        return;
    // An initializer hands on the reference of its receiver.
    if (!node->operation && is_in_family(node->name, "init") &&
        (node->is_to_super || subject(node)))
        return;
    if (is_plain_value(type_of(node)) && !node->operation && !is_stored(top)) return;
    report(node->place,
           node->operation ? "this retain has no visible owner"
                           : "nothing owns this new object, and ARC would end it",
           "keep the object in a variable, an ivar or a collection, and release it from there");
}

static void check_return(Node *node) {
    Node *value = node->first, *function = node->function;
    if (!value || !function || !is_object(bare(value)) || is_immortal(value) ||
        is_in_initializer(node))
        return;
    bool is_in_block = enclosing(node, CXCursor_BlockExpr);
    bool promises = !is_in_block && promises_owned_result(function);
    if (is_owned(value) == promises) return;
    if (promises)
        report(node->place,
               text_format("the name of '%s' promises a retained result, but this one is not",
                           function->name),
               "rename it, or mark it NS_RETURNS_NOT_RETAINED");
    else
        report(node->place,
               text_format("'%s' returns a retained object, which its name does not promise",
                           function->name),
               "autorelease the result, or mark it NS_RETURNS_RETAINED");
}

static bool is_in_slot_or_caller(Node *target) { return !is_local(use_in(target)); }

// A pointer into an object is good only while the object lives.
static void check_inner_pointer(Node *node) {
    if (!node->target || !text_is_one_of(node->name, WORDS("bytes", "mutableBytes", "UTF8String")))
        return;
    Node *top = dressed(node);
    bool is_temporary = !use_in(node->target);
    bool escapes = is_returned(top) ||
                   (is_stored(top) && (is_temporary || is_in_slot_or_caller(top->parent->target)));
    if (escapes && is_fragile(node->target))
        report(node->place, "this pointer would outlive its object, which only the pool keeps",
               "keep the object for as long as the pointer, or copy the bytes");
}

// A field or an element in C memory keeps nothing, and an out-parameter only until the pool ends.
static void check_store(Node *store) {
    Node *target = bare(store->target), *value = bare(store->value);
    if (use_in(target) || !is_object(target) || (!value->variable && is_owned(value))) return;
    bool is_field = clang_getCursorReferenced(target->cursor).kind == CXCursor_FieldDecl;
    bool is_element = target->kind == CXCursor_ArraySubscriptExpr;
    if (is_field || is_element ? is_fragile(value)
                               : target->kind == CXCursor_UnaryOperator && is_owned(value))
        report(store->place, "this place would not keep its object under ARC",
               "keep the object in an ivar or a collection");
}

void rule_owners(Node *node) {
    if (node->operation == STORE) check_store(node);
    if (is_giving_up(node)) check_giving_up(node);
    if (node->kind == CXCursor_ReturnStmt) check_return(node);
    if (node->kind == CXCursor_ObjCMessageExpr) check_inner_pointer(node);
    if (node->variable && clang_isDeclaration(node->kind) && is_local(node)) check_local(node);
    bool is_source =
        node->kind == CXCursor_ObjCMessageExpr || node->kind == CXCursor_CallExpr || is_cast(node);
    if (is_source && bare(node) == node && is_owned(node)) check_new_reference(node);
    if (node->operation == ASSIGN && !use_in(node->target))
        report(node->place, "this keeps a retained object outside any variable",
               "keep it in an ivar or a collection");
}
