// Takes out retains and releases. A release becomes a store of nil wherever that is needed for the
// object to end at the same point.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/ownership.h"
#include "migrate/tree/rewrite.h"

static void store_nil(Node *node) {
    if (is_statement(node))
        rewrite_around_target(node, "", " = nil");
    else
        rewrite_around_target(node, "(void)(", " = nil)");
}

static Node *statement_after(Node *node) {
    node = dressed(node);
    // The usual test of whether there is anything to release.
    if (node->parent->kind == CXCursor_CompoundStmt && node->parent->first == node && !node->next &&
        node->parent->parent->kind == CXCursor_IfStmt)
        node = node->parent;
    if (node->parent->kind == CXCursor_IfStmt && node->parent->first->next == node && !node->next)
        node = node->parent;
    bool is_in_sequence = node->parent->kind == CXCursor_CompoundStmt ||
                          node->parent->kind == CXCursor_BinaryOperator;
    return is_in_sequence && node->next ? bare(node->next) : NULL;
}

// The next store releases the object, and nothing can tell the difference.
static bool is_replaced_at_once(Node *node, const Node *use) {
    Node *next = statement_after(node);
    if (!next || next->operation != STORE || !is_same_place(next->target, node->target))
        return false;
    Node *value = bare(next->value);
    if (is_message(value, "copy") && value->target) value = value->target;
    return !has_effects(value) || mentions(value, use->variable) || is_plain_value(type_of(use));
}

// ARC releases variables at the end of their scope, the last one first.
static bool ends_with_scope(Node *node, const Node *use) {
    const Node *declaration = use->variable->declaration;
    Node *statement = dressed(node), *next = statement->next;
    if (!declaration || use->variable->storage != LOCAL ||
        statement->parent->kind != CXCursor_CompoundStmt)
        return false;
    if (!next) return declaration->parent->parent == statement->parent;
    if (next->kind == CXCursor_ReturnStmt) return !has_effects(next);
    if (bare(next)->operation != RELEASE) return false;
    Node *other = use_in(bare(next)->target);
    return other && is_local(other) && other->variable->declaration &&
           other->variable->declaration->order < declaration->order &&
           ends_with_scope(bare(next), other);
}

static bool is_assignable(const Node *node, Node *use) {
    const Node *block = enclosing(node, CXCursor_BlockExpr),
               *declaration = use->variable->declaration;
    if (!is_local(use)) return true;
    if (!declaration || clang_isConstQualifiedType(type_of(use))) return false;
    if (declaration->parent->parent->kind == CXCursor_ObjCForCollectionStmt) return false;
    return !block || holds(block, declaration) || token_find(declaration->place, "__block").end;
}

static bool is_own_ivar(const Node *node, Node *use) {
    if (use->variable->storage != IVAR ||
        (use->first && uncast(use->first)->kind != CXCursor_ObjCSelfExpr))
        return false;
    return is_ivar_of(use->variable, node->function->parent->name);
}

static bool only_counting_follows(Node *node) {
    Node *statement = node;
    while (statement->parent->parent != node->function) statement = statement->parent;
    for (Node *next = statement->next; next; next = next->next)
        for (Node *each = next; each; each = walk(next, each))
            if (!each->operation &&
                (each->kind == CXCursor_CallExpr || each->kind == CXCursor_ObjCMessageExpr))
                return false;
    return true;
}

static bool is_self_used_after(Node *node) {
    for (Node *each = node; (each = walk(node->function, each));)
        if (each->kind == CXCursor_ObjCSelfExpr && !holds(node, each) &&
            !dressed(each)->parent->variable)
            return true;
    return false;
}

static void release_slot(Node *node, Node *use) {
    if (is_in_dealloc(node) && is_own_ivar(node, use)) {
        bool can_wait =
            only_counting_follows(node) || is_self_used_after(node) || is_read_after(node, use);
        (can_wait && !node->is_in_definition ? rewrite_remove : store_nil)(node);
        return;
    }
    Node *next = use->next_use;
    while (next && !is_overwritten(next)) next = next->next_use;
    if (!next && !is_in_dealloc(node))
        report(node->place,
               text_format("'%s' is released but goes on pointing to the object", use->name),
               "set it to nil here, or keep the object in a local variable");
    else
        (is_read_after(node, use) ? rewrite_remove : store_nil)(node);
}

static void release(Node *node) {
    Node *use = use_in(node->target);
    if (!use) {
        if (is_owned(node->target) ||
            (is_cast(bare(node->target)) && is_c_pointer(bare(node->target)->last)))
            rewrite_unwrap(node, "(void)");
    } else if (use->variable->storage == SELF) {
        if (is_in_initializer(node)) rewrite_remove(node);
    } else if (is_replaced_at_once(node, use)) {
        rewrite_remove(node);
    } else if (is_slot(use)) {
        release_slot(node, use);
    } else {
        bool keeps = !is_assignable(node, use) || is_read_after(node, use) ||
                     (!node->is_in_definition &&
                      (ends_with_scope(node, use) || is_plain_value(type_of(use))));
        (keeps ? rewrite_remove : store_nil)(node);
    }
}

static void drop(Node *node) {
    if (!is_discarded(node) && node->operation != RELEASE)
        rewrite_unwrap(node, "");
    else if (has_effects(node->target))
        rewrite_unwrap(node, "(void)");
    else
        rewrite_remove(node);
}

static void assign(Node *node) {
    Source *source = node->place.source;
    const char *copy = text_equals(node->name, "ASSIGNCOPY")          ? " copy]"
                       : text_equals(node->name, "ASSIGNMUTABLECOPY") ? " mutableCopy]"
                                                                      : "";
    bool is_alone = is_statement(node);
    edit_replace((Place){source, {node->place.span.begin, node->target_text.begin}},
                 is_alone ? "" : "(");
    edit_replace((Place){source, {node->target_text.end, node->value_text.begin}},
                 *copy ? " = [" : " = ");
    edit_replace((Place){source, {node->value_text.end, node->place.span.end}},
                 text_format("%s%s", copy, is_alone ? "" : ")"));
}

// In -dealloc, ARC itself releases the ivars.
static bool is_left_to_arc(Node *node) {
    Node *use = use_in(node->target);
    return use && is_in_dealloc(node) && is_own_ivar(node, use) && !has_effects(node->target) &&
           only_counting_follows(node);
}

void rule_counting(Node *node, bool is_counted) {
    switch (node->operation) {
    case RETAIN:
    case AUTORELEASE: drop(node); break;
    case RELEASE:
        if (!is_counted || (use_in(node->target) && has_effects(node->target)))
            drop(node);
        else
            release(node);
        break;
    case DESTROY: (is_left_to_arc(node) ? rewrite_remove : store_nil)(node); break;
    case ASSIGN: assign(node); break;
    case SUPER_DEALLOC:
        if (is_in_dealloc(node))
            rewrite_remove(node);
        else
            report(node->place, "[super dealloc] is sent outside -dealloc",
                   "release the object instead");
        break;
    case STORE:
        if (node->kind != CXCursor_VarDecl && is_nil(node->value) && is_object(node) &&
            is_written_out(node) && is_statement(node) && is_left_to_arc(node))
            rewrite_remove(node);
        break;
    default: break;
    }
}
