#include "runtime/lsda.h"

#include "os/report.h"
#include "os/unwind_data.h"

#include <string.h>

static uintptr_t read_encoded(const uint8_t **cursor, uint8_t encoding) {
    const uint8_t *place = *cursor;
    uintptr_t value = 0;
    if ((encoding & FORMAT_MASK) == VARIABLE_LENGTH) {
        value = read_variable_length(cursor, encoding & IS_SIGNED);
    } else {
        size_t size = fixed_size(encoding), spare_bits = 64 - 8 * size;
        memcpy(&value, place, size);
        *cursor += size;
        if (encoding & IS_SIGNED) value = (intptr_t)(value << spare_bits) >> spare_bits;
    }
    if (!value) return 0;
    if ((encoding & BASE_MASK) == FROM_ITSELF)
        value += (uintptr_t)place;
    else if ((encoding & BASE_MASK) != ABSOLUTE)
        fatal("an exception table at %p uses the unknown encoding %#x", (void *)place, encoding);
    return encoding & IS_INDIRECT ? *(uintptr_t *)value : value;
}

// The first case is what clang writes.
FAST_PATH uintptr_t read_site_field(const uint8_t **cursor, uint8_t encoding) {
    return LIKELY(encoding == VARIABLE_LENGTH) ? read_variable_length(cursor, false)
                                               : read_encoded(cursor, encoding);
}

typedef struct {
    uintptr_t landing_pad_base;
    uint8_t type_encoding, site_encoding;
    const uint8_t *types_end, *sites, *actions;
} Tables;

static Tables read_header(const uint8_t *cursor, uintptr_t function) {
    Tables tables = {.landing_pad_base = function};
    uint8_t encoding = *cursor++;
    if (encoding != OMITTED) tables.landing_pad_base = read_encoded(&cursor, encoding);
    tables.type_encoding = *cursor++;
    if (tables.type_encoding != OMITTED) {
        size_t distance = read_variable_length(&cursor, false);
        tables.types_end = cursor + distance;
    }
    tables.site_encoding = *cursor++;
    size_t length = read_variable_length(&cursor, false);
    tables.sites = cursor;
    tables.actions = cursor + length;
    return tables;
}

// Returns one more than the offset of the site's first action; zero means a cleanup alone.
static size_t find_site(const Tables *tables, uintptr_t offset, uintptr_t *landing_pad) {
    for (const uint8_t *cursor = tables->sites; cursor < tables->actions;) {
        uintptr_t start = read_site_field(&cursor, tables->site_encoding);
        uintptr_t length = read_site_field(&cursor, tables->site_encoding);
        uintptr_t pad = read_site_field(&cursor, tables->site_encoding);
        size_t action = read_variable_length(&cursor, false);
        if (offset - start >= length) continue;
        if (pad) *landing_pad = tables->landing_pad_base + pad;
        return action;
    }
    return 0;
}

FrameAction lsda_find_action(struct _Unwind_Context *context,
                             bool (*matches)(const char *type_name, const void *thrown),
                             const void *thrown) {
    FrameAction found = {0};
    const uint8_t *data = _Unwind_GetLanguageSpecificData(context);
    if (!data) return found;
    uintptr_t function = _Unwind_GetRegionStart(context);
    int is_exact = 0;
    uintptr_t place = _Unwind_GetIPInfo(context, &is_exact);
    Tables tables = read_header(data, function);
    size_t first_action = find_site(&tables, place - !is_exact - function, &found.landing_pad);
    found.has_cleanup = !first_action;
    if (!found.landing_pad || !first_action) return found;
    for (const uint8_t *cursor = tables.actions + first_action - 1;;) {
        int type_number = (int)read_variable_length(&cursor, true);
        if (type_number > 0 && tables.types_end) {
            const uint8_t *entry =
                tables.types_end - type_number * fixed_size(tables.type_encoding);
            found.type_name = (const char *)read_encoded(&entry, tables.type_encoding);
            if (matches(found.type_name, thrown)) {
                found.handler = type_number;
                return found;
            }
        }
        found.has_cleanup |= type_number == 0;
        const uint8_t *link = cursor;
        intptr_t distance = (intptr_t)read_variable_length(&cursor, true);
        if (!distance) return found;
        cursor = link + distance;
    }
}
