#include "core/policy.h"

static Class functions_class;

static NSUInteger hash_object(const void *item, SizeFunction *size) {
    return object_hash((id)item);
}

static BOOL equal_objects(const void *first, const void *second, SizeFunction *size) {
    return objects_are_equal((id)first, (id)second);
}

static NSString *describe_object(const void *item) { return [(id)item description]; }

static void *acquire_object(const void *item, SizeFunction *size, BOOL copies) {
    return copies ? [(id)item copyWithZone:NULL] : retain((id)item);
}

static void relinquish_object(const void *item, SizeFunction *size) { release((id)item); }

static NSUInteger hash_pointer(const void *item, SizeFunction *size) { return (uintptr_t)item; }

static BOOL equal_pointers(const void *first, const void *second, SizeFunction *size) {
    return first == second;
}

static NSString *describe_pointer(const void *item) {
    return [NSString stringWithFormat:@"%p", item];
}

static NSString *describe_integer(const void *item) {
    return [NSString stringWithFormat:@"%ld", (long)item];
}

static NSUInteger size_of_c_string(const void *item) { return strlen(item) + 1; }

static NSString *describe_c_string(const void *item) {
    return [NSString stringWithFormat:@"%s", (const char *)item];
}

static NSUInteger hash_bytes(const void *item, SizeFunction *size) {
    return autumn_plain_hash(item, (size ?: size_of_c_string)(item));
}

static BOOL equal_bytes(const void *first, const void *second, SizeFunction *size) {
    size_t count = (size ?: size_of_c_string)(first);
    return count == (size ?: size_of_c_string)(second) && memcmp(first, second, count) == 0;
}

static void *acquire_malloc(const void *item, SizeFunction *size, BOOL copies) {
    if (!copies) return (void *)item;
    size_t count = size(item);
    void *copy = malloc(count ?: 1);
    if (!copy) raise_out_of_memory(count, 1);
    return memcpy(copy, item, count);
}

static void relinquish_malloc(const void *item, SizeFunction *size) { free((void *)item); }

// For copies in strong memory, which are collected if the process is.
static void *acquire_copy(const void *item, SizeFunction *size, BOOL copies) {
    size_t count = size(item);
    return memcpy(memory_take(count, 1, POINTERS), item, count);
}

static void relinquish_copy(const void *item, SizeFunction *size) { memory_drop((void *)item); }

// Returns what is wrong with the options, or NULL.
static const char *set_personality(Policy *policy, NSPointerFunctionsOptions personality) {
    policy->hash = hash_pointer, policy->is_equal = equal_pointers;
    policy->describe = describe_pointer;
    switch (personality) {
    case NSPointerFunctionsObjectPersonality:
        policy->hash = hash_object, policy->is_equal = equal_objects; // Falls through.
    case NSPointerFunctionsObjectPointerPersonality:
        policy->describe = describe_object;
        return policy->holds_objects = true, NULL;
    case NSPointerFunctionsIntegerPersonality:
        policy->describe = describe_integer; // Falls through.
    case NSPointerFunctionsOpaquePersonality: return policy->allows_null = true, NULL;
    case NSPointerFunctionsCStringPersonality:
        policy->describe = describe_c_string, policy->size = size_of_c_string; // Falls through.
    case NSPointerFunctionsStructPersonality:
        policy->hash = hash_bytes, policy->is_equal = equal_bytes;
        return policy->holds_structs = !policy->size, NULL;
    }
    return "the personality is unknown";
}

static const char *set_memory(Policy *policy, NSPointerFunctionsOptions memory) {
    bool is_object = policy->holds_objects;
    policy->contents = memory == NSPointerFunctionsStrongMemory ? POINTERS : BYTES;
    switch (memory) {
    case NSPointerFunctionsStrongMemory:
        if (!is_object && !policy->copies) return NULL;
        policy->acquire = is_object ? acquire_object : acquire_copy;
        policy->relinquish = is_object ? relinquish_object : relinquish_copy;
        return NULL;
    case NSPointerFunctionsMallocMemory:
        policy->acquire = acquire_malloc, policy->relinquish = relinquish_malloc;
        return is_object ? "objects cannot be in malloc memory" : NULL;
    case NSPointerFunctionsWeakMemory:
    case NSPointerFunctionsZeroingWeakMemory:
        if (!is_object) return "only objects can be in weak memory";
        policy->is_weak = collecting || memory == NSPointerFunctionsWeakMemory;
        break;
    case NSPointerFunctionsOpaqueMemory: break;
    default: return "the kind of memory is unknown";
    }
    return policy->copies ? "nothing would own a copy in weak or opaque memory" : NULL;
}

static void set_options(Policy *policy, NSPointerFunctionsOptions options, const char *where) {
    NSPointerFunctionsOptions memory = options & 0xFF, personality = options & 0xFF00;
    *policy = (Policy){.copies = options & NSPointerFunctionsCopyIn};
    const char *fault = set_personality(policy, personality) ?: set_memory(policy, memory);
    if (personality == NSPointerFunctionsIntegerPersonality &&
        memory != NSPointerFunctionsOpaqueMemory)
        fault = "integers need opaque memory";
    if (options & ~(0xFFFF | NSPointerFunctionsCopyIn)) fault = "an option is unknown";
    if (fault)
        raise_error(NSInvalidArgumentException, where, "the options %#lx are not supported: %s",
                    options, fault);
}

