// A plug-in that is built once and loads into any host, counted or collected. It counts references
// by hand, which the collector ignores, and cleans up in both -dealloc and -finalize.
//
//     autumn-cc --dual -shared -fPIC examples/plugin/plugin.m -framework Foundation -o redact.so
//
// host.m says how to run it.
#import "filter.h"

#include <regex.h>
#include <stdatomic.h>

// Finalizers run on another thread.
static atomic_int openFilters;

// Replaces each mail address with an alias, the same one every time.
@interface Redactor : NSObject <Filter>
@end

@implementation Redactor {
    NSMutableDictionary<NSString *, NSString *> *_aliases;
    regex_t _address; // Holds memory from malloc, which neither mode frees unasked.
}

+ (int)openCount {
    return openFilters;
}

- (instancetype)init {
    if ((self = [super init])) {
        _aliases = [NSMutableDictionary new];
        if (regcomp(&_address, "^[a-z.]+@[a-z.]+$", REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
            [NSException raise:NSGenericException format:@"The pattern did not compile"];
        openFilters++;
    }
    return self;
}

- (void)close {
    regfree(&_address);
    openFilters--;
}

// A counted host ends here,
- (void)dealloc {
    [self close];
    [_aliases release];
    [super dealloc];
}

// and a collected one here.
- (void)finalize {
    [self close];
    [super finalize];
}

- (NSString *)aliasFor:(NSString *)address {
    NSString *key = address.lowercaseString;
    if (!_aliases[key])
        _aliases[key] = [NSString stringWithFormat:@"<person %lu>", _aliases.count + 1];
    return _aliases[key];
}

- (NSString *)filterLine:(NSString *)line {
    NSMutableArray<NSString *> *words = [[NSMutableArray new] autorelease];
    for (NSString *word in [line componentsSeparatedByString:@" "]) {
        BOOL isAddress = regexec(&_address, word.UTF8String, 0, NULL, 0) == 0;
        [words addObject:isAddress ? [self aliasFor:word] : word];
    }
    return [words componentsJoinedByString:@" "];
}

@end

Class FilterClass(void) { return [Redactor class]; }
