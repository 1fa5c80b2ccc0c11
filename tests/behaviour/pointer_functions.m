// Every memory and personality, and custom functions.
#include "support/pointer_options.h"

typedef NSUInteger (*Size)(const void *);

static void check_integer_map(void) {
    NSPointerFunctionsOptions integers = OPTIONS(Opaque, Integer);
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:integers valueOptions:integers];
    for (int i = -99; i <= 99; i += 2) NSMapInsert(map, WORD(i), WORD(i * 3));
    EXPECT([map count] == 100);
    for (int i = -99; i <= 99; i += 2) EXPECT(NSMapGet(map, WORD(i)) == WORD(i * 3));
    NSMapRemove(map, WORD(1));
    NSMapRemove(map, WORD(500));
    EXPECT([map count] == 99 && !NSMapMember(map, WORD(1), NULL, NULL));
}

static void check_integers(void) {
    NSPointerFunctionsOptions integers = OPTIONS(Opaque, Integer);
    NSHashTable *table = [NSHashTable hashTableWithOptions:integers];
    for (int i = 0; i < 20; i++) NSHashInsert(table, WORD(i % 10 + 1));
    NSHashRemove(table, WORD(3));
    EXPECT([table count] == 9 && NSHashGet(table, WORD(4)) == WORD(4) &&
           !NSHashGet(table, WORD(3)));
    NSPointerArray *list = [NSPointerArray pointerArrayWithOptions:integers];
    [list addPointer:WORD(-1)];
    EXPECT([list pointerAtIndex:0] == WORD(-1));
}

static void check_opaque_memory(void) {
    char first[] = "same", second[] = "same";
    NSHashTable *table = [NSHashTable hashTableWithOptions:OPTIONS(Opaque, Opaque)];
    NSHashInsert(table, first);
    EXPECT(NSHashGet(table, first) == first && !NSHashGet(table, second));
    table = [NSHashTable hashTableWithOptions:OPTIONS(Opaque, CString)];
    NSHashInsert(table, first);
    EXPECT(NSHashGet(table, second) == first && !NSHashGet(table, "sam"));

    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:OPTIONS(Opaque, Object)
                                            valueOptions:OPTIONS(Opaque, ObjectPointer)];
    LEAVES(1, hold(item(1)); [map setObject:held forKey:held]);
    LEAVES(1, EXPECT([map objectForKey:item(1)] == held);[map removeAllObjects]);
}

static void check_malloc_memory(void) {
    NSPointerFunctionsOptions copied = OPTIONS(Malloc, CString) | COPY_IN;
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:copied valueOptions:copied];
    char text[16];
    for (int i = 0; i < 100; i++) {
        snprintf(text, sizeof text, "k%d", i % 50);
        NSMapInsert(map, text, text + 1);
    }
    text[0] = text[1] = 0;
    NSMapTable *copy = AUTO([map copy]);
    NSMapRemove(map, "k7");
    EXPECT([map count] == 49 && is_text(NSMapGet(map, "k49"), "49") && !NSMapGet(map, "k7"));
    EXPECT(is_text(NSMapGet(copy, "k7"), "7"));

    // Without CopyIn, the container takes over the block.
    NSPointerArray *list = [NSPointerArray pointerArrayWithOptions:OPTIONS(Malloc, Opaque)];
    char *block = strdup("block");
    [list addPointer:strdup("first")];
    [list addPointer:block];
    [list removePointerAtIndex:0];
    EXPECT([list pointerAtIndex:0] == block && is_text(block, "block"));
}

static NSUInteger size_of_range(const void *range) { return sizeof(NSRange); }

static void check_structs(void) {
    NSPointerFunctions *chosen = functions(OPTIONS(Malloc, Struct) | COPY_IN);
    [chosen setSizeFunction:size_of_range];
    NSHashTable *table = table_with(chosen);
    NSRange range = {1, 0};
    for (int i = 0; i < 40; i++) {
        range.length = i % 20;
        NSHashInsert(table, &range);
    }
    NSRange *stored = NSHashGet(table, &range);
    EXPECT([table count] == 20 && stored && stored != &range && is_range(*stored, 1, 19));
    range.length = 20;
    EXPECT(!NSHashGet(table, &range) && [[table pointerFunctions] sizeFunction] == size_of_range);
}

static _Atomic int acquired, copies_asked;

