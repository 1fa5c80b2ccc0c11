// What every file of Smalltalk's library uses. Like the core it is built once, for both modes.
//
// All its methods are boxed, so Smalltalk calls them directly, and other code with any types.
#pragma once

#include "core/numbers.h"
#include "smalltalk/conventions.h"

#include <autumn/languages.h>
#import <autumn/smalltalk.h>
#include <autumn/smalltalk/compiled.h>

// What the library sends to objects of any language. A name that Foundation has with other types
// needs a receiver of the type id<Sent>.
@protocol Sent
- (ST_BOXED)value;
- (ST_BOXED)value:(id)first;
- (ST_BOXED)value:(id)first value:(id)second;
- (ST_BOXED)plus:(id)other;
- (ST_BOXED)sub:(id)other;
- (ST_BOXED)mul:(id)other;
- (ST_BOXED)floorDiv:(id)other;
- (ST_BOXED)bitAnd:(id)other;
- (ST_BOXED)asInteger;
- (ST_BOXED)isLessThan:(id)other;
- (ST_BOXED)isLessThanOrEqualTo:(id)other;
- (ST_BOXED)printString;
- (ST_BOXED)displayString;
- (ST_BOXED)showCr:(id)object;
- (ST_BOXED)messageText;
- (ST_BOXED)signal:(id)text;
- (ST_BOXED)doesNotUnderstand:(id)message;
- (ST_BOXED)do:(id)block;
- (ST_BOXED)at:(id)index;
- (ST_BOXED)at:(id)key put:(id)object;
- (ST_BOXED)add:(id)element;
- (ST_BOXED)size;
@end

#define TRUE_OBJECT st_boolean(true)
#define FALSE_OBJECT st_boolean(false)

// Foundation's collections cannot hold nil, so there NSNull stands for it.
INTERNAL id null;
FAST_PATH id to_element(id object) { return object ?: null; }
FAST_PATH id from_element(id element) { return element == null ? nil : element; }

FAST_PATH bool is_true(id condition) { return st_test(condition, autumn_smalltalk_line); }

FAST_PATH bool is_kind(id object, Class cls) { return [object isKindOfClass:cls]; }

// Each raises with the Smalltalk line before its text.
__attribute__((cold)) _Noreturn void raise_at_line(Class cls, NSString *format, ...)
    NS_FORMAT_FUNCTION(2, 3);
__attribute__((cold)) _Noreturn void raise_unfit(id object, const char *wanted);
__attribute__((cold)) _Noreturn void raise_not_understood(id receiver, SEL selector);
__attribute__((cold)) _Noreturn void raise_out_of_range(id index, size_t count);

// The class that Smalltalk knows, for one that Foundation keeps to itself.
NSString *public_class_name(id object);
// For a message: short, and without running the program's own code.
NSString *summary_of(id object);
// These take nil too.
NSString *print_string(id object);
NSString *display_string(id object);
NSString *expect_string(id object);

// Smalltalk counts from 1. This gives the index as Foundation counts.
FAST_PATH size_t index_among(id index, size_t count) {
    size_t offset = (size_t)tagged_integer(index) - 1;
    if (UNLIKELY(tag_of(index) != TAG_INTEGER || offset >= count)) raise_out_of_range(index, count);
    return offset;
}

// What a symbol's name says of its message.
typedef struct {
    SEL plain, boxed;
    size_t argument_count;
    Ownership ownership;
    bool is_counting, reaches_nil;
} Sending;

id symbol_named(const char *name);
id symbol_for(NSString *text);
// These take a symbol or a string.
const Sending *sending_for(id name);
FAST_PATH SEL selector_of(id name) { return sending_for(name)->plain; }

// Prints it, and exits with status 1.
void end_with_exception(NSException *exception);
// Flushes the transcript, and gives the exit status that its fate calls for.
int finish_output(void);

// In the order in which they must run.
void start_values(void);
void start_collections(void);
void start_conventions(void);
void start_adapters(void);