static const Policy *create(const Policy *model, const char *where) {
    bool copies_bytes =
        model->copies && (model->acquire == acquire_copy || model->acquire == acquire_malloc);
    if (!model->size && (model->holds_structs || copies_bytes))
        raise_error(NSInvalidArgumentException, where, "such items need a sizeFunction");
    if (model->is_weak && (model->acquire || model->relinquish))
        raise_error(NSInvalidArgumentException, where,
                    "weak items cannot have an acquireFunction or a relinquishFunction");
    Policy *policy = FIELDS(Policy, class_createInstance(functions_class, 0));
    *policy = *model;
    policy->owns_objects =
        (model->acquire == acquire_object && model->relinquish == relinquish_object) ||
        (model->callbacks.retain == kCFTypeArrayCallBacks.retain &&
         model->callbacks.release == kCFTypeArrayCallBacks.release);
    return policy;
}

const Policy *policy_create(NSPointerFunctionsOptions options, const char *where) {
    if (!options) return NULL;
    Policy model;
    set_options(&model, options, where);
    return create(&model, where);
}

const Policy *policy_create_copy(NSPointerFunctions *functions, const char *where) {
    check_given(functions, "the functions", where);
    return create(FIELDS(Policy, functions), where);
}

// Their items are scanned whatever the callbacks, so a collected pointer among them is safe.
const Policy *policy_create_with_callbacks(const CFArrayCallBacks *callbacks,
                                           CFHashCode (*hash)(const void *)) {
    Policy model = {.hash = (void *)hash, .allows_null = true};
    if (callbacks) model.callbacks = *callbacks, model.is_equal = (void *)callbacks->equal;
    model.holds_objects = callbacks && callbacks->equal == kCFTypeArrayCallBacks.equal;
    return create(&model, __func__);
}

bool policy_needs_finalizing(const Policy *policy) {
    if (!policy) return false;
    if (policy->callbacks.release)
        return policy->callbacks.release != kCFTypeArrayCallBacks.release;
    return policy->relinquish && policy->relinquish != relinquish_object &&
           policy->relinquish != relinquish_copy;
}

void *word_create_slow(const Policy *policy, const void *item) {
    if (policy->is_weak) {
        id word;
        objc_initWeak(&word, (id)item);
        return word;
    }
    if (policy->callbacks.retain) return (void *)policy->callbacks.retain(NULL, item);
    return policy->acquire && item ? policy->acquire(item, policy->size, policy->copies)
                                   : (void *)item;
}

void word_drop_slow(const Policy *policy, void *word) {
    if (policy->is_weak) objc_destroyWeak((id *)&word);
    if (policy->callbacks.release) policy->callbacks.release(NULL, word);
    if (policy->relinquish && word) policy->relinquish(word, policy->size);
}

NSString *policy_describe(const Policy *policy, const void *item) {
    if (!policy) return describe_object(item);
    if (policy->callbacks.copyDescription)
        return CFBridgingRelease(policy->callbacks.copyDescription(item));
    return (policy->describe && (item || policy->allows_null) ? policy->describe
                                                              : describe_pointer)(item);
}

void policy_check_objects(const Policy *policy, const char *where) {
    if (!policy_holds_objects(policy))
        raise_error(NSInvalidArgumentException, where, "the items are not objects");
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarations.
// clang-format off
#define FUNCTION_PROPERTY(name, Name, field)                                                       \
    - (__typeof__(((Policy *)0)->field))name { return fields.field; }                                      \
    - (void)set##Name:(__typeof__(((Policy *)0)->field))function { fields.field = function; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

@implementation NSPointerFunctions {
    Policy fields;
}

+ (void)load {
    functions_class = self;
}

+ (NSPointerFunctions *)pointerFunctionsWithOptions:(NSPointerFunctionsOptions)options {
    return autorelease([[self alloc] initWithOptions:options]);
}

- (instancetype)init {
    return [self initWithOptions:0];
}

- (instancetype)initWithOptions:(NSPointerFunctionsOptions)options {
    RELEASED_AT_END id functions = self;
    set_options(&fields, options, __func__);
    return retain(functions);
}

FUNCTION_PROPERTY(hashFunction, HashFunction, hash)
FUNCTION_PROPERTY(isEqualFunction, IsEqualFunction, is_equal)
FUNCTION_PROPERTY(sizeFunction, SizeFunction, size)
FUNCTION_PROPERTY(descriptionFunction, DescriptionFunction, describe)
FUNCTION_PROPERTY(acquireFunction, AcquireFunction, acquire)
FUNCTION_PROPERTY(relinquishFunction, RelinquishFunction, relinquish)

- (id)copyWithZone:(NSZone *)zone {
    NSPointerFunctions *copy = class_createInstance(functions_class, 0);
    copy->fields = fields;
    return copy;
}

@end

NSPointerFunctions *policy_functions(const Policy *policy) {
    return autorelease(policy ? [policy_object(policy) copy] : [NSPointerFunctions new]);
}

@interface AutumnFinalizingFunctions : NSPointerFunctions {
  @public
    id container;
    void (*empty)(id);
}
@end

@implementation AutumnFinalizingFunctions
- (void)finalize {
    empty(container);
}
@end

const Policy *policy_for_container(const Policy *policy, id container, void (*empty)(id)) {
    if (!collecting || !policy_needs_finalizing(policy)) return policy;
    AutumnFinalizingFunctions *functions = [AutumnFinalizingFunctions alloc];
    functions->container = container;
    functions->empty = empty;
    return memcpy(FIELDS(Policy, functions), policy, sizeof *policy);
}
