#include "migrate/text/source.h"

#include "common/text.h"
#include "common/tree.h"
#include "migrate/text/macros.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    Place place;
    const char *text;
} Report;

Table sources;
static Table project_folders;
static LIST(Report) reports;

static const char *below(const char *path, const char *folder) {
    const char *rest = text_after(path, text_equals(folder, "/") ? "" : folder);
    return rest && *rest == '/' ? rest + 1 : NULL;
}

void source_add_project_folder(const char *folder) {
    table_get(&project_folders, folder, sizeof folder);
}

bool source_is_in_project(const char *path) {
    static const char *own_headers;
    if (!own_headers) own_headers = realpath(tree_path("include"), NULL);
    if (own_headers && below(path, own_headers)) return false;
    FOR_EACH_ITEM(folder, project_folders.records)
        if (below(path, *(const char **)*folder)) return true;
    return false;
}

static const char *relative_path(const char *path) {
    char *folder = allocated(realpath(".", NULL));
    const char *up = "";
    for (; !below(path, folder); up = text_format("../%s", up)) *strrchr(folder, '/') = '\0';
    return text_format("%s%s", up, below(path, folder));
}

Source *source_open(const char *path) {
    Source *source = table_get(&sources, path, sizeof *source);
    if (source->text) return source;
    source->shown = relative_path(path);
    source->text = text_read_file(path);
    if (!source->text && errno == EILSEQ)
        fail("'%s' holds a zero byte; save it as UTF-8", source->shown);
    if (!source->text) fail("cannot read '%s': %s", source->shown, strerror(errno));
    if (strlen(source->text) > INT_MAX) fail("'%s' is larger than 2 GB", source->shown);
    source->size = strlen(source->text);
    const char *end = source->text + strcspn(source->text, "\r\n");
    source->newline = *end != '\r' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
    source->is_editable = source_is_in_project(path);
    return source;
}

char *source_text(Place place) {
    unsigned size = place.span.end > place.span.begin ? place.span.end - place.span.begin : 0;
    return allocated(strndup(place.source->text + place.span.begin, size));
}

static char line_end(const Source *source) { return source->newline[strlen(source->newline) - 1]; }

unsigned source_line_start(const Source *source, unsigned offset) {
    const char *end = memrchr(source->text, line_end(source), offset);
    return end ? end + 1 - source->text : 0;
}

unsigned source_next_line(const Source *source, unsigned offset) {
    const char *end = strchr(source->text + offset, line_end(source));
    return end ? end + 1 - source->text : source->size;
}

bool source_starts_line(const Source *source, unsigned offset) {
    unsigned start = source_line_start(source, offset);
    return start + strspn(source->text + start, " \t") >= offset;
}

static void add_edit(Place place, const char *text, bool swallows) {
    Source *source = place.source;
    if (!source->is_editable) return;
    Edit edit = {place.span, text, source->edits.count, swallows};
    APPEND(source->edits, edit);
}

void edit_replace(Place place, const char *text) { add_edit(place, text, false); }

void edit_insert(Source *source, unsigned offset, const char *text) {
    add_edit((Place){source, {offset, offset}}, text, false);
}

void edit_remove(Place place) {
    Source *source = place.source;
    place.span.end += strspn(source->text + place.span.end, " \t");
    if (source_starts_line(source, place.span.begin) &&
        strchr("\r\n", source->text[place.span.end]))
        place.span = (Span){source_line_start(source, place.span.begin),
                            source_next_line(source, place.span.end)};
    add_edit(place, "", true);
}

static int compare_numbers(size_t one, size_t other) { return (one > other) - (one < other); }

// At one offset, insertions come first and then the longest.
static int compare_edits(const void *first, const void *second) {
    const Edit *one = first, *other = second;
    int order = compare_numbers(one->span.begin, other->span.begin);
    if (!order) order = (other->span.end == other->span.begin) - (one->span.end == one->span.begin);
    if (!order) order = compare_numbers(other->span.end, one->span.end);
    return order ? order : compare_numbers(one->order, other->order);
}

