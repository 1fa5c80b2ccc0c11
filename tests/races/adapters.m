// A method is replaced while another thread is making an adapter for the old one.
#include "race.h"

#include <autumn/languages.h>

@protocol Boxed
- (AUTUMN_BOXED)answer;
@end

static id old_answer(void) { return @"old"; }

static id new_answer(void) { return @"new"; }

static IMP adapt(Class cls, SEL selector, IMP imp, const char *types) { return imp; }

static void replace_while_adapting(void) {
    autumn_set_adapter(adapt);
    id<Boxed> object = (id)[Subject new];
    class_addMethod([Subject class], @selector(answer), (IMP)old_answer, "@16@0:8");
    Method method = class_getInstanceMethod([Subject class], @selector(answer));
    CHECK(race(
        "dispatch: made adapter",
        ^{
            CHECK([object answer] != nil);
        },
        ^{
            method_setImplementation(method, (IMP)new_answer);
        }));
    CHECK([[object answer] isEqual:@"new"]);
}

int main(void) { check_safeguard("adapter is current", replace_while_adapting); }
