#include "inspect/capture/containers.h"

#include "inspect/capture/layouts.h"

#include <string.h>

static const Describer *foundation_describers;

void autumn_describe_classes(const autumn_class_description *descriptions) {
    store_release(&foundation_describers, descriptions);
}

// gnustep-base's layouts. Each is the first ivar of its class, and comes straight after the isa.
#define FIRST_IVAR(type, object) ((const type *)((const Class *)(object) + 1))

typedef struct {
    void *const *items;
    unsigned count, flags;
} GnuSequence;

typedef struct GnuEntry {
    const struct GnuEntry *next;
    void *words[]; // A key, and in a dictionary its value.
} GnuEntry;

typedef struct {
    uintptr_t count;
    const GnuEntry *first;
} GnuBucket;

typedef struct {
    const void *zone;
    uintptr_t count, bucket_count;
    const GnuBucket *buckets;
    const GnuEntry *unused;
    uintptr_t chunk_count;
    void *const *chunks;
    uintptr_t increment;
} GnuTable;

static void describe_gnu_array(const void *array, autumn_contents *contents) {
    const GnuSequence *own = FIRST_IVAR(GnuSequence, array);
    *contents = (autumn_contents){.columns = {{own->items, AUTUMN_HOLDS_STRONGLY}},
                                  .count = own->count,
                                  .buffers = {(const void *)own->items}};
}

// Its entries are in lists, so they are copied into columns. Too few make it unreadable.
static void describe_gnu_table(const void *table, autumn_contents *stated, size_t width) {
    static Array columns[2];
    const GnuTable *own = FIRST_IVAR(GnuTable, table);
    *stated = (autumn_contents){.count = own->count,
                                .is_hashed = true,
                                .buffers = {own->buckets, (const void *)own->chunks}};
    ((Contents *)stated)->chunks = own->chunks;
    ((Contents *)stated)->chunk_count = own->chunk_count;
    columns[0].count = columns[1].count = 0;
    if (!is_readable(own->buckets, own->bucket_count * sizeof *own->buckets)) return;
    for (size_t i = 0; i < own->bucket_count; i++)
        for (const GnuEntry *entry = own->buckets[i].first;
             is_readable(entry, sizeof *entry + width * sizeof(void *)) &&
             columns[0].count <= own->count;
             entry = entry->next)
            for (size_t column = 0; column < width; column++)
                ARRAY_ADD(&columns[column], uintptr_t, (uintptr_t)entry->words[column]);
    for (size_t column = 0; column < width && columns[0].count == own->count; column++) {
        ((Contents *)stated)->has_copied_columns = true;
        stated->columns[column].words = columns[column].items;
        stated->columns[column].holding = AUTUMN_HOLDS_STRONGLY;
    }
}

static void describe_gnu_set(const void *set, autumn_contents *contents) {
    describe_gnu_table(set, contents, 1);
}

static void describe_gnu_dictionary(const void *dictionary, autumn_contents *contents) {
    describe_gnu_table(dictionary, contents, 2);
}

static void describe_gnu_string(const void *string, autumn_contents *contents) {
    enum { IS_WIDE = 1, OWNS_UNITS = 2 };
    const GnuSequence *own = FIRST_IVAR(GnuSequence, string);
    *contents = (autumn_contents){.count = own->count,
                                  .units = (const void *)own->items,
                                  .units_are_wide = own->flags & IS_WIDE};
    if (own->flags & OWNS_UNITS) contents->buffers[0] = contents->units;
}

static void describe_literal(const void *string, autumn_contents *contents) {
    enum { IS_UTF16 = 2 };
    const ConstantString *own = string;
    *contents = (autumn_contents){
        .count = own->length, .units = own->data, .units_are_wide = own->flags & IS_UTF16};
}

// A class is trusted only if it has the expected ivar in the expected place.
static const struct {
    Describer describer;
    const char *first_ivar;
    size_t size;
} GNU_CLASSES[] = {
    {{"GSArray", "Array", describe_gnu_array}, "_contents_array", sizeof(void *)},
    {{"GSMutableArray", "Array", describe_gnu_array}, "_contents_array", sizeof(void *)},
    {{"GSDictionary", "Dictionary", describe_gnu_dictionary}, "map", sizeof(GnuTable)},
    {{"GSMutableDictionary", "Dictionary", describe_gnu_dictionary}, "map", sizeof(GnuTable)},
    {{"GSSet", "Set", describe_gnu_set}, "map", sizeof(GnuTable)},
    {{"GSMutableSet", "Set", describe_gnu_set}, "map", sizeof(GnuTable)},
    {{"GSCountedSet", "Set", describe_gnu_set}, "map", sizeof(GnuTable)},
    {{"GSString", "String", describe_gnu_string}, "_contents", sizeof(void *)},
    {{"GSMutableString", "String", describe_gnu_string}, "_contents", sizeof(void *)},
};
static const Describer LITERAL = {"NSConstantString", "String", describe_literal};

static const Describer *own_describer(Class cls) {
    for (const Describer *each = foundation_describers; each && each->class_name; each++)
        if (strcmp(each->class_name, cls->name) == 0) return each;
    const struct objc_ivar *first = cls->ivars && cls->ivars->count ? cls->ivars->entries : NULL;
    for (size_t i = 0; first && i < COUNT_OF(GNU_CLASSES); i++)
        if (strcmp(GNU_CLASSES[i].describer.class_name, cls->name) == 0 &&
            strcmp(GNU_CLASSES[i].first_ivar, first->name) == 0 &&
            first->size == GNU_CLASSES[i].size && *first->offset == sizeof(Class))
            return &GNU_CLASSES[i].describer;
    return strcmp(LITERAL.class_name, cls->name) == 0 ? &LITERAL : NULL;
}

const Describer *describer_of(Class cls) {
    const Describer *describer = NULL;
    for (; cls && !describer; cls = cls->superclass) describer = own_describer(cls);
    return describer;
}

bool describer_is_of_strings(const Describer *describer) {
    return strcmp(describer->name_in_paths, "String") == 0;
}

static bool has_room_for(const void *start, size_t count, size_t size) {
    return !count || (count <= SIZE_MAX / size && is_readable(start, count * size));
}

bool contents_of(id object, const Describer *describer, Contents *contents) {
    *contents = (Contents){0};
    autumn_contents *stated = &contents->stated;
    describer->describe(object, stated);
    if (stated->units)
        return has_room_for(stated->units, stated->count, 1 + stated->units_are_wide);
    if (!has_room_for((const void *)contents->chunks, contents->chunk_count, sizeof(void *)))
        return false;
    return contents->has_copied_columns ||
           (has_room_for((const void *)stated->columns[0].words, stated->count, sizeof(void *)) &&
            (!stated->columns[1].words ||
             has_room_for((const void *)stated->columns[1].words, stated->count, sizeof(void *))));
}
