#include "migrate/text/macros.h"

#include "migrate/text/tokens.h"

#include <string.h>

static unsigned before_line_end(const Source *source, unsigned offset) {
    if (offset > 0 && source->text[offset - 1] == '\n') offset--;
    return offset - (offset > 0 && source->text[offset - 1] == '\r');
}

static bool is_continued(const Source *source, unsigned line_start) {
    unsigned end = before_line_end(source, line_start);
    return end > 0 && source->text[end - 1] == '\\';
}

Span macro_definition_around(const Source *source, unsigned offset) {
    unsigned begin = source_line_start(source, offset), end = source_next_line(source, offset);
    while (is_continued(source, begin)) begin = source_line_start(source, begin - 1);
    Span hash = token_at(source, begin);
    if (hash.begin >= offset || !token_is(source, hash, "#") ||
        !token_is(source, token_at(source, hash.end), "define"))
        return (Span){0, 0};
    while (end < source->size && is_continued(source, end)) end = source_next_line(source, end);
    return (Span){hash.begin, before_line_end(source, end)};
}

// Whether an #if that is open at the offset asks about ARC.
static bool depends_on_arc(const Source *source, unsigned offset) {
    unsigned depth = 0, depth_of_question = 0;
    for (Span token = token_at(source, 0); token.begin < offset;
         token = token_at(source, token.end)) {
        if (token_is(source, token, "objc_arc") && !depth_of_question) depth_of_question = depth;
        if (!token_is(source, token, "#")) continue;
        Span word = token_at(source, token.end);
        depth += token_is_one_of(source, word, WORDS("if", "ifdef", "ifndef"));
        if (token_is(source, word, "endif") && depth-- == depth_of_question) depth_of_question = 0;
    }
    return depth_of_question;
}

bool macro_has_arc_version(Source *source, unsigned offset) {
    return strstr(source->text, "objc_arc") && depends_on_arc(source, offset);
}

static bool is_counting_macro(const Source *source, Span token) {
    return token_is_one_of(source, token,
                           WORDS("RETAIN", "RELEASE", "AUTORELEASE", "TEST_RETAIN", "TEST_RELEASE",
                                 "TEST_AUTORELEASE", "ASSIGN", "ASSIGNCOPY", "ASSIGNMUTABLECOPY",
                                 "DESTROY", "CREATE_AUTORELEASE_POOL"));
}

static bool manages_memory(const Source *source, Span token) {
    // These are common names of variables too.
    if (token_is_one_of(source, token, WORDS("new", "copy", "mutableCopy", "drain")))
        return token_is(source, token_at(source, token.end), "]");
    return is_counting_macro(source, token) ||
           token_is_one_of(source, token,
                           WORDS("retain", "release", "autorelease", "retainCount", "dealloc",
                                 "finalize", "assign", "alloc", "allocWithZone", "copyWithZone",
                                 "NSAutoreleasePool", "NSMakeCollectable",
                                 "NSAllocateCollectable"));
}

Span macros_find_counting(Place skipped) {
    Source *source = skipped.source;
    for (Span token = token_at(source, skipped.span.begin); token.begin < skipped.span.end;
         token = token_at(source, token.end)) {
        if (manages_memory(source, token)) return token;
        // Converted code no longer uses these, so another platform's definitions can stay.
        if (token_is(source, token, "define") &&
            is_counting_macro(source, token_at(source, token.end))) {
            Span definition = macro_definition_around(source, token.begin);
            if (definition.end) token = definition;
        }
    }
    return (Span){0, 0};
}
