#include "migrate/text/edits.h"

#include "common/text.h"
#include "migrate/text/macros.h"
#include "migrate/text/reports.h"
#include "migrate/text/tokens.h"

#include <stdio.h>
#include <string.h>

static Condition condition;

void edits_only_if(const bool *fact, bool value) { condition = (Condition){fact, value}; }

void edits_always(void) { condition.fact = NULL; }

static void add(Source *source, Edit edit) {
    if (!source->is_editable) return;
    edit.condition = condition;
    edit.order = source->edits.count;
    APPEND(source->edits, edit);
}

// Returns the text, followed by the comments of the place that it replaces.
static const char *with_comments(const char *text, Place place) {
    Source *source = place.source;
    for (unsigned at = place.span.begin; at < place.span.end;) {
        Span token = token_at(source, at);
        Span gap = {at, token.begin < place.span.end ? token.begin : place.span.end};
        if (memchr(source->text + at, '/', gap.end - at))
            text = text_format("%s%s", text, source_text((Place){source, gap}));
        if (token.begin < place.span.end && token_is(source, token, "#") &&
            source_starts_line(source, token.begin))
            report((Place){source, token}, "this line is in the middle of code that has to change",
                   "put whole statements under it");
        at = token.end;
    }
    return text;
}

void edit_replace(Place place, const char *text) {
    add(place.source, (Edit){.span = place.span, .text = with_comments(text, place)});
}

void edit_insert(Source *source, unsigned offset, const char *text) {
    add(source, (Edit){.span = {offset, offset}, .text = text, .wrapped = {offset, source->size}});
}

void edit_add_preamble(Source *source, const char *format) {
    edit_insert(source, token_at(source, 0).begin, text_format(format, source->newline));
}

void edit_wrap(Place place, const char *before, const char *after) {
    Span span = place.span;
    add(place.source, (Edit){.span = {span.begin, span.begin}, .text = before, .wrapped = span});
    add(place.source,
        (Edit){.span = {span.end, span.end}, .text = after, .wrapped = span, .opening = before});
}

void edit_remove(Place place) {
    Source *source = place.source;
    const char *comments = with_comments("", place);
    Span span = place.span;
    span.end += strspn(source->text + span.end, " \t");
    if (!*comments && source_starts_line(source, span.begin) &&
        strchr("\r\n", source->text[span.end]))
        span = (Span){source_line_start(source, span.begin), source_next_line(source, span.end)};
    add(source, (Edit){.span = span, .text = comments, .swallows = true});
}

// The order of the edits that start at one offset.
typedef enum { CLOSING, OPENING, REPLACEMENT } Rank;

static Rank rank_of(const Edit *edit) {
    if (edit->span.end > edit->span.begin) return REPLACEMENT;
    return edit->wrapped.end && edit->wrapped.begin < edit->span.begin ? CLOSING : OPENING;
}

static int compare_edits(const void *first, const void *second) {
    const Edit *one = first, *other = second;
    int order = compare_numbers(one->span.begin, other->span.begin);
    if (!order) order = compare_numbers(rank_of(one), rank_of(other));
    if (!order) order = compare_numbers(other->span.end, one->span.end);
    if (!order) order = compare_numbers(other->wrapped.begin, one->wrapped.begin);
    if (!order) order = compare_numbers(other->wrapped.end, one->wrapped.end);
    if (order) return order;
    return compare_numbers(one->order, other->order) * (rank_of(one) == CLOSING ? -1 : 1);
}

// A header or a macro is met many times, and asks for the same edit each time.
static bool repeats(const Edit *kept, size_t count, const Edit *edit) {
    for (; count > 0 && kept[count - 1].span.begin == edit->span.begin; count--) {
        const Edit *other = &kept[count - 1];
        if (other->span.end == edit->span.end && other->wrapped.begin == edit->wrapped.begin &&
            other->wrapped.end == edit->wrapped.end && text_equals(other->text, edit->text) &&
            (!other->opening || !edit->opening || text_equals(other->opening, edit->opening)))
            return true;
    }
    return false;
}

static void choose_edits(Source *source) {
    Edit *kept = source->edits.items;
    size_t count = 0;
    qsort(kept, source->edits.count, sizeof *kept, compare_edits);
    FOR_EACH_ITEM(edit, source->edits) {
        const Edit *last = count ? &kept[count - 1] : NULL;
        if (edit->condition.fact && *edit->condition.fact != edit->condition.value) continue;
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
        choose_edits(source);
        if (!source->edits.count) continue;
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
