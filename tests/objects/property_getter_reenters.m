// With one lock stripe, an atomic getter still returns a value whose -retain or +initialize uses
// other atomic properties and @synchronized.
#include "support/one_stripe.h"
#include "support/tracked.h"
#include "support/workers.h"

typedef struct {
    long words[4];
} Wide;

@interface Holder : NSObject {
  @public
    id value;
}
@property(atomic, retain) id value;
@property(atomic, retain) id other;
@property(atomic) Wide wide;
@end
@implementation Holder
@synthesize value;
@end

static Holder *holder, *bystander;
static long reentries;

static void use_locks_of(Holder *target) {
    @synchronized(target) {
        target.other = [[NSObject new] autorelease];
        target.wide = (Wide){{++reentries}};
        CHECK(target.other != nil && target.wide.words[0] == reentries);
    }
}

static void use_locks(void) {
    use_locks_of(holder);
    use_locks_of(bystander);
}

@interface BusyRetain : NSObject
@end
@implementation BusyRetain
- (instancetype)retain {
    use_locks();
    return [super retain];
}
@end

// Its -retain makes the getter send the first message to the class.
@interface BusyInitialize : NSObject
@end
@implementation BusyInitialize
+ (void)initialize {
    use_locks();
}
- (instancetype)retain {
    return [super retain];
}
@end

static void check_getter(const char *class_name, bool on_creating_thread) {
    holder = [Holder new];
    bystander = [Holder new];
    holder->value = class_createInstance(objc_getClass(class_name), 0);
    reentries = 0;
    void (^get)(void) = ^{
        @autoreleasepool {
            CHECK(holder.value == holder->value && reentries == 2);
        }
    };
    on_creating_thread ? get() : on_another_thread(get);
}

static void initialize_on_creating_thread(void) { check_getter("BusyInitialize", true); }

int main(void) {
    // A class is initialised only once in a process.
    CHECK(run_in_child(initialize_on_creating_thread).status == 0);
    check_getter("BusyInitialize", false);
    check_getter("BusyRetain", true);
    check_getter("BusyRetain", false);
}
