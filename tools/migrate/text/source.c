#include "migrate/text/source.h"

#include "common/text.h"
#include "common/tree.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

Table sources;
static Table project_folders;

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

const char *source_new_line(const Source *source, unsigned offset) {
    const char *line = source->text + source_line_start(source, offset);
    return text_format("%s%.*s", source->newline, (int)strspn(line, " \t"), line);
}
