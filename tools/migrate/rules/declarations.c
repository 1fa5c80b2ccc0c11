// What ARC asks of initializers, switches, local variables and -dealloc.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/ownership.h"
#include "migrate/tree/rewrite.h"

#include <string.h>

void rule_initializer(Node *node) {
    if (node->kind != CXCursor_ObjCMessageExpr || !is_in_initializer(node) ||
        !is_in_family(node->name, "init") || !is_object(node) || node->is_in_definition)
        return;
    if (!node->is_to_super && !(node->target && bare(node->target)->kind == CXCursor_ObjCSelfExpr))
        return;
    Node *user = dressed(node)->parent;
    if (user->kind == CXCursor_ReturnStmt ||
        (user->operation == STORE && bare(user->target)->kind == CXCursor_ObjCSelfExpr))
        return;
    Source *source = node->place.source;
    unsigned begin = node->place.span.begin;
    bool is_alone = is_statement(node);
    edit_insert(source, begin, is_alone ? "self = " : "(self = ");
    if (!is_alone)
        edit_insert(source, token_at(source, tokens_until(source, begin + 1, "").end).end, ")");
}

static bool is_label(const Node *node) {
    return node->kind == CXCursor_CaseStmt || node->kind == CXCursor_DefaultStmt;
}

static bool declares_object(const Node *statement) {
    if (statement->kind != CXCursor_DeclStmt || statement->first->is_handled) return false;
    FOR_EACH_PART(each, statement)
        if (each->variable && is_local(each) && is_object(each)) return true;
    return false;
}

// A jump may not pass the declaration of a strong variable.
void rule_case(Node *node) {
    if (!is_label(node) || node->parent->kind != CXCursor_CompoundStmt) return;
    Node *next = node->next, *label = node;
    while (is_label(label->last)) label = label->last;
    bool needs_braces = declares_object(label->last);
    for (; next && !is_label(next); next = next->next) needs_braces |= declares_object(next);
    if (!needs_braces || !next || !is_written_out(label) || !is_written_out(next)) return;
    Source *source = node->place.source;
    unsigned begin = next->place.span.begin, line = source_line_start(source, begin);
    edit_insert(source, token_find(label->place, ":").end, " {");
    if (source_starts_line(source, begin))
        edit_insert(
            source, line,
            text_format("%s}%s", source_text((Place){source, {line, begin}}), source->newline));
    else
        edit_insert(source, begin, "} ");
}

// Without ARC a block does not retain a __block variable.
static void convert_block_variable(Node *node, Span keyword) {
    bool is_captured = false, is_set_inside = false, is_set_later = false, owns = false;
    for (Node *use = node; use; use = use->next_use) {
        const Node *block = enclosing(use, CXCursor_BlockExpr);
        bool is_inside = block && !holds(block, node),
             is_set = is_overwritten(use) || is_address(dressed(use)->parent);
        is_captured |= is_inside;
        is_set_inside |= is_inside && (is_set || action_on(use));
        is_set_later |= use != node && is_set;
        owns |= is_acquired(use) || (is_overwritten(use) && is_fragile(action_on(use)->value));
    }
    if (!is_captured || is_set_inside) return;
    // A weak reference to an object in -dealloc is nil.
    const char *qualifier = is_in_dealloc(node) ? "__unsafe_unretained" : "__weak";
    if (owns)
        report(
            node->place,
            text_format("ARC would have the block retain '%s', which may make a cycle", node->name),
            "keep the object in a plain variable, and give the block a __block copy of that");
    else
        edit_replace((Place){node->place.source, keyword},
                     is_set_later ? text_format("__block %s", qualifier) : qualifier);
}

// A local pointer to an object variable has to say what kind of variable that is.
static void qualify_pointer(Node *node) {
    Node *value = uncast(node->value), *use = use_in(is_address(value) ? value->first : value);
    if (!is_local(use) || (!is_address(value) && use->variable->storage != PARAMETER)) return;
    Source *source = node->place.source;
    unsigned star = name_offset(node);
    while (star > node->place.span.begin && source->text[star] != '*') star--;
    if (source->text[star] != '*' ||
        strstr(source_text((Place){source, {node->place.span.begin, star}}), "__"))
        return;
    edit_insert(source, star, is_address(value) ? "__strong " : "__autoreleasing ");
}

static void make_lifetime_precise(Node *node) {
    Source *source = node->place.source;
    Span name = token_at(source, name_offset(node));
    if (!token_is(source, name, node->name)) return;
    if (node->kind == CXCursor_ParmDecl || token_is(source, token_at(source, name.end), ")"))
        edit_insert(source, name.begin, PRECISE_LIFETIME " ");
    else
        edit_insert(source, name.end, " " PRECISE_LIFETIME);
}

void rule_variable(Node *node, bool is_counted) {
    bool declares_local = node->variable && clang_isDeclaration(node->kind) && is_local(node);
    if (is_counted && declares_local && !node->is_hoisted && !node->is_handled &&
        needs_precise_lifetime(node))
        make_lifetime_precise(node);
    if (node->kind != CXCursor_VarDecl || !is_local(node)) return;
    if (node->value && is_c_pointer(node) && is_object_type(clang_getPointeeType(type_of(node))))
        qualify_pointer(node);
    if (!is_counted || !is_object(node)) return;
    Place before_name = {node->place.source, {node->parent->place.span.begin, name_offset(node)}};
    Span keyword = token_find(before_name, "__block");
    if (keyword.end && !token_find(before_name, "__weak").end &&
        !token_find(before_name, "__unsafe_unretained").end)
        convert_block_variable(node, keyword);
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
    Node *last = method->last->last;
    while (last && last->kind == CXCursor_NullStmt) {
        Node *before = NULL;
        for (Node *each = method->last->first; each != last; each = each->next) before = each;
        last = before;
    }
    if (!last || bare(last)->operation != SUPER_DEALLOC)
        report(method->place,
               "-dealloc does not end with [super dealloc], which ARC always sends last",
               "make that its last statement, or leave this file out");
}

void rule_dealloc(Node *node, bool is_counted) {
    if (node->kind != CXCursor_ObjCInstanceMethodDecl || !node->last ||
        node->last->kind != CXCursor_CompoundStmt)
        return;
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
