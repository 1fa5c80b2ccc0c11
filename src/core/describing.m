#include "core/describing.h"

#include "core/arrays.h"
#include "core/dictionaries.h"

static void append_value(String *builder, id value, unsigned level);

static void start_line(String *builder, unsigned level, bool is_first) {
    if (!is_first) string_append(builder, ASCII_TEXT("\n"));
    while (level--) string_append(builder, ASCII_TEXT("    "));
}

static bool needs_quotes(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if (!is_digit(text_at(text, i)) && (unsigned)(text_at(text, i) | 0x20) - 'a' >= 26)
            return true;
    return !text.length;
}

static void append_quoted(String *builder, Text text) {
    static const char escaped[] = "\"\\\a\b\f\n\t\v", letters[] = "\"\\abfntv";
    string_append(builder, ASCII_TEXT("\""));
    size_t done = 0;
    for (size_t i = 0; i < text.length; i++) {
        unichar unit = text_at(text, i);
        if (unit >= ' ' && unit < 0x80 && unit != '"' && unit != '\\') continue;
        const char *special = unit && unit < 0x80 ? strchr(escaped, unit) : NULL;
        if (unit < 0x80 && !special) continue;
        char code[8];
        int length = special
                         ? autumn_plain_print(code, sizeof code, "\\%c", letters[special - escaped])
                         : autumn_plain_print(code, sizeof code, "\\U%04x", unit);
        string_append(builder, text_slice(text, done, i - done));
        string_append(builder, (Text){code, length, false});
        done = i + 1;
    }
    string_append(builder, text_from(text, done));
    string_append(builder, ASCII_TEXT("\""));
}

static void append_list(String *builder, id<NSFastEnumeration> items, bool is_set, unsigned level) {
    string_append(builder, is_set ? ASCII_TEXT("{(") : ASCII_TEXT("("));
    bool is_first = true;
    for (id item in items) {
        if (!is_first) string_append(builder, ASCII_TEXT(","));
        start_line(builder, level + 1, is_first = false);
        append_value(builder, item, level + 1);
    }
    start_line(builder, level, false);
    string_append(builder, is_set ? ASCII_TEXT(")}") : ASCII_TEXT(")"));
}

static void append_dictionary(String *builder, NSDictionary *dictionary, unsigned level) {
    NSArray *keys = [dictionary allKeys];
    bool are_strings = true;
    for (id key in keys) are_strings &= [key isKindOfClass:strings.abstract];
    string_append(builder, ASCII_TEXT("{"));
    for (id key in are_strings ? [keys sortedArrayUsingSelector:@selector(compare:)] : keys) {
        start_line(builder, level + 1, false);
        append_value(builder, key, level + 1);
        string_append(builder, ASCII_TEXT(" = "));
        append_value(builder, dictionary[key], level + 1);
        string_append(builder, ASCII_TEXT(";"));
    }
    start_line(builder, level, false);
    string_append(builder, ASCII_TEXT("}"));
}

static bool has_policies(id dictionary) {
    return cluster_has(&dictionaries, dictionary) &&
           (FIELDS(Map, dictionary)->policies[KEYS] || FIELDS(Map, dictionary)->policies[VALUES]);
}

// Cocoa indents a nested container's opening bracket although it does not start a line.
static void append_container(String *builder, id container, unsigned level) {
    NESTED;
    start_line(builder, level, true);
    if (has_policies(container))
        string_append_object(builder, table_description(container));
    else if ([container isKindOfClass:dictionaries.abstract])
        append_dictionary(builder, container, level);
    else
        append_list(builder, container, ![container isKindOfClass:arrays.abstract], level);
}

// A subclass that describes itself is taken at its word.
static bool is_container(id value) {
    Class cls = object_getClass(value);
    IMP own = class_getMethodImplementation(cls, @selector(description));
    Class kinds[] = {arrays.abstract, dictionaries.abstract, [NSSet class]};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (descends_from(cls, kinds[i]))
            return own == class_getMethodImplementation(kinds[i], @selector(description));
    return false;
}

static void append_value(String *builder, id value, unsigned level) {
    bool is_simple = tag_of(value) || string_fields(value);
    if (!is_simple && is_container(value)) return append_container(builder, value, level);
    bool is_data = !is_simple && descends_from(object_getClass(value), [NSData class]);
    Text text = text_of([value description] ?: @"(null)");
    if (!is_data && needs_quotes(text)) return append_quoted(builder, text);
    string_append(builder, text);
}

NSString *container_description(id container) {
    BUILDER(builder);
    append_container(&builder, container, 0);
    return autorelease(string_create_built(&builder));
}

NSString *table_description(id table) {
    NESTED;
    const Map *map = FIELDS(Map, table);
    NSMutableString *lines = [NSMutableString stringWithFormat:@"%@ {\n", [table class]];
    FOR_EACH_PAIR(pair, table) {
        NSString *value =
            map->has_values ? policy_describe(map->policies[VALUES], pair.of[VALUES]) : nil;
        [lines appendFormat:value ? @"[%zu] %@ -> %@\n" : @"[%zu] %@\n", pair.position - 1,
                            policy_describe(map->policies[KEYS], pair.of[KEYS]), value];
    }
    [lines appendString:@"}\n"];
    return lines;
}

NSString *items_description(id container, id<NSFastEnumeration> items, const Policy *policy) {
    NESTED;
    NSMutableString *lines = [NSMutableString stringWithFormat:@"%@ {\n", [container class]];
    size_t index = 0;
    for (id item in items)
        [lines appendFormat:@"[%zu] %@\n", index++, policy_describe(policy, item)];
    [lines appendString:@"}\n"];
    return lines;
}
