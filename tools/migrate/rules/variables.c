// What ARC asks of local variables.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/calls.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/facts.h"
#include "migrate/ownership/keepers.h"

#include <string.h>

static bool declares_object(const Node *statement) {
    if (statement->kind != CXCursor_DeclStmt || statement->first->is_handled) return false;
    FOR_EACH_PART(each, statement)
        if (each->variable && is_local(each) && is_object(each)) return true;
    return false;
}

// A jump may not pass the declaration of a strong variable.
void rule_case(Node *node) {
    if (!is_case(node) || node->parent->kind != CXCursor_CompoundStmt) return;
    Node *next = node->next, *label = node;
    while (is_case(label->last)) label = label->last;
    bool needs_braces = declares_object(label->last);
    for (; next && !is_case(next); next = next->next) needs_braces |= declares_object(next);
    if (!needs_braces || !next || !is_written_out(label) || !is_written_out(next)) return;
    for (Node *each = node; each != next; each = walk(node->parent, each))
        if (each->kind == CXCursor_VarDecl && is_used_from(each, next))
            report(
                each->place,
                text_format("'%s' is declared under one case and used under another", each->name),
                "declare it before the switch");
    edit_insert(node->place.source, token_find(label->place, ":").end, " {");
    rewrite_insert_before(next, "}");
}

// It is treated as an assign property is: weak if it can be.
static void make_unretained(Node *node, Span keyword, bool is_set_later) {
    Source *source = node->place.source;
    Slot *slot = slot_named(text_format("%s %u", source->path, keyword.begin));
    slot->name = node->name;
    slot->borrowed = node->place;
    slot->is_left_pointing = true;
    facts_note_type(slot, type_of(node));
    APPEND(slot->attributes,
           (Attribute){{source, keyword}, is_set_later ? "__block __" : "__", ""});
    calls_note(ANY_BLOCK, slot->key);
    calls_note(node->function->name, slot->key);
    keepers_note_value(slot->key, node);
}

// Without ARC a block does not retain a __block variable.
static void convert_block_variable(Node *node, Span keyword) {
    bool is_captured = false, is_set_inside = false, is_set_later = false, owns = false,
         is_given_self = false;
    for (Node *use = node; use; use = use->next_use) {
        const Node *block = enclosing(use, CXCursor_BlockExpr);
        bool is_inside = block && !holds(block, node),
             is_set = is_overwritten(use) || is_filled(use);
        is_captured |= is_inside;
        is_set_inside |= is_inside && (is_set || action_on(use));
        is_set_later |= use != node && is_set;
        owns |= is_acquired(use);
        is_given_self |= is_overwritten(use) && is_self(bare(action_on(use)->value));
    }
    if (!is_captured || (is_set_inside && (owns || !is_given_self))) return;
    if (owns || node->parent->first != node->parent->last)
        report(
            node->place,
            text_format("ARC would have the block retain '%s', which may make a cycle", node->name),
            "keep the object in a plain variable, and give the block a __block copy of that");
    else
        make_unretained(node, keyword, is_set_later);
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

// Whether a plain value can be reached in some way that ARC does not count.
static bool is_lent(Node *use) {
    Node *user = dressed(use)->parent;
    return is_c_pointer(user) || text_after(user->name, "set") ||
           (is_stored(dressed(use)) && !is_local(holder_of(use)));
}

// As in `x = [[y retain] autorelease]`, whose only purpose is that the object last.
static bool is_kept_on_purpose(Node *use) {
    Node *value = is_overwritten(use) ? bare(action_on(use)->value) : NULL;
    return lone_autorelease_of(use) ||
           (value && value->operation == AUTORELEASE && bare(value->target)->operation == RETAIN);
}

// Other code runs between this use and the release that is the next one.
static bool is_released_later(Node *use) {
    Node *action = action_on(use), *start = action ? action : use;
    return !is_giving_up(action) &&
           (next_events(start, use, READ | STORED | OTHER_CODE_RUNS) & OTHER_CODE_RUNS) &&
           (next_events(start, use, READ | STORED) & GIVEN_UP);
}

const char *lifetime_attribute(Node *declaration) {
    if (!declaration->function || !is_object(declaration)) return "";
    bool matters = !is_plain_value(type_of(declaration));
    for (Node *use = declaration; use; use = use->next_use) matters |= is_lent(use);
    for (Node *use = declaration; use && matters; use = use->next_use)
        if (is_kept_on_purpose(use) ||
            (declaration->variable->is_followed && is_released_later(use)))
            return " __attribute__((objc_precise_lifetime))";
    return "";
}

static void make_lifetime_precise(Node *node) {
    Source *source = node->place.source;
    Span name = token_at(source, name_offset(node));
    const char *attribute = lifetime_attribute(node);
    if (!*attribute || !token_is(source, name, node->name)) return;
    if (node->kind == CXCursor_ParmDecl || token_is(source, token_at(source, name.end), ")"))
        edit_insert(source, name.begin, text_format("%s ", attribute + 1));
    else
        edit_insert(source, name.end, attribute);
}

static void keep_until_exit(Node *declaration) {
    edit_add_preamble(
        declaration->place.source,
        "// Keeps the object for as long as the process runs.%1$s"
        "#define KEEP_UNTIL_EXIT(...) \\%1$s"
        "    ((__bridge __typeof__(__VA_ARGS__))(__bridge_retained void *)(__VA_ARGS__))%1$s%1$s");
    for (Node *use = declaration; use; use = use->next_use)
        if (is_acquired(use))
            edit_wrap(bare(action_on(use)->value)->place, "KEEP_UNTIL_EXIT(", ")");
}

void rule_variable(Node *node, bool is_counted) {
    if (!is_local(node) || !clang_isDeclaration(node->kind)) return;
    if (is_counted && !node->is_hoisted && !node->is_handled) make_lifetime_precise(node);
    if (node->kind != CXCursor_VarDecl) return;
    if (node->value && is_c_pointer(node) && is_object_type(clang_getPointeeType(type_of(node))))
        qualify_pointer(node);
    if (!is_counted || !is_object(node)) return;
    if (node->leak == LASTS_UNTIL_EXIT && !node->is_handled) keep_until_exit(node);
    // A guard of some kind, which is there only to end with the pool.
    if (node->value && !node->next_use && bare(node->value)->operation == AUTORELEASE &&
        !is_passive(type_of(node)))
        keepers_note_value(UNRETAINED, node->value);
    Span keyword =
        token_find((Place){node->place.source, {node->parent->place.span.begin, name_offset(node)}},
                   "__block");
    if (has_qualifier(node, "__weak") || has_qualifier(node, "__unsafe_unretained"))
        keepers_note_value(UNRETAINED, node);
    else if (keyword.end)
        convert_block_variable(node, keyword);
}
