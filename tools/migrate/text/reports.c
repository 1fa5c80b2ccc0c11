#include "migrate/text/reports.h"

#include "common/text.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    Place place;
    const char *text;
} Report;

static LIST(Report) reports;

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
