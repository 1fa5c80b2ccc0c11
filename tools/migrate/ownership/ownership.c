#include "migrate/ownership/ownership.h"

#include "common/text.h"

#include <ctype.h>
#include <string.h>

bool is_in_family(const char *selector, const char *family) {
    const char *rest = text_after(selector + strspn(selector, "_"), family);
    return rest && !islower((unsigned char)*rest);
}

bool has_owning_name(const char *selector) {
    for (const char *const *each = WORDS("alloc", "new", "copy", "mutableCopy", "init"); *each;
         each++)
        if (is_in_family(selector, *each)) return true;
    return false;
}

bool is_in_initializer(const Node *node) {
    const Node *method = node->function;
    return method && method->kind == CXCursor_ObjCInstanceMethodDecl &&
           is_in_family(method->name, "init") &&
           is_object_type(clang_getCursorResultType(method->cursor));
}

bool is_in_dealloc(const Node *node) {
    return node->function && node->function->kind == CXCursor_ObjCInstanceMethodDecl &&
           text_equals(node->function->name, "dealloc");
}

static enum CXChildVisitResult read_attribute(CXCursor cursor, CXCursor parent, CXClientData data) {
    (void)parent;
    if (cursor.kind == CXCursor_NSReturnsRetained) *(bool *)data = true;
    if (cursor.kind == CXCursor_NSReturnsNotRetained) *(bool *)data = false;
    return CXChildVisit_Continue;
}

static bool gives_owned_result(CXCursor callee, bool by_name) {
    if (clang_Cursor_hasAttrs(callee)) clang_visitChildren(callee, read_attribute, &by_name);
    return by_name;
}

bool promises_owned_result(const Node *function) {
    return gives_owned_result(function->cursor,
                              is_method(function) && has_owning_name(function->name));
}

static bool has_word(const char *name, const char *word) {
    for (; (name = strstr(name, word)); name++)
        if (!islower((unsigned char)name[strlen(word)])) return true;
    return false;
}

bool is_created(Node *node) {
    node = uncast(node);
    if (is_call(node, WORDS("CFMakeCollectable"))) return is_created(node->last);
    if (node->kind != CXCursor_CallExpr || !is_c_pointer(node)) return false;
    // The Create rule is only for Core Foundation's types.
    const char *type = string_of(clang_getTypeSpelling(clang_getCursorType(node->cursor)));
    return text_ends_with(type, "Ref") &&
           (has_word(node->name, "Create") || has_word(node->name, "Copy") ||
            is_call(node, WORDS("CFRetain", "CFBridgingRetain")));
}

bool is_immortal(Node *node) {
    node = uncast(node);
    if (node->kind == CXCursor_ConditionalOperator)
        return is_immortal(node->first->next) && is_immortal(node->last);
    if (node->operation == STORE) return is_immortal(node->value);
    return is_nil(node) || node->kind == CXCursor_ObjCStringLiteral;
}

bool is_plain_value(CXType type) {
    return text_is_one_of(class_of(type),
                          WORDS("NSString", "NSMutableString", "NSData", "NSMutableData",
                                "NSNumber", "NSDate", "NSCharacterSet", "NSMutableCharacterSet"));
}

static bool is_init_message(const Node *node) {
    return node->kind == CXCursor_ObjCMessageExpr && is_in_family(node->name, "init") &&
           is_object(node);
}

Node *carrier(Node *node) {
    for (;;) {
        node = dressed(node);
        Node *parent = node->parent;
        bool is_branch = parent->kind == CXCursor_ConditionalOperator && node != parent->first;
        if (!is_branch && !(is_init_message(parent) && parent->target == node)) return node;
        node = parent;
    }
}

Node *subject(Node *node) {
    for (node = bare(node); is_init_message(node) && node->target;) node = bare(node->target);
    return use_in(node);
}

Node *action_on(Node *use) {
    if (use->operation == STORE) return use;
    if (clang_isDeclaration(use->kind)) return NULL;
    Node *top = use;
    if (type_of(use).kind == CXType_ConstantArray)
        while (is_cast(top->parent) ||
               (top->parent->kind == CXCursor_ArraySubscriptExpr && top == top->parent->first))
            top = top->parent;
    top = carrier(top);
    Node *action = top->parent;
    if (!action->operation || action->target != top) return NULL;
    // Otherwise the new reference goes elsewhere.
    return action->operation != RETAIN || is_discarded(action) ? action : NULL;
}

bool is_overwritten(Node *use) {
    const Node *action = action_on(use);
    return action && action->operation == STORE;
}