static bool repeats(const Edit *kept, size_t count, const Edit *edit) {
    for (; count > 0 && kept[count - 1].span.begin == edit->span.begin; count--)
        if (kept[count - 1].span.end == edit->span.end &&
            text_equals(kept[count - 1].text, edit->text))
            return true;
    return false;
}

static void drop_overlaps(Source *source) {
    Edit *kept = source->edits.items;
    size_t count = 0;
    qsort(kept, source->edits.count, sizeof *kept, compare_edits);
    FOR_EACH_ITEM(edit, source->edits) {
        const Edit *last = count ? &kept[count - 1] : NULL;
        if (repeats(kept, count, edit)) continue;
        if (!last || last->span.end <= edit->span.begin)
            kept[count++] = *edit;
        else if (!last->swallows || edit->span.end > last->span.end)
            report((Place){source, edit->span}, "the uses of this code need different changes",
                   "write it out where it is used");
    }
    source->edits.count = count;
}

static char *apply(const Source *source, Span span, const Edit *edit, const Edit *end) {
    char *result;
    size_t size;
    FILE *stream = allocated(open_memstream(&result, &size));
    for (; edit < end; span.begin = edit++->span.end) {
        fwrite(source->text + span.begin, 1, edit->span.begin - span.begin, stream);
        fputs(edit->text, stream);
    }
    fwrite(source->text + span.begin, 1, span.end - span.begin, stream);
    if (fclose(stream) != 0) fail("out of memory");
    return result;
}

// A header also serves files that go on counting by hand, so they keep the old macro.
static void keep_manual_macros(Source *source) {
    Edit *edits = source->edits.items;
    size_t count = 0;
    for (size_t index = 0, next; index < source->edits.count; index = next) {
        Edit edit = edits[index];
        Span line = macro_definition_around(source, edit.span.begin);
        next = index + 1;
        if (line.end) {
            while (next < source->edits.count && edits[next].span.begin < line.end) next++;
            const char *newline = source->newline;
            edit.span = line;
            edit.text = text_format("#if __has_feature(objc_arc)%s%s%s#else%s%s%s#endif", newline,
                                    apply(source, line, edits + index, edits + next), newline,
                                    newline, source_text((Place){source, line}), newline);
        }
        edits[count++] = edit;
    }
    source->edits.count = count;
}

void edits_settle(void) {
    FOR_EACH_ITEM(each, sources.records) {
        Source *source = *each;
        if (!source->edits.count) continue;
        drop_overlaps(source);
        if (!source->is_main) keep_manual_macros(source);
        const Edit *edits = source->edits.items;
        source->result = apply(source, (Span){0, source->size}, edits, edits + source->edits.count);
    }
}

unsigned edits_original_offset(const Source *source, unsigned offset_in_result) {
    long offset = offset_in_result;
    FOR_EACH_ITEM(edit, source->edits) {
        long length = (long)strlen(edit->text);
        if (offset < edit->span.begin) break;
        if (offset < edit->span.begin + length) return edit->span.begin;
        offset += edit->span.end - edit->span.begin - length;
    }
    return offset < source->size ? offset : source->size;
}

void report(Place place, const char *reason, const char *remedy) {
    place.source->report_count++;
    APPEND(reports, (Report){place, text_format("%s; %s", reason, remedy)});
}

static int compare_reports(const void *first, const void *second) {
    const Report *one = first, *other = second;
    int order = strcmp(one->place.source->shown, other->place.source->shown);
    if (!order) order = compare_numbers(one->place.span.begin, other->place.span.begin);
    return order ? order : strcmp(one->text, other->text);
}

size_t reports_print(void) {
    if (!reports.count) return 0;
    qsort(reports.items, reports.count, sizeof *reports.items, compare_reports);
    size_t count = 0;
    unsigned line = 1, start = 0;
    FOR_EACH_ITEM(each, reports) {
        const Source *source = each->place.source;
        if (count && compare_reports(each - 1, each) == 0) continue;
        if (count++ && each[-1].place.source != source) line = 1, start = 0;
        for (; start < source_line_start(source, each->place.span.begin); line++)
            start = source_next_line(source, start);
        fprintf(stderr, "%s:%u:%u: %s\n", source->shown, line, each->place.span.begin - start + 1,
                each->text);
    }
    return count;
}
