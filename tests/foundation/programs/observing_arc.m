// Observing gives one object a private subclass, which must not show or change its life.
#include "tracked.h"

@interface Model : Tracked
@property(nonatomic) int level;
@property(nonatomic) NSRange range;
@property(nonatomic, strong) Model *child;
@end

@implementation Model
@end

static int changes;
static id latest;

@interface Observer : NSObject
@end

@implementation Observer
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    changes++;
    latest = change[NSKeyValueChangeNewKey];
}
@end

static void observe(Model *model, Model *unobserved) {
    Observer *observer = [Observer new];
    NSArray *paths = @[ @"level", @"range", @"child.level" ];
    model.level = 1;
    for (NSString *path in paths)
        [model addObserver:observer
                forKeyPath:path
                   options:NSKeyValueObservingOptionNew
                   context:NULL];
    CHECK([model class] == [Model class] && object_getClass(model) == [Model class]);
    Class hidden = *(__unsafe_unretained Class *)(__bridge void *)model;
    CHECK(hidden != [Model class] &&
          ((__unsafe_unretained Class *)(__bridge void *)hidden)[1] == [Model class]);

    model.level = 2;
    CHECK(changes == 1 && [latest isEqual:@2] && model.level == 2);
    [model setValue:@3 forKey:@"level"];
    CHECK(changes == 2 && [latest isEqual:@3]);
    model.range = NSMakeRange(4, 5);
    CHECK(changes == 3 && NSEqualRanges([latest rangeValue], NSMakeRange(4, 5)));
    model.child.level = 6;
    CHECK(changes == 4 && [latest isEqual:@6]);
    unobserved.level = 7;
    CHECK(changes == 4);

    for (NSString *path in paths) [model removeObserver:observer forKeyPath:path];
    model.level = 8;
    CHECK(changes == 4 && model.level == 8);
}

int main(void) {
    __weak Model *weak;
    @autoreleasepool {
        Model *model = [Model new];
        model.child = [Model new];
        weak = model;
        observe(model, [Model new]);
        CHECK(weak == model);
    }
    CHECK(deallocations == 3 && weak == nil);
}
