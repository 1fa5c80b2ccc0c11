#include "smalltalk/source.h"

#include "common/fail.h"
#include "common/text.h"
#include "smalltalk/list.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_ERRORS = 20, WIDEST_EXCERPT = 200 };

static unsigned error_count;

static bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

static void check_encoding(const Source *source) {
    Place place = {source, source->text, 1};
    for (utf8proc_int32_t code; *place.at; place.line += code == '\n') {
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)place.at, -1, &code);
        if (length < 0) fail_at(place, "this is not UTF-8; save the file in that encoding");
        place.at += length;
    }
}

const Source *source_read(const char *path) {
    const char *text = text_read_file(path);
    if (!text && errno == EILSEQ) fail("'%s' is not UTF-8 text; save it in that encoding", path);
    if (!text) fail("cannot read '%s': %s", path, strerror(errno));
    Source *source = NEW(Source, path, text_after(text, "\xEF\xBB\xBF") ?: text);
    check_encoding(source);
    return source;
}

// Of a very long line, only the part around the place.
static void print_excerpt(const char *start, const char *at) {
    const char *end = at + strcspn(at, "\r\n");
    if (at - start > WIDEST_EXCERPT) start = at - WIDEST_EXCERPT;
    if (end - at > WIDEST_EXCERPT) end = at + WIDEST_EXCERPT;
    while (!starts_character(*start) && start < at) start++;
    while (!starts_character(*end) && end > at) end--;
    for (const char *each = start; each < end; each++)
        fputc((unsigned char)*each < ' ' && *each != '\t' ? ' ' : *each, stderr);
    fputc('\n', stderr);
    for (const char *each = start; each < at; each++)
        if (starts_character(*each)) fputc(*each == '\t' ? '\t' : ' ', stderr);
    fputs("^\n", stderr);
}

static void report(Place place, const char *kind, const char *format, va_list arguments) {
    const char *start = place.at;
    size_t column = 1;
    for (; start > place.source->text && start[-1] != '\n'; start--)
        column += starts_character(start[-1]);
    fprintf(stderr, "%s:%u:%zu: %s: ", place.source->path, place.line, column, kind);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    print_excerpt(start, place.at);
}

static _Noreturn void give_up(void) {
    unsigned count = error_count;
    error_count = 0;
    fail("%u error%s", count, count == 1 ? "" : "s");
}

void error_at(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(place, "error", format, arguments);
    va_end(arguments);
    if (++error_count == MOST_ERRORS) give_up();
}

void fail_at(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(place, "error", format, arguments);
    va_end(arguments);
    error_count++;
    give_up();
}

void warn_at(Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(place, "warning", format, arguments);
    va_end(arguments);
}

void fail_if_errors(void) {
    if (error_count) give_up();
}
