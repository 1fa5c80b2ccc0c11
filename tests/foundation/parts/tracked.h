// Objects that count their deaths, and manual counting that ARC programs can call.
#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/runtime.h>

extern _Atomic int deallocations, overridden_calls;

@interface Tracked : NSObject
@end

// Overrides -retain and -release, and calls super.
@interface CallsSuper : Tracked
@end

// Overrides them with Foundation's count functions, as NSIndexPath and NSBundle do.
@interface UsesCountFunctions : Tracked
@end

void send_retain(void *object);
void send_release(void *object);
void increment_count(void *object);
void decrement_count(void *object);
NSUInteger count_of(void *object);

// Returns when the thread has ended, its key destructors included.
void on_another_thread(void (^body)(void));
