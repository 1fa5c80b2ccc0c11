#include "migrate/rules/rules.h"

#include "migrate/text/macros.h"

static void check_inactive_code(Source *source, CXTranslationUnit parsed) {
    CXSourceRangeList *skipped =
        clang_getSkippedRanges(parsed, clang_getFile(parsed, source->path));
    for (unsigned index = 0; index < skipped->count; index++) {
        Span span;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[index]), NULL, NULL, NULL,
                              &span.begin);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[index]), NULL, NULL, NULL,
                              &span.end);
        macros_check_inactive((Place){source, span});
    }
    clang_disposeSourceRangeList(skipped);
}

static void convert(Node *node, bool is_counted) {
    if (!node->is_handled) rule_counting(node, is_counted);
    rule_cast(node, is_counted);
    rule_initializer(node);
    rule_case(node);
    rule_variable(node, is_counted);
    rule_hazards(node);
    if (!is_counted) rule_from_collector(node);
    if (is_counted && !node->is_handled) rule_owners(node);
}

void rules_apply(Unit *unit, CXTranslationUnit parsed) {
    Syntax syntax = {.unit = unit};
    syntax_read(&syntax, parsed);
    bool is_counted = unit->direction != COLLECTED_TO_ARC;
    FOR_EACH_ITEM(node, syntax.nodes) {
        rule_properties(*node, unit->direction);
        if (is_counted && !(unit->claims_arc && unit->direction == TO_COLLECTOR)) rule_slots(*node);
    }
    if (unit->direction == TO_COLLECTOR) {
        FOR_EACH_ITEM(node, syntax.nodes) rule_to_collector(*node);
    } else {
        FOR_EACH_ITEM(node, syntax.nodes) rule_pool(*node);
        FOR_EACH_ITEM(node, syntax.nodes) convert(*node, is_counted);
        FOR_EACH_ITEM(node, syntax.nodes) rule_dealloc(*node, is_counted);
    }
    check_inactive_code(unit->source, parsed);
    syntax_free(&syntax);
}
