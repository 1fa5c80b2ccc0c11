#include "autumn/printing.h"

#include "autumn/names.h"
#include "common/fail.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void say(FILE *stream, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *raw = NULL;
    int length = vasprintf(&raw, format, values);
    va_end(values);
    char *line = text_for_terminal(allocated(length < 0 ? NULL : raw));
    fprintf(stream, "%s\n", line);
    free(line);
    free(raw);
}

// Not by the locale, so that a report is the same everywhere.
Phrase phrase_of_number(int64_t number, bool has_plus_sign) {
    Phrase plain, grouped = {0};
    int length = sprintf(plain.text, has_plus_sign && number ? "%+" PRId64 : "%" PRId64, number);
    char *next = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0 && !strchr("+-", plain.text[i - 1])) *next++ = ',';
        *next++ = plain.text[i];
    }
    return grouped;
}

Phrase phrase_of_amount(uint64_t number, const char *noun, const char *plural_ending) {
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s %s%s", NUMBER(number), noun,
             number == 1 ? "" : plural_ending);
    return phrase;
}

json_t *json_made(const char *format, ...) {
    va_list values;
    va_start(values, format);
    json_t *value = json_vpack_ex(NULL, 0, format, values);
    va_end(values);
    return allocated(value);
}

json_t *json_of_bytes(const char *bytes) {
    if (!bytes) return json_null();
    char *text = text_as_utf8(bytes);
    json_t *value = json_made("s", text);
    free(text);
    return value;
}

json_t *json_of_address(uint64_t address) { return allocated(json_sprintf("0x%" PRIx64, address)); }

json_t *json_of_count(const Graph *graph, Node node) {
    uint32_t count = graph->counts[node];
    bool has_none = node < graph->root_count || node_kind(graph, node) == NODE_MALLOC;
    return has_none || count == COUNT_UNKNOWN ? json_null() : json_made("I", (json_int_t)count);
}

json_t *json_of_node(const Graph *graph, Node node) {
    char *name = name_of_node(graph, node);
    json_t *value = json_made(
        "{ss so sI so}", "class", name, "address", json_of_address(graph->addresses[node]), "bytes",
        (json_int_t)node_size(graph, node), "count", json_of_count(graph, node));
    free(name);
    return value;
}

static const struct {
    uint32_t flag;
    const char *sentence;
} LIMITS[] = {
    {SNAPSHOT_LACKS_REGISTERS, "The other threads could not be stopped, so an object that only "
                               "their registers held looks unreachable."},
    {SNAPSHOT_LACKS_MALLOC, "The program's malloc is unknown, so all of its memory is a root, and "
                            "a leak that such memory points to looks reachable."},
    {0},
};

void print_limits_of_snapshot(FILE *stream, const Graph *graph) {
    for (size_t i = 0; LIMITS[i].flag; i++)
        if (graph->header->flags & LIMITS[i].flag) say(stream, "%s", LIMITS[i].sentence);
}

json_t *json_of_process(const Graph *graph) {
    json_t *limits = json_made("[]");
    const SnapshotHeader *header = graph->header;
    for (size_t i = 0; LIMITS[i].flag; i++)
        if (header->flags & LIMITS[i].flag)
            json_array_append_new(limits, json_made("s", LIMITS[i].sentence));
    return json_made("{so sI sb so}", "program", json_of_bytes(graph_name(graph, header->program)),
                     "pid", (json_int_t)header->process, "collected",
                     header->flags & SNAPSHOT_IS_COLLECTED, "limits", limits);
}

static bool list_is_empty;

void json_begin_list(FILE *stream, json_t *other_members, const char *name) {
    fprintf(stream, "{\"version\": %d, ", JSON_FORMAT_VERSION);
    json_dumpf(other_members, stream, JSON_EMBED | JSON_ENSURE_ASCII);
    json_decref(other_members);
    fprintf(stream, ", \"%s\": [", name);
    list_is_empty = true;
}

void json_add_to_list(FILE *stream, json_t *item) {
    fputs(list_is_empty ? "\n  " : ",\n  ", stream);
    list_is_empty = false;
    json_dumpf(item, stream, JSON_ENSURE_ASCII);
    json_decref(item);
}

void json_end_list(FILE *stream) { fputs("\n]}\n", stream); }
