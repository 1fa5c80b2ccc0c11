// What the ARC files and the manual one give each other.
#pragma once

#import <Foundation/Foundation.h>

@interface Maker : NSObject
@property(atomic, strong) id atomicValue;
@property(nonatomic, strong) id plainValue;
- (id)fresh;
- (id)freshByTailCall;
@end

OBJC_BEGIN_DECLS

id arc_fresh(void);
id arc_fresh_with_cleanup(void);
void arc_check_results_stay_out_of_pool(void);
// Each takes the result of `source` as ARC does, and lets go of it.
void arc_use_result(id (*source)(void));
void arc_ignore_result(id (*source)(void));

id manual_tracked(void) __attribute__((ns_returns_retained));
long manual_living(void);

OBJC_END_DECLS
