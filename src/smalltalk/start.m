// Starting the library, and a program.
#include "smalltalk/library.h"
#include "smalltalk/plain/overflow.h"

#include <objc/objc-auto.h>

// For the helpers of core.h. The core's own is private to it.
bool collecting;
id null;
_Thread_local const char *autumn_smalltalk_line;

static NSArray *program_arguments;

@protocol Tool
- (ST_BOXED)new;
- (ST_BOXED)run;
@end

int autumn_smalltalk_main(int count, char **arguments, Class tool) {
    autumn_plain_watch_for_overflow(&autumn_smalltalk_line);
    @autoreleasepool {
        NSMutableArray *strings = [NSMutableArray new];
        for (int i = 1; i < count; i++)
            [strings addObject:[NSString stringWithFormat:@"%s", arguments[i]]];
        program_arguments = strings;
        if (!NSGetUncaughtExceptionHandler()) NSSetUncaughtExceptionHandler(end_with_exception);
        [[[(id<Tool>)tool new] autorelease] run];
    }
    return finish_output();
}

@implementation STSmalltalk

+ (void)load {
    collecting = objc_collectingEnabled();
    null = [NSNull null];
    start_values();
    start_collections();
    start_conventions();
    start_adapters();
}

+ (ST_BOXED)arguments {
    return program_arguments ?: [NSArray array];
}

+ (ST_BOXED)exit:(id)status {
    if (!st_is_small(status) || (unsigned long)st_value(status) > UINT8_MAX)
        raise_unfit(status, "an exit status");
    int failure = finish_output();
    exit((int)st_value(status) ?: failure);
}

+ (ST_BOXED)at:(id)name {
    return NSClassFromString(expect_string(name));
}

@end