Node *first_use(Node *use) {
    while (use->previous_use) use = use->previous_use;
    return use;
}

// As in `old = _name; _name = [name retain]; [old release];`.
static bool takes_from_slot(Node *value) {
    Node *use = use_in(value);
    if (!is_slot(use) || !is_object(bare(value))) return false;
    for (Node *each = use->next_use; each; each = each->next_use) {
        if (is_giving_up(action_on(each))) return false;
        if (is_overwritten(each)) return true;
    }
    return false;
}

bool is_acquired(Node *use) {
    Node *action = action_on(use);
    if (!action) return use->is_consumed;
    if (action->operation == STORE)
        return is_owned(action->value) || takes_from_slot(action->value);
    return action->operation == RETAIN || action->operation == ASSIGN;
}

bool is_jump(const Node *statement) {
    return statement->kind == CXCursor_ReturnStmt || statement->kind == CXCursor_BreakStmt ||
           statement->kind == CXCursor_ContinueStmt || statement->kind == CXCursor_GotoStmt ||
           statement->kind == CXCursor_ObjCAtThrowStmt;
}

static bool are_alternatives(const Node *one, const Node *other) {
    for (; one->parent; one = one->parent)
        if (holds(one->parent, other))
            return one->parent->kind == CXCursor_IfStmt && !holds(one, other) &&
                   one != one->parent->first && !holds(one->parent->first, other);
    return false;
}

// Whether one path can pass both, going by the shape of the code.
static bool shares_path(Node *action, const Node *use) {
    const Node *block = enclosing(action, CXCursor_CompoundStmt);
    if (are_alternatives(action, use)) return false;
    return !block || holds(block, use) || !is_jump(block->last);
}

// How many references the variable owns beyond those that the function itself gives up.
static int surplus(Node *use) {
    int count = 0;
    Node *each = use;
    while (each->previous_use &&
           !(each != use && is_overwritten(each) && !holds(action_on(each), use) &&
             holds(enclosing(each, CXCursor_CompoundStmt), use)))
        each = each->previous_use;
    for (; each; each = each->next_use) {
        Node *action = action_on(each);
        if (!action) count += each->is_consumed;
        if (!action || holds(action, use) || !shares_path(action, use)) continue;
        if (action->operation == STORE || action->operation == ASSIGN) {
            if (each->order > use->order) break;
            if (!is_immortal(action->value)) count = is_acquired(each);
        } else if (action->operation == RETAIN) {
            count++;
        } else if (count > 0) {
            count--;
        }
    }
    return count;
}

static bool find_ownership(Node *node) {
    if (node->operation) return node->operation == RETAIN;
    if (!is_object(node)) return false;
    if (node->variable) return is_local(node) && surplus(node) > 0;
    if (is_cast(node)) return is_created(node->last);
    if (node->kind == CXCursor_ConditionalOperator)
        return is_owned(node->first->next) || is_owned(node->last);
    if (is_call(node, WORDS("NSMakeCollectable"))) return true;
    if (node->kind != CXCursor_ObjCMessageExpr && node->kind != CXCursor_CallExpr) return false;
    return gives_owned_result(clang_getCursorReferenced(node->cursor),
                              node->kind == CXCursor_ObjCMessageExpr &&
                                  has_owning_name(node->name));
}

bool is_owned(Node *node) {
    node = bare(node);
    if (!node->ownership) {
        node->ownership = -1;
        if (find_ownership(node)) node->ownership = 1;
    }
    return node->ownership > 0;
}

static bool autoreleases(Node *function) {
    for (Node *each = function; each; each = walk(function, each))
        if (each->operation == AUTORELEASE && bare(each->target)->operation != RETAIN) return true;
    return false;
}

// A method of the same class that makes an object, or a class method with a factory's name.
static bool is_factory(Node *call) {
    if (call->is_to_class || (call->target && !is_object(bare(call->target))))
        return !text_after(call->name, "shared") && !text_after(call->name, "default") &&
               !text_after(call->name, "standard") && !text_after(call->name, "current") &&
               !text_after(call->name, "main") &&
               !text_is_one_of(call->name, WORDS("null", "processInfo"));
    if (!call->function) return false;
    FOR_EACH_PART(sibling, call->function->parent)
        if (text_equals(sibling->name, call->name) && autoreleases(sibling)) return true;
    return false;
}

