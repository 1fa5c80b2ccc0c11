// A method is replaced while another thread is putting the old one into its cache.
#include "race.h"

@interface Subject (Answer)
- (int)answer;
@end

static int old_answer(void) { return 1; }

static int new_answer(void) { return 2; }

int main(void) {
    Subject *object = [Subject new];
    class_addMethod([Subject class], @selector(answer), (IMP)old_answer, "i16@0:8");
    Method method = class_getInstanceMethod([Subject class], @selector(answer));
    CHECK(race(
        "dispatch: found method",
        ^{
            CHECK([object answer] > 0);
        },
        ^{
            method_setImplementation(method, (IMP)new_answer);
        }));
    CHECK([object answer] == 2);
}
