#include "migrate/tree/rewrite.h"

#include "common/text.h"
#include "migrate/text/macros.h"

#include <string.h>

bool is_rewritable(const Node *node) {
    if (!node->is_in_definition) return true;
    Place place = node->spelling;
    return place.source->is_editable && place.source->text[place.span.begin] == '[' &&
           !macro_has_arc_version(place.source, place.span.begin);
}

bool is_written_out(const Node *node) {
    if (node->is_macro) return true;
    CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(node->cursor));
    CXFile file, spelling_file;
    unsigned offset, spelling_offset;
    clang_getFileLocation(start, &file, NULL, NULL, &offset);
    clang_getSpellingLocation(start, &spelling_file, NULL, NULL, &spelling_offset);
    return file && clang_File_isEqual(file, spelling_file) && offset == spelling_offset;
}

unsigned name_offset(const Node *declaration) {
    unsigned offset;
    clang_getFileLocation(clang_getCursorLocation(declaration->cursor), NULL, NULL, NULL, &offset);
    return offset;
}

bool has_qualifier(const Node *declaration, const char *word) {
    Source *source = declaration->place.source;
    const Node *first =
        declaration->parent->kind == CXCursor_DeclStmt ? declaration->parent : declaration;
    bool is_for_all = false, is_for_this = false, is_past_type = false;
    // In `__weak Thing *one, *__strong other`, a word after a star is for one name.
    for (Span token = token_at(source, first->place.span.begin);
         token.begin < name_offset(declaration); token = token_at(source, token.end)) {
        is_past_type |= token_is_one_of(source, token, WORDS("*", "^"));
        is_for_this &= !token_is(source, token, ",");
        if (token_is(source, token, word)) *(is_past_type ? &is_for_this : &is_for_all) = true;
    }
    return is_for_all || is_for_this;
}

void rewrite_around_target(Node *node, const char *before, const char *after) {
    if (!is_rewritable(node)) return;
    Source *source = node->spelling.source;
    Span whole = node->spelling.span;
    // As in `return[x retain];`.
    if (whole.begin > 0 && token_at(source, whole.begin - 1).begin < whole.begin &&
        !strchr("([{=:,;?!)", source->text[whole.begin - 1]))
        before = text_format(" %s", before);
    edit_replace((Place){source, {whole.begin, node->target_text.begin}}, before);
    edit_replace((Place){source, {node->target_text.end, whole.end}}, after);
}

static bool needs_parentheses(Node *node, const char *prefix) {
    Node *target = node->target;
    if (node->is_in_definition) {
        Span first = token_at(node->spelling.source, node->target_text.begin);
        return !token_is_one_of(node->spelling.source, first, WORDS("[", "(")) ||
               token_closing(node->spelling.source, first.begin).end != node->target_text.end;
    }
    while (target->kind == CXCursor_UnexposedExpr && is_cast(target)) target = target->last;
    bool is_loose =
        target->kind == CXCursor_BinaryOperator || target->kind == CXCursor_ConditionalOperator ||
        target->kind == CXCursor_CStyleCastExpr || target->kind == CXCursor_UnaryOperator ||
        (target->kind == CXCursor_UnexposedExpr && target->first != target->last);
    const Node *user = node->parent;
    while (user->kind == CXCursor_UnexposedExpr) user = user->parent;
    return is_loose && (*prefix || (user->kind != CXCursor_ReturnStmt && user->operation != STORE));
}

void rewrite_unwrap(Node *node, const char *prefix) {
    bool wraps = needs_parentheses(node, prefix);
    rewrite_around_target(node, wraps ? text_format("%s(", prefix) : prefix, wraps ? ")" : "");
}

void rewrite_insert_before(const Node *statement, const char *text) {
    Source *source = statement->place.source;
    unsigned begin = statement->place.span.begin, line = source_line_start(source, begin);
    if (!source_starts_line(source, begin))
        return edit_insert(source, begin, text_format("%s ", text));
    const char *indentation = source_text((Place){source, {line, begin}});
    edit_insert(source, line, text_format("%s%s%s", indentation, text, source->newline));
}

Place statement_place(Node *statement) {
    Source *source = statement->place.source;
    unsigned begin = statement->place.span.begin;
    return (Place){source, {begin, token_at(source, tokens_until(source, begin, ";").end).end}};
}

bool is_statement(Node *node) {
    Node *top = dressed(node);
    if (node->is_in_definition || !is_discarded(node) || !clang_isStatement(top->parent->kind))
        return false;
    Place place = statement_place(top);
    return place.source->text[place.span.end - 1] == ';';
}

bool is_manual_only_macro(const Source *source, Span name) {
    return token_is_one_of(source, name, WORDS("IF_NO_ARC", "IF_NO_GC"));
}

// Such a macro goes with its line, once it is empty.
static Place with_wrapper(Place place) {
    Source *source = place.source;
    Span name = token_at(source, source_line_start(source, place.span.begin));
    Span open = token_at(source, name.end), close = token_at(source, place.span.end);
    if (is_manual_only_macro(source, name) &&
        token_at(source, open.end).begin == place.span.begin && token_is(source, close, ")"))
        place.span = (Span){name.begin, close.end};
    return place;
}

static bool is_plain_guard(Node *guard, const Node *body) {
    Source *source = guard->place.source;
    return guard->kind == CXCursor_IfStmt && guard->first->next == body && !body->next &&
           guard->parent->kind == CXCursor_CompoundStmt && !has_effects(guard->first) &&
           token_is(source, token_at(source, guard->place.span.begin), "if");
}

static bool has_only_removed_parts(const Node *block) {
    FOR_EACH_PART(part, block)
        if (!part->is_removed) return false;
    return !strpbrk(source_text(block->place), "#/");
}

void rewrite_remove_alone(Node *node) {
    if (!is_statement(node)) {
        if (is_rewritable(node))
            edit_replace(node->spelling.source ? node->spelling : node->place, "(void)0");
        return;
    }
    const Node *parent = dressed(node)->parent;
    Place place = with_wrapper(statement_place(dressed(node)));
    if (parent->kind == CXCursor_CompoundStmt)
        edit_remove(place);
    else
        edit_replace(place, parent->kind == CXCursor_IfStmt || is_loop(parent) ? "{}" : ";");
}

void rewrite_remove(Node *node) {
    Node *top = dressed(node), *parent = top->parent;
    rewrite_remove_alone(node);
    top->is_removed = is_statement(node) || node->is_in_definition;
    if (!is_statement(node)) return;
    bool is_braced = parent->kind == CXCursor_CompoundStmt;
    Node *guard = is_braced ? parent->parent : parent;
    if (!is_plain_guard(guard, is_braced ? parent : top) ||
        (is_braced && !has_only_removed_parts(parent)))
        return;
    guard->is_removed = true;
    Place last = is_braced ? parent->place : with_wrapper(statement_place(top));
    edit_remove((Place){last.source, {guard->place.span.begin, last.span.end}});
}