static bool is_fragile_value(Node *node, int depth) {
    enum { MOST_COPIES = 4 };
    node = bare(node);
    if (node->operation == AUTORELEASE) return true;
    if (node->operation || !is_object(node)) return false;
    if (node->kind == CXCursor_ConditionalOperator)
        return is_fragile_value(node->first->next, depth) || is_fragile_value(node->last, depth);
    if (node->kind == CXCursor_ObjCMessageExpr || node->kind == CXCursor_CallExpr)
        return is_owned(node) || is_factory(node);
    if (!node->variable || !is_local(node)) return false;
    if (depth == MOST_COPIES || is_owned(node)) return true;
    for (Node *each = first_use(node); each; each = each->next_use) {
        Node *action = action_on(each);
        if (action && action->operation == AUTORELEASE) return true;
        if (action && is_overwritten(each) && each->order < node->order && !holds(action, node) &&
            !is_owned(action->value) && is_fragile_value(action->value, depth + 1))
            return true;
    }
    return false;
}

bool is_fragile(Node *node) { return is_fragile_value(node, 0); }

static bool has_jump_between(Node *from, const Node *to) {
    for (Node *each = from; each && each != to; each = walk(from->function, each))
        if (is_jump(each) && each->kind != CXCursor_ReturnStmt) return true;
    return false;
}

// The store is certain to come before any later use in its block.
static bool is_fresh_start(Node *use, const Node *node) {
    Node *store = action_on(use);
    return is_overwritten(use) && holds(dressed(store)->parent, node) &&
           !mentions(store->value, use->variable);
}

static bool is_read_in_next_turn(const Node *node, Node *use) {
    for (const Node *loop = node->parent; loop != node->function; loop = loop->parent) {
        if (use->variable->declaration && holds(loop, use->variable->declaration)) return false;
        if (!is_loop(loop)) continue;
        Node *first = use;
        while (first->previous_use && holds(loop, first->previous_use)) first = first->previous_use;
        if (!is_fresh_start(first, node)) return true;
    }
    return false;
}

bool is_read_after(Node *node, Node *use) {
    const Node *block = dressed(node)->parent;
    bool leaves = block->kind == CXCursor_CompoundStmt &&
                  block->last->kind == CXCursor_ReturnStmt &&
                  !enclosing(node, CXCursor_ObjCAtTryStmt);
    for (Node *each = use->next_use; each && (!leaves || holds(block, each));
         each = each->next_use) {
        if (holds(node, each) || are_alternatives(node, each)) continue;
        if (!is_overwritten(each)) return true;
        if (is_fresh_start(each, node) && !has_jump_between(node, each)) return false;
    }
    if (leaves) return false;
    // A goto may lead back to an earlier use.
    for (Node *each = node->function; each && each != node; each = walk(node->function, each))
        if (each->kind == CXCursor_LabelStmt) return true;
    return is_read_in_next_turn(node, use);
}

static bool has_calls_between(Node *use, Node *release) {
    Node *statement = use;
    while (!holds(statement->parent, release)) statement = statement->parent;
    for (Node *each = statement->next; each && each != release;
         each = walk(release->function, each))
        if (!each->operation &&
            (each->kind == CXCursor_CallExpr || each->kind == CXCursor_ObjCMessageExpr))
            return true;
    return false;
}

static bool is_kept_for_pool(Node *node) {
    node = bare(node);
    return node->operation == AUTORELEASE && bare(node->target)->operation == RETAIN;
}

bool needs_precise_lifetime(Node *declaration) {
    if (!declaration->function || !is_object(declaration)) return false;
    bool matters = !is_plain_value(type_of(declaration));
    Node *last = declaration;
    for (Node *use = declaration; use; use = use->next_use) {
        Node *action = action_on(use), *user = dressed(use)->parent;
        matters |= user->kind == CXCursor_ObjCMessageExpr && is_c_pointer(user);
        if (matters && action && is_overwritten(use) && is_kept_for_pool(action->value))
            return true;
        if (matters && user->operation == RETAIN && is_giving_up(dressed(user)->parent) &&
            is_discarded(dressed(user)->parent))
            return true;
        if (!is_giving_up(action))
            last = use;
        else if (matters && action->operation != AUTORELEASE && has_calls_between(last, action))
            return true;
    }
    return false;
}

bool ends_by_exit(const Node *function) {
    if (!function || !text_equals(function->name, "main")) return false;
    Node *body = function->last;
    if (!body || !body->last || !is_call(bare(body->last), WORDS("exit"))) return false;
    for (Node *each = body; each; each = walk(body, each))
        if (each->kind == CXCursor_ReturnStmt) return false;
    for (Node *each = body->first; each; each = each->next)
        if (is_giving_up(bare(each)) && is_pool(bare(bare(each)->target))) return false;
    return true;
}
