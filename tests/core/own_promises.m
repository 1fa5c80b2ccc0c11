// Where gnustep-base differs and Cocoa's documentation does not ask for what the core does. Like
// the behaviour tests, this builds under manual counts, ARC and the collector.
#include "../behaviour/support/pointer_options.h"

// gnustep-base changes the receiver while it still reads the argument: it loses elements, repeats
// text or reads freed memory. Cocoa's references never mention this case, though the steps given
// for -setDictionary: would empty the dictionary.
static void check_receiver_as_argument(void) {
    NSMutableArray *array = numbers_below(3);
    [array setArray:array];
    SAME(array, @[ @0, @1, @2 ]);
    [array replaceObjectsInRange:RANGE(1, 1) withObjectsFromArray:array];
    SAME(array, @[ @0, @0, @1, @2, @2 ]);

    NSMutableDictionary *table = AUTO([@{@1 : @2, @3 : @4} mutableCopy]);
    [table setDictionary:table];
    SAME(table, @{@1 : @2, @3 : @4});

    NSMutableString *text = mutable_text(@"xy");
    [text appendFormat:@"-%@-%@", text, text];
    SAME(text, @"xy-xy-xy");

    NSMutableData *data = [NSMutableData dataWithBytes:"ab" length:2];
    for (int i = 0; i < 16; i++) [data appendData:data];
    EXPECT([data length] == 2 << 16);
    const char *bytes = [data bytes];
    EXPECT(!memcmp(bytes, "ab", 2) && !memcmp(bytes, bytes + 2, [data length] - 2));
}

// Cocoa's references name no exception for these, and gnustep-base raises none.
static void check_nil_arguments(void) {
    NSMutableSet *set = [NSMutableSet setWithObject:@1];
    INVALID([set removeObject:nothing]);
    SAME([set allObjects], @[ @1 ]);
    NSMutableString *text = mutable_text(@"abc");
    INVALID([text appendString:nothing]);
    SAME(text, @"abc");
    INVALID([NSInvocation invocationWithMethodSignature:nothing]);
}

// The NSThread reference is silent. gnustep-base raises NSInternalInconsistencyException.
static void check_second_start(void) {
    NSThread *thread = AUTO([NSThread new]);
    [thread start];
    INVALID([thread start]);
    while (![thread isFinished]) usleep(1000);
    INVALID([thread start]);
}

// The NSEnumerator reference calls this unsafe, but Cocoa promises an exception only for fast
// enumeration. gnustep-base raises none here.
static void check_dictionary_changed_under_enumeration(void) {
    NSArray *numbers = numbers_below(20);
    NSMutableDictionary *table = [NSMutableDictionary dictionaryWithObjects:numbers
                                                                    forKeys:numbers];
    RAISES(NSGenericException, [table enumerateKeysAndObjectsUsingBlock:^(id k, id v, BOOL *stop) {
               [table removeObjectForKey:k];
           }]);
    NSEnumerator *keys = [table keyEnumerator];
    [table removeObjectForKey:[keys nextObject]];
    RAISES(NSGenericException, [keys nextObject]);
}

// gnustep-base hangs.
static void check_entries_dying_under_an_enumeration(void) {
    enum { COUNT = 200 };
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    scoped(^{
        hold([NSMutableArray array]);
        for (int i = 0; i < COUNT; i += 2) {
            [held addObject:item(i)];
            [table addObject:[held lastObject]];
            [table addObject:item(i + 1)];
        }
    });
    EXPECT(survivors() == COUNT / 2);
    int visits = 0;
    for (Item *object in table) {
        EXPECT(!object->is_dead && object->number % 2 == 0);
        if (visits++ > 0) continue;
        hold(nil);
        let_garbage_die();
    }
    EXPECT(visits >= 1 && visits <= COUNT / 2);
}

