#include "migrate/text/tokens.h"

#include <ctype.h>
#include <string.h>

static bool is_in_word(unsigned char byte) {
    return isalnum(byte) || byte == '_' || byte == '$' || byte >= 0x80;
}

static const char *skip_space(const char *at) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v\\");
        if (at[0] != '/' || (at[1] != '/' && at[1] != '*')) return at;
        const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
        at = end ? end + 2 : at + strcspn(at, "\r\n");
    }
}

Span token_at(const Source *source, unsigned offset) {
    if (offset == 0 && strncmp(source->text, "\xef\xbb\xbf", 3) == 0) offset = 3;
    const char *begin = skip_space(source->text + offset), *end = begin;
    if (*begin == '"' || *begin == '\'') {
        for (end++; *end && *end != *begin && *end != '\n'; end++)
            if (*end == '\\' && end[1]) end += end[1] == '\r' && end[2] == '\n' ? 2 : 1;
        end += *end == *begin;
    } else {
        while (is_in_word(*end)) end++;
        end += end == begin && *end;
    }
    return (Span){begin - source->text, end - source->text};
}

bool token_is(const Source *source, Span token, const char *text) {
    size_t size = token.end - token.begin;
    return strlen(text) == size && memcmp(source->text + token.begin, text, size) == 0;
}

bool token_is_one_of(const Source *source, Span token, const char *const *choices) {
    while (*choices && !token_is(source, token, *choices)) choices++;
    return *choices;
}

Span token_find(Place place, const char *text) {
    for (Span token = token_at(place.source, place.span.begin);
         token.begin < place.span.end && token.begin < token.end;
         token = token_at(place.source, token.end))
        if (token_is(place.source, token, text)) return token;
    return (Span){0, 0};
}

Span tokens_until(const Source *source, unsigned offset, const char *stops) {
    Span token = token_at(source, offset), all = {token.begin, token.begin};
    for (int depth = 0; token.begin < token.end; token = token_at(source, token.end)) {
        char first = source->text[token.begin];
        if (depth == 0 && strchr(stops, first)) break;
        if (strchr("([{", first)) depth++;
        if (strchr(")]}", first) && depth-- == 0) break;
        all.end = token.end;
    }
    return all;
}

Span token_closing(const Source *source, unsigned offset) {
    return token_at(source, tokens_until(source, offset + 1, "").end);
}
