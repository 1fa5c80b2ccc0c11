// An @autoreleasepool is a scope, and the old pool was none. What is declared inside it and is
// still needed after it has to be declared before it.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/uses.h"

static bool is_pointed_to(Node *declaration) {
    for (Node *use = declaration->next_use; use; use = use->next_use) {
        Node *top = use;
        while (clang_isExpression(top->parent->kind) && !top->parent->operation &&
               !is_send(top->parent))
            top = top->parent;
        bool is_decayed = is_array(type_of(use)), is_addressed = false;
        for (const Node *each = use; each != top->parent; each = each->parent)
            is_addressed |= is_address(each);
        if ((is_decayed || is_addressed) && is_c_pointer(top) && is_stored(top)) return true;
    }
    return false;
}

static bool has_destructor(const Node *declaration) {
    return type_of(declaration).kind == CXType_Record && !clang_isPODType(type_of(declaration));
}

static bool is_needed_after(Node *declaration, const Node *drain) {
    if (!declaration->variable || !drain->next) return false;
    if (is_used_from(declaration, drain->next)) return true;
    bool only_returns = drain->next->kind == CXCursor_ReturnStmt && !has_effects(drain->next);
    return is_local(declaration) && !only_returns &&
           (is_pointed_to(declaration) || has_destructor(declaration));
}

// Higher up, the declaration would hide another variable of its name.
static bool would_hide(Node *open, const Node *declaration) {
    for (Node *each = open; each != declaration; each = walk(open->parent, each))
        if (each->variable && text_equals(each->name, declaration->name) &&
            !holds(open->parent,
                   each->variable->declaration ? each->variable->declaration : open->function))
            return true;
    return false;
}

static bool can_move(Node *open, Node *declaration) {
    CXType type = type_of(declaration);
    return is_local(declaration) && !has_destructor(declaration) &&
           type.kind != CXType_VariableArray && !clang_isConstQualifiedType(type) &&
           !would_hide(open, declaration) && is_written_out(declaration->parent);
}

// Returns the text that declares it, or NULL. Its value, if any, stays behind as an assignment.
static const char *move(Node *open, Node *declaration) {
    Node *statement = declaration->parent;
    Source *source = statement->place.source;
    unsigned begin = statement->place.span.begin;
    Span name = token_at(source, name_offset(declaration));
    if (statement->first != statement->last || !can_move(open, declaration)) return NULL;
    const char *attribute = lifetime_attribute(declaration);
    declaration->is_hoisted = true;
    if (!declaration->value) {
        Place whole = statement_place(statement);
        edit_remove(whole);
        return text_format("%s%s;", source_text((Place){source, {begin, whole.span.end - 1}}),
                           attribute);
    }
    if (!token_is(source, token_at(source, name.end), "=") ||
        declaration->value->kind == CXCursor_InitListExpr)
        return NULL;
    edit_replace((Place){source, {begin, name.begin}}, "");
    return text_format("%s%s;", source_text((Place){source, {begin, name.end}}), attribute);
}

const char *hoist_declarations(Node *open, const Node *drain) {
    const char *hoisted = "",
               *new_line = source_new_line(open->place.source, open->place.span.begin);
    for (Node *statement = open->next; statement != drain; statement = statement->next) {
        if (statement->kind != CXCursor_DeclStmt) continue;
        FOR_EACH_PART(each, statement) {
            if (!is_needed_after(each, drain)) continue;
            const char *text = move(open, each);
            if (text)
                hoisted = text_format("%s%s%s", hoisted, text, new_line);
            else
                report(
                    each->place,
                    text_format("'%s' is declared inside a pool and needed after it", each->name),
                    "declare it before the pool");
        }
    }
    return hoisted;
}
