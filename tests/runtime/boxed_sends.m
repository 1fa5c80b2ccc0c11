// A language's adapter stands between boxed and typed code, and is cached until a method changes.
#import <Foundation/Foundation.h>
#include <autumn/languages.h>

#include "check.h"

@protocol Boxed
- (AUTUMN_BOXED)typed;
- (AUTUMN_BOXED)boxed;
- (AUTUMN_BOXED)missing;
@end

@protocol Typed
- (long)boxed;
@end

@interface Subject : NSObject
@end

@implementation Subject
- (long)typed {
    return 1;
}

- (AUTUMN_BOXED)boxed {
    return @2;
}
@end

static int adapters_made;

static IMP adapt(Class cls, SEL selector, IMP imp, const char *types) {
    adapters_made++;
    CHECK(cls == [Subject class] && !imp == !types);
    if (!imp)
        return imp_implementationWithBlock(^{
            return @"missing";
        });
    if (autumn_types_are_boxed(types))
        return imp_implementationWithBlock(^(id self) {
            return [((id(*)(id, SEL))imp)(self, selector) longValue];
        });
    return imp_implementationWithBlock(^(id self) {
        return @(((long (*)(id, SEL))(void *)imp)(self, selector));
    });
}

static long three(void) { return 3; }

int main(void) {
    autumn_set_adapter(adapt);
    Subject *subject = [Subject new];
    id<Boxed> boxed = (id)subject;
    for (int i = 0; i < 3; i++) {
        CHECK([[boxed typed] isEqual:@1] && [[boxed boxed] isEqual:@2]);
        CHECK([subject typed] == 1 && [(id<Typed>)subject boxed] == 2);
        CHECK([[subject performSelector:@selector(boxed)] isEqual:@2]);
    }
    // Under ThreadSanitizer no send is cached.
    CHECK(adapters_made == 2 || __has_feature(thread_sanitizer));
    CHECK([[boxed missing] isEqual:@"missing"]);

    class_replaceMethod([Subject class], @selector(typed), (IMP)(void *)three, "q16@0:8");
    CHECK([[boxed typed] isEqual:@3]);
    autumn_shadow_method([Subject class], @selector(boxed), (IMP)(void *)three, "q16@0:8");
    CHECK([(id<Typed>)subject boxed] == 3 && [[boxed boxed] isEqual:@3]);
    CHECK(*method_getTypeEncoding(class_getInstanceMethod([Subject class], @selector(boxed))) ==
          'q');
    [subject release];
}