static NSUInteger hash_length(const void *text, Size size) { return strlen(text); }
static BOOL equal_in_any_case(const void *first, const void *second, Size size) {
    return strcasecmp(first, second) == 0;
}
static NSString *describe(const void *text) {
    return [NSString stringWithFormat:@"<%s>", (char *)text];
}
static void *acquire(const void *text, Size size, BOOL copies) {
    acquired++;
    copies_asked += copies;
    return strdup(text);
}
static void relinquish(const void *text, Size size) {
    acquired--;
    free((void *)text);
}

static NSPointerFunctions *custom_functions(NSPointerFunctionsOptions more) {
    NSPointerFunctions *chosen =
        AUTO([[NSPointerFunctions alloc] initWithOptions:OPTIONS(Malloc, CString) | more]);
    chosen.hashFunction = hash_length;
    chosen.isEqualFunction = equal_in_any_case;
    chosen.descriptionFunction = describe;
    chosen.acquireFunction = acquire;
    chosen.relinquishFunction = relinquish;
    return chosen;
}

static void check_accessors(void) {
    NSPointerFunctions *chosen = custom_functions(0), *copy = AUTO([chosen copy]);
    NSHashTable *table = table_with(chosen);
    chosen.hashFunction = NULL;
    EXPECT(copy.hashFunction == hash_length && copy.isEqualFunction == equal_in_any_case);
    EXPECT(copy.acquireFunction == acquire && copy.relinquishFunction == relinquish);
    EXPECT(copy.descriptionFunction == describe);
    EXPECT([table pointerFunctions].hashFunction == hash_length);
    NSPointerFunctions *standard = functions(OPTIONS(Strong, Object));
    EXPECT(standard.isEqualFunction(POINTER(item(1)), POINTER(item(1)), NULL));
    EXPECT(standard.hashFunction(POINTER(item(1)), NULL) ==
           standard.hashFunction(POINTER(item(1)), NULL));
    SAME(standard.descriptionFunction(POINTER(item(1))), @"item1");
}

static void check_custom_tables(void) {
    scoped(^{
        NSMapTable *map = AUTO([[NSMapTable alloc] initWithKeyPointerFunctions:custom_functions(0)
                                                         valuePointerFunctions:custom_functions(0)
                                                                      capacity:0]);
        EXPECT([map keyPointerFunctions].hashFunction == hash_length);
        EXPECT([map valuePointerFunctions].acquireFunction == acquire);
        NSMapInsert(map, "key", "old");
        NSMapInsert(map, "KEY", "new");
        NSMapInsert(map, "yek", "other");
        EXPECT(acquired == 4 && is_text(NSMapGet(map, "Key"), "new"));
        NSMapRemove(map, "YEK");
        EXPECT(acquired == 2 && [(NSMapTable *)AUTO([map copy]) count] == 1 && acquired >= 2);
        NSHashTable *table = table_with(custom_functions(0));
        NSHashInsert(table, "word");
        EXPECT(is_text(NSHashGet(table, "WORD"), "word") && copies_asked == 0);
        EXPECT(mentions([table description], "<word>"));
    });
    let_garbage_die();
    EXPECT(acquired == 0);
}

static void check_custom_arrays(void) {
    acquired = copies_asked = 0;
    scoped(^{
        NSPointerArray *list =
            [NSPointerArray pointerArrayWithPointerFunctions:custom_functions(COPY_IN)];
        for (int i = 0; i < 30; i++) [list addPointer:"text"];
        EXPECT(acquired == 30 && copies_asked == 30);
        [list replacePointerAtIndex:0 withPointer:"other"];
        [list removePointerAtIndex:1];
        EXPECT(acquired == 29);
        [list setCount:3];
        EXPECT(acquired == 3 && is_text([list pointerAtIndex:0], "other"));
        list = AUTO([[NSPointerArray alloc] initWithPointerFunctions:[list pointerFunctions]]);
        [list addPointer:"text"];
        EXPECT([list pointerFunctions].relinquishFunction == relinquish);
    });
    let_garbage_die();
    EXPECT(acquired == 0);
}

int main(void) {
    RUN(check_integer_map);
    RUN(check_integers);
    RUN(check_opaque_memory);
    // NSPointerFunctions.h: options alone make a table that copies C strings, and only structs ask
    // for a sizeFunction. gnustep-base crashes without one.
    COCOA_ONLY(RUN(check_malloc_memory));
    RUN(check_structs);
    RUN(check_accessors);
    // NSMapInsert reference: a replaced value is released, and gnustep-base does that twice.
    // NSPointerFunctions reference, descriptionFunction: a table describes its items by it.
    COCOA_ONLY(RUN(check_custom_tables));
    RUN(check_custom_arrays);
    return failures;
}
