// Declarations that say more than a name or an encoding does. For ARC and the collector.
#import <Foundation/Foundation.h>
#include <objc/message.h>

static id create_mortal(void) { return [NSClassFromString(@"Mortal") new]; }

@protocol Maker
- (id)made NS_RETURNS_RETAINED;
@end

@interface Owner : NSObject <Maker>
- (id)newKept __attribute__((objc_method_family(none)));
- (id)copyKept NS_RETURNS_NOT_RETAINED;
- (void)take:(id)NS_CONSUMED object;
@end

@implementation Owner {
    id kept;
    id (^keptBlock)(void);
}

- (id)newKept {
    return kept ?: (kept = create_mortal());
}

- (id)copyKept {
    return [self newKept];
}

- (id (^)(void))newBlock {
    if (keptBlock) return keptBlock;
    id mortal = create_mortal();
    return keptBlock = [^{
               return mortal;
           } copy];
}

- (id)made {
    return create_mortal();
}

- (void)take:(id)NS_CONSUMED object {
    kept = object;
}

- (int)passOn:(int)number to:(id)other {
    return other ? ((int (*)(id, SEL, int, id))objc_msgSend)(other, _cmd, number, nil) : number;
}

@end

id make_owned(void) NS_RETURNS_RETAINED;
id make_owned(void) { return create_mortal(); }

void take_both(int number, NS_CONSUMED id object, void (^block)(int)) { block(number); }

// Smalltalk's.
@interface Heir : Owner
- (int (^)(int))tripler;
@end

int use_heir(Heir *heir) {
    [heir take:[heir made]];
    return [heir tripler](5);
}

id make_block_for_blocks(void) {
    return ^(long (^block)(long)) {
        return block(20);
    };
}

id give_text(id (^block)(int, const char *)) { return block(1, "text"); }

extern int Primes[];
extern const char Motto[];
