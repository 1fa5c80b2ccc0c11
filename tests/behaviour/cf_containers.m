// CFArray and CFDictionary with null, standard and custom callbacks.
#include "support/behaviour.h"

#define WORD(number) ((const void *)(intptr_t)(number))

static _Atomic int retained;

static const void *retain_text(CFAllocatorRef allocator, const void *text) {
    retained++;
    return strdup(text);
}
static void release_text(CFAllocatorRef allocator, const void *text) {
    retained--;
    free((void *)text);
}
static CFStringRef describe_text(const void *text) {
    return CFStringCreateWithFormat(NULL, NULL, CFSTR("my%s"), text);
}
static Boolean equal_text(const void *first, const void *second) { return !strcmp(first, second); }
static CFHashCode hash_text(const void *text) { return strlen(text); }

static const CFArrayCallBacks texts = {0, retain_text, release_text, describe_text, equal_text};
static const CFDictionaryKeyCallBacks text_keys = {
    0, retain_text, release_text, describe_text, equal_text, hash_text};

static void check_arrays_of_words(void) {
    const void *words[] = {WORD(1), WORD(0), WORD(-1)}, *back[2];
    CFArrayRef array = CFArrayCreate(NULL, words, 3, NULL);
    CFMutableArrayRef changeable = CFArrayCreateMutableCopy(NULL, 0, array);
    CFArrayGetValues(array, CFRangeMake(1, 2), back);
    EXPECT(CFArrayGetCount(array) == 3 && back[0] == WORD(0) && back[1] == WORD(-1));
    EXPECT(CFArrayGetFirstIndexOfValue(array, CFRangeMake(1, 2), WORD(-1)) == 2);
    EXPECT(CFArrayGetFirstIndexOfValue(array, CFRangeMake(1, 2), WORD(1)) == kCFNotFound);
    EXPECT(CFArrayContainsValue(array, CFRangeMake(0, 3), WORD(0)) && CFEqual(array, changeable));
    CFArrayAppendValue(changeable, WORD(4));
    CFArrayInsertValueAtIndex(changeable, 0, WORD(5));
    CFArraySetValueAtIndex(changeable, 1, WORD(6));
    CFArraySetValueAtIndex(changeable, 5, WORD(7));
    CFArrayRemoveValueAtIndex(changeable, 2);
    CFArrayRef copy = CFArrayCreateCopy(NULL, changeable);
    CFArrayRemoveAllValues(changeable);
    const int expected[] = {5, 6, -1, 4, 7};
    EXPECT(CFArrayGetCount(copy) == 5 && CFArrayGetCount(changeable) == 0 && !CFEqual(copy, array));
    for (int i = 0; i < 5; i++) EXPECT(CFArrayGetValueAtIndex(copy, i) == WORD(expected[i]));
    CFRelease(array);
    CFRelease(changeable);
    CFRelease(copy);
}

static void check_arrays_of_objects(void) {
    static CFMutableArrayRef array;
    LEAVES(0, array = CFArrayCreateMutable(NULL, 0, &kCFTypeArrayCallBacks));
    LEAVES(2, CFArrayAppendValue(array, POINTER(item(1))); [OBJECT(array) addObject:item(2)]);
    LEAVES(2, CFArraySetValueAtIndex(array, 0, POINTER(item(3))));
    LEAVES(2, SAME(OBJECT(array), @[ item(3), item(2) ]));
    LEAVES(2, EXPECT(CFArrayContainsValue(array, CFRangeMake(0, 2), POINTER(item(2)))));
    LEAVES(1, CFArrayRemoveValueAtIndex(array, 0));
    LEAVES(0, CFRelease(array); array = NULL);

    const void *values[] = {CFSTR("a"), CFSTR("b")};
    SAME(CFBridgingRelease(CFArrayCreate(NULL, values, 2, &kCFTypeArrayCallBacks)),
         @[ @"a", @"b" ]);
    NSMutableArray *numbers = numbers_below(2);
    CFMutableArrayRef bridged = (__bridge CFMutableArrayRef)numbers;
    CFArrayAppendValue(bridged, CFArrayGetValueAtIndex(bridged, 0));
    SAME(CFBridgingRelease(CFArrayCreateCopy(NULL, bridged)), @[ @0, @1, @0 ]);
    EXPECT(CFArrayGetCount((__bridge CFArrayRef) @[ @1 ]) == 1 && [numbers count] == 3);
}

static void check_arrays_with_callbacks(void) {
    scoped(^{
        char text[] = "one";
        CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &texts);
        CFArrayAppendValue(array, text);
        CFArrayAppendValue(array, "two");
        CFArraySetValueAtIndex(array, 1, "three");
        text[0] = 0;
        EXPECT(retained == 2 && is_text(CFArrayGetValueAtIndex(array, 0), "one"));
        EXPECT(CFArrayGetFirstIndexOfValue(array, CFRangeMake(0, 2), "three") == 1);
        EXPECT(mentions(CFBridgingRelease(CFCopyDescription(array)), "mythree"));
        CFArrayRef copy = CFArrayCreateCopy(NULL, array);
        EXPECT(retained == 4 && CFEqual(copy, array));
        CFArrayRemoveAllValues(array);
        EXPECT(retained == 2);
        CFRelease(array);
        CFRelease(copy);
    });
    let_garbage_die();
    EXPECT(retained == 0);
}

