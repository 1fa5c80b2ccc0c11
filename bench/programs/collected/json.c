// A document store: builds JSON, prints it, parses it back, and caches and edits what it parsed.
#include "../workload.h"

enum { REQUESTS = 50000, CACHED = 1000 };

typedef enum { NOTHING, NUMBER, STRING, ARRAY, OBJECT } Kind;

typedef struct Json Json;
typedef struct {
    char *key; // Null in an array.
    Json *value;
} Member;

struct Json {
    Kind kind;
    long number;
    char *string;
    Member *members;
    int count, capacity;
};

typedef struct {
    char *text;
    size_t length, capacity;
} Buffer;

static uint64_t seed = 1;

static Json *make(Kind kind) {
    Json *json = GC_NEW(Json);
    json->kind = kind;
    return json;
}

static Json *make_number(long number) {
    Json *json = make(NUMBER);
    json->number = number;
    return json;
}

static Json *make_string(char *string) {
    Json *json = make(STRING);
    json->string = string;
    return json;
}

static void add(Json *parent, char *key, Json *value) {
    if (parent->count == parent->capacity) {
        parent->capacity = parent->capacity ? 2 * parent->capacity : 4;
        parent->members = GC_REALLOC(parent->members, parent->capacity * sizeof(Member));
    }
    parent->members[parent->count++] = (Member){key, value};
}

static Json **find(Json *object, const char *key) {
    for (int i = 0; i < object->count; i++)
        if (strcmp(object->members[i].key, key) == 0) return &object->members[i].value;
    fail("a key is missing");
}

static void append(Buffer *buffer, const char *text) {
    size_t length = strlen(text);
    if (buffer->length + length >= buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length) + 16;
        buffer->text = buffer->text ? GC_REALLOC(buffer->text, buffer->capacity)
                                    : GC_MALLOC_ATOMIC(buffer->capacity);
    }
    memcpy(buffer->text + buffer->length, text, length + 1);
    buffer->length += length;
}

// No string here holds a character that needs an escape.
static void print_string(Buffer *buffer, const char *string) {
    append(buffer, "\"");
    append(buffer, string);
    append(buffer, "\"");
}

static void print(Buffer *buffer, const Json *json) {
    char digits[24];
    switch (json->kind) {
    case NOTHING: append(buffer, "null"); break;
    case STRING: print_string(buffer, json->string); break;
    case NUMBER:
        snprintf(digits, sizeof digits, "%ld", json->number);
        append(buffer, digits);
        break;
    case ARRAY:
    case OBJECT:
        append(buffer, json->kind == ARRAY ? "[" : "{");
        for (int i = 0; i < json->count; i++) {
            if (i > 0) append(buffer, ",");
            if (json->kind == OBJECT) {
                print_string(buffer, json->members[i].key);
                append(buffer, ":");
            }
            print(buffer, json->members[i].value);
        }
        append(buffer, json->kind == ARRAY ? "]" : "}");
    }
}

static char *to_text(const Json *json) {
    Buffer buffer = {0};
    print(&buffer, json);
    return buffer.text;
}

static int skip(char **cursor, const char *token) {
    if (strncmp(*cursor, token, strlen(token)) != 0) return 0;
    *cursor += strlen(token);
    return 1;
}

static char *parse_string(char **cursor) {
    char *end = skip(cursor, "\"") ? strchr(*cursor, '"') : NULL;
    if (!end) fail("expected a string");
    char *string = GC_STRNDUP(*cursor, end - *cursor);
    *cursor = end + 1;
    return string;
}

static Json *parse(char **cursor);

static Json *parse_members(char **cursor, Kind kind, const char *closing) {
    Json *json = make(kind);
    while (!skip(cursor, closing)) {
        if (json->count > 0 && !skip(cursor, ",")) fail("expected a comma");
        char *key = kind == OBJECT ? parse_string(cursor) : NULL;
        if (key && !skip(cursor, ":")) fail("expected a colon");
        add(json, key, parse(cursor));
    }
    return json;
}

static Json *parse(char **cursor) {
    if (**cursor == '"') return make_string(parse_string(cursor));
    if (skip(cursor, "{")) return parse_members(cursor, OBJECT, "}");
    if (skip(cursor, "[")) return parse_members(cursor, ARRAY, "]");
    if (skip(cursor, "null")) return make(NOTHING);
    return make_number(strtol(*cursor, cursor, 10));
}

static Json *random_phrase(unsigned words) {
    Buffer buffer = {0};
    char word[WORD_CAPACITY];
    for (unsigned i = 0; i < words; i++) {
        if (i > 0) append(&buffer, " ");
        append(&buffer, spell(random_below(&seed, 5000), word));
    }
    return make_string(buffer.text);
}

static Json *random_item(void) {
    Json *item = make(OBJECT), *tags = make(ARRAY);
    add(item, "name", random_phrase(2));
    add(item, "price", make_number(random_below(&seed, 100000)));
    add(item, "note", random_below(&seed, 3) ? make(NOTHING) : random_phrase(12));
    for (unsigned left = random_below(&seed, 6); left > 0; left--)
        add(tags, NULL, random_phrase(1));
    add(item, "tags", tags);
    return item;
}

static Json *random_order(long number) {
    Json *order = make(OBJECT), *items = make(ARRAY);
    add(order, "number", make_number(number));
    add(order, "customer", random_phrase(3));
    add(order, "total", make(NOTHING));
    for (unsigned left = 1 + random_below(&seed, 24); left > 0; left--)
        add(items, NULL, random_item());
    add(order, "items", items);
    return order;
}

static void add_item_and_total(Json *order) {
    Json *items = *find(order, "items");
    add(items, NULL, random_item());
    long total = 0;
    for (int i = 0; i < items->count; i++)
        total += (*find(items->members[i].value, "price"))->number;
    *find(order, "total") = make_number(total);
}

int main(void) {
    start_collector();
    Json **cache = GC_MALLOC(CACHED * sizeof(Json *));
    uint32_t checksum = 0;
    for (long request = 0; request < REQUESTS; request++) {
        char *text = to_text(random_order(request));
        cache[request % CACHED] = parse(&text);
        Json *earlier = cache[random_below(&seed, CACHED)];
        if (!earlier) continue;
        add_item_and_total(earlier);
        checksum = mix_text(checksum, to_text(earlier));
    }
    print_checksum(checksum);
}
