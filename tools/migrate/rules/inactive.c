// Code that the preprocessor skipped, in a named file or in a header of the project's.
#include "migrate/rules/rules.h"

#include "common/text.h"
#include "migrate/text/macros.h"

static bool is_implemented(const Node *root, const char *class_name) {
    FOR_EACH_PART(each, root)
        if (each->kind == CXCursor_ObjCImplementationDecl && text_equals(each->name, class_name))
            return true;
    return false;
}

static bool is_within(Place inner, Place outer) {
    return inner.source == outer.source && inner.span.begin >= outer.span.begin &&
           inner.span.end <= outer.span.end;
}

static bool is_among_ivars(Place skipped, const Node *container) {
    Span open = token_find(container->place, "{");
    bool is_of_method = container->kind == CXCursor_ObjCImplementationDecl &&
                        token_find(container->place, "(").begin < open.begin &&
                        token_find(container->place, "(").end;
    return open.end && !is_of_method && open.begin < skipped.span.begin &&
           skipped.span.begin < token_closing(skipped.source, open.begin).begin;
}

static bool may_name_class(Place word) {
    const char *text = source_text(word);
    return !text_after(text, "CF") && !text_ends_with(text, "_t") &&
           !text_is_one_of(text, WORDS("void", "char", "short", "int", "long", "unsigned", "float",
                                       "double", "const", "FILE", "*"));
}

// Such a member would compile under ARC, and be strong whether it is now or not.
static Span member_in(Place skipped, const Node *container) {
    Span found = token_find(skipped, "property");
    if (found.end || !is_among_ivars(skipped, container)) return found;
    Source *source = skipped.source;
    for (Span token = token_at(source, skipped.span.begin), before = token;
         token.begin < skipped.span.end; before = token, token = token_at(source, token.end))
        if (token_is(source, token, "id") || token_is(source, token, "^") ||
            (token_is(source, token_at(source, token.end), "*") &&
             !token_is(source, before, "struct") && may_name_class((Place){source, token})))
            return token;
    return found;
}

static void check(const Node *root, Place skipped) {
    const Node *container = root->first;
    while (container && !is_within(skipped, container->place)) container = container->next;
    const char *class_name = container ? class_declared_by(container) : NULL;
    bool is_converted = class_name && is_implemented(root, class_name);
    // The declarations of other classes stay as they are.
    if (!skipped.source->is_main && container && !container->function && !is_converted &&
        (class_name || container->kind == CXCursor_ObjCProtocolDecl))
        return;
    Span found = macros_find_counting(skipped);
    if (!found.end && is_converted) found = member_in(skipped, container);
    if (found.end && !macro_has_arc_version(skipped.source, found.begin))
        report((Place){skipped.source, found}, "code under an inactive #if manages memory",
               "convert it by hand, or run again with flags that make it active");
}

typedef struct {
    const Node *root;
    CXTranslationUnit parsed;
} Parse;

static void check_file(CXFile file, CXSourceLocation *includers, unsigned depth,
                       CXClientData context) {
    (void)includers, (void)depth;
    const Parse *parse = context;
    Source *source = source_of_file(file);
    if (!source || !source->is_editable) return;
    CXSourceRangeList *skipped = clang_getSkippedRanges(parse->parsed, file);
    for (unsigned index = 0; index < skipped->count; index++) {
        Span span;
        clang_getFileLocation(clang_getRangeStart(skipped->ranges[index]), NULL, NULL, NULL,
                              &span.begin);
        clang_getFileLocation(clang_getRangeEnd(skipped->ranges[index]), NULL, NULL, NULL,
                              &span.end);
        check(parse->root, (Place){source, span});
    }
    clang_disposeSourceRangeList(skipped);
}

void rule_inactive_code(const Node *root, CXTranslationUnit parsed) {
    clang_getInclusions(parsed, check_file, &(Parse){root, parsed});
}
