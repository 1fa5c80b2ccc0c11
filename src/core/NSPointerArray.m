#include "core/arrays.h"
#include "core/describing.h"
#include "core/pointer_arrays.h"

FAST_PATH void *item_at(Pointers *own, size_t index) {
    return word_load(own->policy, &own->words.items[index]);
}

static void drop_words(const Policy *policy, Vector words) {
    if (collecting && !policy_needs_finalizing(policy)) return;
    for (size_t i = 0; i < words.count; i++) word_drop(policy, words.items[i]);
    vector_drop(&words);
}

static void remove_all(NSPointerArray *array) {
    Pointers *own = FIELDS(Pointers, array);
    drop_words(own->policy, vector_detach(&own->words));
}

void pointer_array_adopt_policy(NSPointerArray *array, const Policy *policy) {
    Pointers *own = FIELDS(Pointers, array);
    remove_all(array);
    release(policy_object(own->policy));
    own->policy = policy_for_container(policy, array, remove_all);
    own->words.contents = policy_contents(policy);
}

// Acquiring runs user code, so the index is checked again afterwards.
static void put(Pointers *own, size_t index, void *pointer, bool replaces, const char *where) {
    if (index >= own->words.count + !replaces) raise_bad_index(index, own->words.count, where);
    void *word = word_create(own->policy, pointer);
    if (index >= own->words.count + !replaces) raise_bad_index(index, own->words.count, where);
    void *old = replaces ? own->words.items[index] : NULL;
    *vector_splice(&own->words, index, replaces, 1) = word;
    if (replaces) word_drop(own->policy, old);
}

static NSUInteger hash_items(id array) {
    const Policy *policy = FIELDS(Pointers, array)->policy;
    NSUInteger hash = 0;
    for (id item in array) hash = hash_mix(hash_mix(hash) ^ (item ? policy_hash(policy, item) : 0));
    return hash;
}

@implementation NSPointerArray {
    Pointers fields;
}

+ (NSPointerArray *)strongObjectsPointerArray {
    return [self pointerArrayWithOptions:NSPointerFunctionsStrongMemory];
}

+ (NSPointerArray *)weakObjectsPointerArray {
    return [self pointerArrayWithOptions:NSPointerFunctionsWeakMemory];
}

+ (NSPointerArray *)pointerArrayWithOptions:(NSPointerFunctionsOptions)options {
    return autorelease([[self alloc] initWithOptions:options]);
}

+ (NSPointerArray *)pointerArrayWithPointerFunctions:(NSPointerFunctions *)functions {
    return autorelease([[self alloc] initWithPointerFunctions:functions]);
}

- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options {
    RELEASED_AT_END id array = self;
    pointer_array_adopt_policy(self, policy_create(options, __func__));
    return retain(array);
}

- (instancetype)initWithPointerFunctions:(NSPointerFunctions *)functions {
    RELEASED_AT_END id array = self;
    pointer_array_adopt_policy(self, policy_create_copy(functions, __func__));
    return retain(array);
}

- (NSPointerFunctions *)pointerFunctions {
    return policy_functions(fields.policy);
}

- (NSUInteger)count {
    return fields.words.count;
}

- (void)setCount:(NSUInteger)count {
    size_t old = fields.words.count;
    if (count > old)
        memset(vector_splice(&fields.words, old, 0, count - old), 0, (count - old) * sizeof(id));
    while (fields.words.count > count) [self removePointerAtIndex:fields.words.count - 1];
}

- (void *)pointerAtIndex:(NSUInteger)index {
    check_index(index, fields.words.count, __func__);
    return item_at(&fields, index);
}

- (void)addPointer:(void *)pointer {
    vector_add(&fields.words, word_create(fields.policy, pointer));
}

- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index {
    put(&fields, index, pointer, false, __func__);
}

- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer {
    put(&fields, index, pointer, true, __func__);
}

- (void)removePointerAtIndex:(NSUInteger)index {
    check_index(index, fields.words.count, __func__);
    word_drop(fields.policy, vector_remove(&fields.words, index));
}

// Dropping the word of a NULL runs no user code.
- (void)compact {
    Vector *words = &fields.words;
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (item_at(&fields, i))
            words->items[kept++] = words->items[i];
        else
            word_drop(fields.policy, words->items[i]);
    }
    vector_splice(words, kept, words->count - kept, 0);
}

- (NSArray *)allObjects {
    policy_check_objects(fields.policy, __func__);
    OBJECTS(objects);
    for (id object in self)
        if (object) vector_add(&objects, retain(object));
    return autorelease(array_create_built(&objects));
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id[])buffer
                                    count:(NSUInteger)capacity {
    size_t start = smaller(state->state, fields.words.count), count = fields.words.count - start;
    bool is_weak = policy_is_weak(fields.policy);
    if (is_weak) count = smaller(count, capacity);
    for (size_t i = 0; is_weak && i < count; i++) buffer[i] = item_at(&fields, start + i);
    state->itemsPtr = is_weak ? buffer : (id *)fields.words.items + start;
    state->mutationsPtr = &fields.words.mutations;
    state->state = start + count < fields.words.count ? start + count : ULONG_MAX;
    return count;
}

- (BOOL)isEqual:(id)other {
    if (self == other || ![other isKindOfClass:[NSPointerArray class]]) return self == other;
    NESTED;
    for (size_t i = 0; i < smaller([self count], [other count]); i++) {
        void *first = [self pointerAtIndex:i], *second = [other pointerAtIndex:i];
        if (first && second ? !policy_equal(fields.policy, first, second) : first != second)
            return NO;
    }
    return [self count] == [other count];
}

- (NSUInteger)hash {
    return container_hash(self, hash_items);
}

- (id)copyWithZone:(NSZone *)zone {
    RELEASED_AT_END NSPointerArray *copy = [NSPointerArray new];
    retain(policy_object(fields.policy));
    pointer_array_adopt_policy(copy, fields.policy);
    for (id item in self) [copy addPointer:item];
    return retain(copy);
}

- (NSString *)description {
    return items_description(self, self, fields.policy);
}

- (void)dealloc {
    pointer_array_adopt_policy(self, NULL);
    object_dispose(self);
}

@end
