// As trees.st.
#import <Foundation/Foundation.h>

@interface Tree : NSObject
@end

@implementation Tree {
    Tree *left, *right;
}

+ (Tree *)ofDepth:(int)depth {
    if (depth == 0) return [self new];
    return [[self new] left:[self ofDepth:depth - 1] right:[self ofDepth:depth - 1]];
}

- (Tree *)left:(Tree *)one right:(Tree *)other {
    left = one, right = other;
    return self;
}

- (long)nodeCount {
    return left ? 1 + [left nodeCount] + [right nodeCount] : 1;
}

@end

int main(void) {
    enum { DEEPEST = 17 };
    @autoreleasepool {
        Tree *lasting = [Tree ofDepth:DEEPEST];
        for (int depth = 4; depth <= DEEPEST; depth += 4) {
            long nodes = 0;
            for (long i = 1L << (DEEPEST - depth + 4); i > 0; i--) {
                @autoreleasepool {
                    nodes += [[Tree ofDepth:depth] nodeCount];
                }
            }
            printf("%ld\n", nodes);
        }
        printf("%ld\n", [lasting nodeCount]);
    }
}