static void add_product(const void *key, const void *value, void *sum) {
    *(intptr_t *)sum += (intptr_t)key * (intptr_t)value;
}

static void check_dictionaries_of_words(void) {
    const void *keys[] = {WORD(0), WORD(2)}, *values[] = {WORD(10), WORD(0)}, *value = WORD(9);
    CFDictionaryRef table = CFDictionaryCreate(NULL, keys, values, 2, NULL, NULL);
    EXPECT(CFDictionaryGetCount(table) == 2 && CFDictionaryGetValue(table, WORD(0)) == WORD(10));
    EXPECT(CFDictionaryGetValueIfPresent(table, WORD(2), &value) && value == WORD(0));
    EXPECT(CFDictionaryGetValueIfPresent(table, WORD(2), NULL));
    EXPECT(!CFDictionaryGetValueIfPresent(table, WORD(3), &value));
    EXPECT(CFDictionaryContainsKey(table, WORD(2)) && !CFDictionaryContainsKey(table, WORD(10)));
    CFMutableDictionaryRef changeable = CFDictionaryCreateMutableCopy(NULL, 0, table);
    CFDictionarySetValue(changeable, WORD(2), WORD(20));
    CFDictionaryAddValue(changeable, WORD(2), WORD(99));
    CFDictionaryAddValue(changeable, WORD(3), WORD(99));
    CFDictionaryReplaceValue(changeable, WORD(3), WORD(30));
    CFDictionaryReplaceValue(changeable, WORD(4), WORD(99));
    CFDictionaryRemoveValue(changeable, WORD(0));
    CFDictionaryRef copy = CFDictionaryCreateCopy(NULL, changeable);
    CFDictionaryRemoveAllValues(changeable);
    CHECK(CFDictionaryGetCount(copy) == 2 && CFDictionaryGetCount(changeable) == 0);
    intptr_t sum = 0;
    CFDictionaryApplyFunction(copy, add_product, &sum);
    EXPECT(sum == 2 * 20 + 3 * 30);
    CFDictionaryGetKeysAndValues(copy, keys, NULL);
    CFDictionaryGetKeysAndValues(copy, NULL, values);
    for (int i = 0; i < 2; i++) EXPECT((intptr_t)keys[i] * 10 == (intptr_t)values[i]);
    CFRelease(table);
    CFRelease(changeable);
    CFRelease(copy);
}

static void check_dictionaries_of_objects(void) {
    static CFMutableDictionaryRef table;
    LEAVES(0, table = CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks,
                                                &kCFTypeDictionaryValueCallBacks));
    LEAVES(2, CFDictionarySetValue(table, POINTER(hold(item(1))), POINTER(item(2))));
    LEAVES(2, EXPECT([[OBJECT(table) allKeys] firstObject] == held); hold(nil));
    LEAVES(2, SAME(OBJECT(table), @{item(1) : item(2)}));
    LEAVES(2, SAME(OBJECT(CFDictionaryGetValue(table, POINTER(item(1)))), item(2)));
    LEAVES(0, CFRelease(table); table = NULL);

    NSMutableString *key = mutable_text(@"key");
    CFMutableDictionaryRef copying = CFDictionaryCreateMutable(
        NULL, 0, &kCFCopyStringDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
    CFDictionarySetValue(copying, POINTER(key), CFSTR("value"));
    [key appendString:@"!"];
    SAME(CFBridgingRelease(copying), @{@"key" : @"value"});
    NSMutableDictionary *ordinary = [NSMutableDictionary dictionary];
    CFDictionaryAddValue((__bridge CFMutableDictionaryRef)ordinary, CFSTR("a"), POINTER(@1));
    SAME(ordinary, @{@"a" : @1});
    EXPECT(CFDictionaryContainsKey((__bridge CFDictionaryRef) @{@"a" : @1}, CFSTR("a")));
}

static void check_dictionaries_with_callbacks(void) {
    scoped(^{
        CFMutableDictionaryRef table = CFDictionaryCreateMutable(NULL, 0, &text_keys, &texts);
        CFDictionarySetValue(table, "one", "1");
        CFDictionarySetValue(table, "one", "I");
        CFDictionarySetValue(table, "two", "2");
        CFDictionaryAddValue(table, "two", "II");
        EXPECT(retained == 4 && is_text(CFDictionaryGetValue(table, "one"), "I"));
        CFDictionaryRemoveValue(table, "one");
        EXPECT(retained == 2 && mentions(CFBridgingRelease(CFCopyDescription(table)), "mytwo"));
        CFRelease(table);
    });
    let_garbage_die();
    EXPECT(retained == 0);
}

int main(void) {
    RUN(check_arrays_of_words);
    RUN(check_arrays_of_objects);
    RUN(check_arrays_with_callbacks);
    RUN(check_dictionaries_of_words);
    RUN(check_dictionaries_of_objects);
    RUN(check_dictionaries_with_callbacks);
    return failures;
}
