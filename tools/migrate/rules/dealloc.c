// -dealloc and -finalize.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/uses.h"

#include <string.h>

static bool is_own_ivar(const Node *node, Node *use) {
    return use && use->variable->storage == IVAR && (!use->first || is_self(uncast(use->first))) &&
           text_equals(class_name_of_ivar(use->variable), node->function->parent->name);
}

static bool is_self_passed_after(Node *node) {
    for (Node *each = node; (each = walk(node->function, each));)
        if (is_self(each) && !holds(node, each) && !dressed(each)->parent->variable) return true;
    return false;
}

// ARC releases ivars only after the superclass's -dealloc, which can call this class's methods.
bool is_left_to_arc(Node *node) {
    if (!is_in_dealloc(node) || node->is_in_definition ||
        !is_own_ivar(node, use_in(node->target)) || has_effects(node->target))
        return false;
    CXCursor superclass = superclass_of(class_around(node));
    bool is_above_root = is_class(superclass) && (is_class(superclass_of(superclass)) ||
                                                  is_declared_in_project(superclass));
    bool is_last = !next_events(node, node->target, OTHER_CODE_RUNS);
    if (node->operation != RELEASE) return is_last && !is_above_root;
    // After a plain release, those methods may still count on another owner of the object.
    return is_self_passed_after(node) ||
           (is_last && !(is_above_root && is_declared_in_project(superclass)));
}

static void remove_method(const Node *method) {
    Source *source = method->place.source;
    Place place = method->place;
    unsigned next = source_next_line(source, place.span.end),
             after = source_next_line(source, next);
    // The blank line after it goes too.
    if (token_at(source, place.span.end).begin >= after &&
        !strchr(source_text((Place){source, {place.span.end, after}}), '/') &&
        source_starts_line(source, place.span.begin))
        place.span.end = next;
    edit_remove(place);
}

static Node *method_beside(const Node *method, const char *name) {
    FOR_EACH_PART(each, method->parent)
        if (each->kind == CXCursor_ObjCInstanceMethodDecl && text_equals(each->name, name))
            return each;
    return NULL;
}

static bool is_left_empty(const Node *body) {
    FOR_EACH_PART(statement, body)
        if (!statement->is_removed && statement->kind != CXCursor_NullStmt) return false;
    // Comments and preprocessor lines are kept, and so the method is.
    const char *text = source_text(body->place);
    return !strchr(text, '#') && !strstr(text, "//") && !strstr(text, "/*");
}

static void convert_finalize(Node *method) {
    for (Node *each = method; each; each = walk(method, each))
        if (is_message(each, "finalize") && each->is_to_super) rewrite_remove(each);
    if (is_left_empty(method->last))
        remove_method(method);
    else
        edit_replace((Place){method->place.source, token_find(method->place, "finalize")},
                     "dealloc");
}

static void check_chaining(Node *method) {
    Node *last = NULL;
    FOR_EACH_PART(each, method->last)
        if (each->kind != CXCursor_NullStmt) last = each;
    if (!last || bare(last)->operation != SUPER_DEALLOC)
        report(method->place,
               "-dealloc does not end with [super dealloc], which ARC always sends last",
               "make that its last statement, or leave this file out");
    for (Node *each = method; each; each = walk(method, each)) {
        if (each->kind != CXCursor_ReturnStmt || enclosing(each, CXCursor_BlockExpr)) continue;
        Node *before = statement_before(each);
        if (!before || bare(before)->operation != SUPER_DEALLOC)
            report(each->place, "-dealloc returns without [super dealloc], which ARC always sends",
                   "let the object end, or leave this file out");
    }
}

void rule_dealloc(Node *node, bool is_counted) {
    if (node->kind != CXCursor_ObjCInstanceMethodDecl || !body_of(node)) return;
    if (!is_counted && text_equals(node->name, "finalize")) convert_finalize(node);
    if (!is_in_dealloc(node)) return;
    if (is_counted) check_chaining(node);
    if (is_left_empty(node->last))
        remove_method(node);
    else if (!is_counted)
        report(node->place, "this -dealloc never ran under the collector, and would now",
               method_beside(node, "finalize") ? "merge it with -finalize"
                                               : "remove it, or rename it -finalize");
}
