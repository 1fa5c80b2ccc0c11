// A unified diff, straight from the edits. Its lines end at a line feed alone, as git's do.
#include "migrate/text/output.h"

#include "migrate/text/edits.h"

#include <stdio.h>
#include <string.h>

enum { CONTEXT = 3 };

// Whole lines of the old text, and those that replace them in the result.
typedef struct {
    Span before, after;
} Change;

static unsigned back(const char *text, unsigned offset, int lines) {
    for (; offset > 0; offset--)
        if (text[offset - 1] == '\n' && lines-- == 0) break;
    return offset;
}

static unsigned forward(const char *text, unsigned offset, int lines) {
    while (text[offset] && lines > 0) lines -= text[offset++] == '\n';
    return offset;
}

static unsigned count_lines(const char *text, unsigned begin, unsigned end) {
    unsigned count = 0;
    for (; begin < end; count++) begin = forward(text, begin, 1);
    return count;
}

static void print_lines(char mark, const char *text, unsigned begin, unsigned end) {
    for (unsigned next; begin < end; begin = next) {
        next = forward(text, begin, 1);
        printf("%c%.*s", mark, (int)(next - begin), text + begin);
        if (text[next - 1] != '\n') puts("\n\\ No newline at end of file");
    }
}

static void print_name(const char *start, const char *side, const char *path) {
    if (!strpbrk(path, "\"\\\t\r\n")) {
        printf("%s %s/%s%s\n", start, side, path, strchr(path, ' ') ? "\t" : "");
        return;
    }
    printf("%s \"%s/", start, side);
    for (; *path; path++) printf(strchr("\"\\\t\r\n", *path) ? "\\%03o" : "%c", *path);
    puts("\"");
}

static bool starts_line(const char *text, unsigned offset) {
    return offset == 0 || text[offset - 1] == '\n';
}

// Takes the edits that share lines. `growth` is how much longer the result is so far.
static Change next_change(const Source *source, const Edit **next, unsigned *growth) {
    const Edit *last = source->edits.items + source->edits.count;
    unsigned begin = back(source->text, (*next)->span.begin, 0), end;
    unsigned begin_in_result = begin + *growth;
    do {
        const Edit *edit = (*next)++;
        end = edit->span.end;
        *growth += strlen(edit->text) - (end - edit->span.begin);
        if (!starts_line(source->text, end) || !starts_line(source->result, end + *growth))
            end = forward(source->text, end, 1);
    } while (*next < last && (*next)->span.begin <= end);
    return (Change){{begin, end}, {begin_in_result, end + *growth}};
}

static void print_file(const Source *source) {
    const char *text = source->text, *result = source->result;
    LIST(Change) changes = {0};
    unsigned growth = 0;
    for (const Edit *edit = source->edits.items; edit < source->edits.items + source->edits.count;)
        APPEND(changes, next_change(source, &edit, &growth));
    print_name("---", "a", source->shown);
    print_name("+++", "b", source->shown);
    unsigned line = 1, counted = 0, added = 0;
    FOR_EACH_ITEM(first, changes) {
        Change *last = first;
        while (last + 1 < changes.items + changes.count &&
               last[1].before.begin <= forward(text, last->before.end, 2 * CONTEXT))
            last++;
        unsigned begin = back(text, first->before.begin, CONTEXT);
        unsigned end = forward(text, last->before.end, CONTEXT);
        unsigned old_count = count_lines(text, begin, end);
        unsigned new_count = count_lines(result, first->after.begin - (first->before.begin - begin),
                                         last->after.end + (end - last->before.end));
        line += count_lines(text, counted, begin);
        counted = begin;
        printf("@@ -%u,%u +%u,%u @@\n", line, old_count, line + added, new_count);
        added += new_count - old_count;
        for (const Change *each = first; each <= last; begin = each++->before.end) {
            print_lines(' ', text, begin, each->before.begin);
            print_lines('-', text, each->before.begin, each->before.end);
            print_lines('+', result, each->after.begin, each->after.end);
        }
        print_lines(' ', text, begin, end);
        first = last;
    }
}

static int compare_paths(const void *one, const void *other) {
    return strcmp((*(Source *const *)one)->path, (*(Source *const *)other)->path);
}

void output_diff(void) {
    qsort(sources.records.items, sources.records.count, sizeof(void *), compare_paths);
    FOR_EACH_ITEM(each, sources.records)
        if (((Source *)*each)->result) print_file(*each);
}
