// Objects that count how many of them are alive, and notice being used after -dealloc.
#pragma once

#include "check.h"
#import <Foundation/Foundation.h>
#include <objc/objc-arc.h>

#ifdef __cplusplus
#include <atomic>
typedef std::atomic<long> Counter;
#else
typedef _Atomic long Counter;
#endif

static Counter living;

@interface Tracked : NSObject <NSCopying> {
  @public
    bool is_alive;
}
@end
@implementation Tracked
- (instancetype)init {
    is_alive = true;
    living++;
    return self;
}
- (id)copyWithZone:(NSZone *)zone {
    return [[self class] new];
}
- (void)dealloc {
    CHECK(is_alive);
    is_alive = false;
    living--;
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

static inline bool is_alive(__unsafe_unretained Tracked *object) {
    return object && object->is_alive;
}

static inline size_t count_of(__unsafe_unretained id object) {
    return object_getRetainCount_np(object);
}

static inline unsigned long pooled(void) { return objc_arc_autorelease_count_np(); }