// Apple's NSPointerFunctions.h offers only integers other than zero, and gnustep-base refuses it.
static void check_zero_in_a_map(void) {
    NSPointerFunctionsOptions integers = OPTIONS(Opaque, Integer);
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:integers valueOptions:integers];
    for (int i = -100; i <= 100; i++) NSMapInsert(map, WORD(i), WORD(i - 1));
    EXPECT([map count] == 201 && NSMapGet(map, WORD(0)) == WORD(-1));
    void *value = WORD(9);
    EXPECT(NSMapMember(map, WORD(1), NULL, &value) && value == WORD(0));
    NSMapRemove(map, WORD(0));
    EXPECT([map count] == 200 && !NSMapMember(map, WORD(0), NULL, NULL));
}

// The NSPointerFunctions reference says that some mixes are invalid, but not which, or what
// follows. gnustep-base at most logs.
static void check_refused_mixes(void) {
    const NSPointerFunctionsOptions refused[] = {
        4,
        6,
        0x600,
        0x20000,
        1UL << 40,
        OPTIONS(Strong, Integer),
        OPTIONS(Malloc, Integer),
        OPTIONS(Weak, Integer),
        OPTIONS(ZeroingWeak, Integer),
        OPTIONS(Weak, Object) | COPY_IN,
        OPTIONS(ZeroingWeak, Object) | COPY_IN,
        OPTIONS(Opaque, CString) | COPY_IN,
        OPTIONS(Malloc, Object),
        OPTIONS(Malloc, ObjectPointer),
        OPTIONS(Weak, Opaque),
        OPTIONS(Weak, CString),
        OPTIONS(Weak, Struct),
    };
    for (size_t i = 0; i < LENGTH_OF(refused); i++) {
        NSPointerFunctionsOptions options = refused[i];
        INVALID(functions(options));
        INVALID([NSHashTable hashTableWithOptions:options]);
        INVALID([NSPointerArray pointerArrayWithOptions:options]);
        INVALID([NSMapTable mapTableWithKeyOptions:options valueOptions:0]);
        INVALID([NSMapTable mapTableWithKeyOptions:0 valueOptions:options]);
    }
    NSPointerFunctions *sizeless = functions(OPTIONS(Malloc, Struct));
    INVALID(table_with(sizeless));
    INVALID([NSPointerArray pointerArrayWithPointerFunctions:sizeless]);
    INVALID([NSMapTable mapTableWithKeyOptions:OPTIONS(Opaque, Struct) valueOptions:0]);
}

// A table that indexed by the low bits of a hash would take a billion steps. gnustep-base is slow.
static void check_keys_alike_in_their_low_bits(void) {
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    clock_t start = clock();
    for (long i = 0; i < 50000; i++) table[@(i << 32)] = @(i);
    EXPECT([table count] == 50000 && [table[@(77L << 32)] intValue] == 77);
    EXPECT(clock() - start < 2 * CLOCKS_PER_SEC);
}

// The NSError reference is silent, but Apple's source for CFError compares these three parts.
static void check_equal_errors(void) {
    NSError *error = [NSError errorWithDomain:@"Mine" code:-4 userInfo:@{@"key" : @1}];
    SAME([NSError errorWithDomain:@"Mine" code:-4 userInfo:@{@"key" : @1}], error);
    EXPECT(![error isEqual:[NSError errorWithDomain:@"Mine" code:-4 userInfo:nil]]);
}

// Apple's header defines MIN to do this, without saying so. gnustep-base lets in that of libc.
static void check_single_evaluation(void) {
    int once = 1;
    EXPECT(MIN(once++, 5) == 1 && once == 2);
}

// gnustep-base puts all the elements on one line.
static void check_layout(void) {
    SAME([@[ @1, @"a" ] description], @"(\n    1,\n    a\n)");
    SAME([@{@"a" : @1, @"b" : @2} description], @"{\n    a = 1;\n    b = 2;\n}");
    SAME([set_of(@[ @1 ]) description], @"{(\n    1\n)}");
}

int main(void) {
    RUN(check_receiver_as_argument);
    RUN(check_nil_arguments);
    RUN(check_second_start);
    RUN(check_dictionary_changed_under_enumeration);
    RUN(check_entries_dying_under_an_enumeration);
    RUN(check_zero_in_a_map);
    RUN(check_refused_mixes);
    RUN(check_keys_alike_in_their_low_bits);
    RUN(check_equal_errors);
    RUN(check_single_evaluation);
    RUN(check_layout);
    return failures;
}
