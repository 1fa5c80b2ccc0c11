#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/ownership/counts.h"
#include "migrate/ownership/facts.h"

// What these macros hold would vanish under ARC, edits and all.
static void unwrap_manual_only_code(Place expansion) {
    Source *source = expansion.source;
    Span name = token_at(source, expansion.span.begin), open = token_at(source, name.end);
    if (!is_manual_only_macro(source, name) || !token_is(source, open, "(")) return;
    edit_replace((Place){source, {name.begin, open.end}}, "");
    edit_replace((Place){source, token_closing(source, open.begin)}, "");
}

static void find_ambiguous_messages(const Syntax *syntax, CXTranslationUnit parsed) {
    for (unsigned index = 0, count = clang_getNumDiagnostics(parsed); index < count; index++) {
        CXDiagnostic each = clang_getDiagnostic(parsed, index);
        if (!text_equals(string_of(clang_getDiagnosticOption(each, NULL)),
                         AMBIGUOUS_METHOD_WARNING))
            continue;
        CXFile file;
        unsigned offset;
        clang_getFileLocation(clang_getDiagnosticLocation(each), &file, NULL, NULL, &offset);
        const Source *source = source_of_file(file);
        FOR_EACH_ITEM(node, syntax->nodes)
            if ((*node)->place.source == source && (*node)->place.span.begin == offset)
                rule_ambiguous_message(*node);
    }
}

static void convert(Node *node, bool is_counted) {
    if (!node->is_handled) rule_counting(node, is_counted);
    rule_cast(node, is_counted);
    rule_initializer(node);
    rule_out_parameters(node, is_counted);
    rule_case(node);
    rule_variable(node, is_counted);
    rule_struct(node, is_counted);
    rule_hazards(node);
    if (!is_counted) rule_from_collector(node);
    if (is_counted && !node->is_handled) rule_owners(node);
}

static void to_arc(const Syntax *syntax, CXTranslationUnit parsed) {
    bool is_counted = syntax->unit->direction == MANUAL_TO_ARC;
    FOR_EACH_ITEM(node, syntax->nodes) rule_pool(*node);
    FOR_EACH_ITEM(node, syntax->nodes) {
        if (is_counted) facts_note(*node);
        convert(*node, is_counted);
    }
    FOR_EACH_ITEM(node, syntax->nodes) rule_dealloc(*node, is_counted);
    FOR_EACH_ITEM(expansion, syntax->expansions) unwrap_manual_only_code(*expansion);
    find_ambiguous_messages(syntax, parsed);
}

static void to_collector(const Syntax *syntax) {
    FOR_EACH_ITEM(node, syntax->nodes) {
        if (!syntax->unit->claims_arc) facts_note(*node);
        rule_to_collector(*node);
    }
}

void rules_apply(Unit *unit, CXTranslationUnit parsed) {
    Syntax syntax = {.unit = unit};
    syntax_read(&syntax, parsed);
    FOR_EACH_ITEM(node, syntax.nodes)
        if (*node == (*node)->function) counts_follow(*node);
    rule_properties(&syntax.root, unit->direction);
    unit->direction == TO_COLLECTOR ? to_collector(&syntax) : to_arc(&syntax, parsed);
    rule_inactive_code(&syntax.root, parsed);
    syntax_free(&syntax);
}
