// Making, searching, deriving and changing strings, in each of their representations.
#include "support/behaviour.h"

static void check_literal(NSString *literal, const char *text, NSUInteger length) {
    unichar units[64];
    EXPECT([literal length] == length && [literal isKindOfClass:[NSString class]]);
    [literal getCharacters:units range:RANGE(0, length)];
    for (Class cls in @[ [NSString class], [NSMutableString class] ]) {
        NSData *data = [NSData dataWithBytes:text length:strlen(text)];
        NSStringEncoding utf8 = NSUTF8StringEncoding;
        NSString *made[] = {
            [cls stringWithString:literal],
            [cls stringWithCharacters:units length:length],
            [cls stringWithUTF8String:text],
            [cls stringWithCString:text encoding:utf8],
            [cls stringWithFormat:@"%@", literal],
            AUTO([[cls alloc] initWithString:literal]),
            AUTO([[cls alloc] initWithCharacters:units length:length]),
            AUTO([[cls alloc] initWithUTF8String:text]),
            AUTO([[cls alloc] initWithCString:text encoding:utf8]),
            AUTO([[cls alloc] initWithBytes:text length:strlen(text) encoding:utf8]),
            AUTO([[cls alloc] initWithData:data encoding:utf8]),
            AUTO([[cls alloc] initWithFormat:@"%@", literal]),
        };
        for (size_t i = 0; i < LENGTH_OF(made); i++) {
            SAME(made[i], literal);
            EXPECT([made[i] isKindOfClass:cls] && is_text([made[i] UTF8String], text));
            EXPECT([made[i] isEqualToString:literal] && [literal compare:made[i]] == NSOrderedSame);
            for (NSUInteger j = 0; j < length; j++)
                EXPECT([made[i] characterAtIndex:j] == units[j]);
        }
    }
    SAME(@(text), literal);
    SAME(AUTO([literal copy]), literal);
    SAME([[@"😀" stringByAppendingString:literal] substringFromIndex:2], literal);
    NSMutableString *once_wide = mutable_text(literal);
    [once_wide appendString:@"→"];
    EXPECT(![once_wide isEqual:literal] && ![literal isEqualToString:once_wide]);
    [once_wide deleteCharactersInRange:RANGE(length, 1)];
    SAME(once_wide, literal);
}
// NOLINTNEXTLINE(bugprone-macro-parentheses): they would box the text.
#define CHECK_LITERAL(text, length) check_literal(@text, text, length)

// Up to eight ASCII characters make a tagged pointer.
static void check_representations(void) {
    CHECK_LITERAL("", 0);
    CHECK_LITERAL("a", 1);
    CHECK_LITERAL("eight ~\x7f", 8);
    CHECK_LITERAL("nine char", 9);
    CHECK_LITERAL("a string that is longer than thirty-two characters", 50);
    CHECK_LITERAL("café", 4);
    CHECK_LITERAL("日本語 and 😀", 10);
    SAME([NSString string], @"");
    SAME(AUTO([NSString new]), @"");
    SAME([NSMutableString stringWithCapacity:9], @"");
    SAME(AUTO([[NSMutableString alloc] initWithCapacity:0]), @"");
    EXPECT([@"a longer literal" isKindOfClass:[NSConstantString class]]);
    EXPECT(![@"1" isEqual:@1] && ![@"" isEqual:nil] && ![@"" isEqualToString:nothing]);
    EXPECT([@"a\0b" length] == 3 && ![@"a\0b" isEqual:@"a"] && ![@"a\0b" isEqual:@"a\0c"]);
}

static void check_comparing(void) {
    EXPECT([@"a" compare:@"b"] == NSOrderedAscending &&
           [@"b" compare:@"ab"] == NSOrderedDescending);
    EXPECT([@"" compare:@"a"] == NSOrderedAscending && [@"Z" compare:@"a"] == NSOrderedAscending);
    EXPECT([@"abcdefgh" compare:@"abcdefghi"] == NSOrderedAscending);
    EXPECT([@"aBc" caseInsensitiveCompare:@"AbC"] == NSOrderedSame);
    EXPECT([@"Z" compare:@"a" options:NSCaseInsensitiveSearch] == NSOrderedDescending);
    EXPECT([@"xabx" compare:@"ab" options:0 range:RANGE(1, 2)] == NSOrderedSame);
    EXPECT([@"file9" compare:@"file10"] == NSOrderedDescending);
    EXPECT([@"file9" compare:@"file10" options:NSNumericSearch] == NSOrderedAscending);
    EXPECT([@"1.10" compare:@"1.9" options:NSNumericSearch] == NSOrderedDescending);
    EXPECT([@"a2b" compare:@"a2c" options:NSNumericSearch] == NSOrderedAscending);
    // NSString reference, -compare:options:. These two options may be combined.
    COCOA_ONLY(EXPECT([@"A2" compare:@"a2"
                             options:NSNumericSearch | NSCaseInsensitiveSearch] == 0));
}

static void check_searching(void) {
    NSStringCompareOptions back = NSBackwardsSearch, anchored = NSAnchoredSearch;
    for (NSString *text in @[ @"one two one", mutable_text(@"one two one"), @"one tw→ one" ]) {
        EXPECT([text hasPrefix:@"one"] && [text hasSuffix:@" one"] && [text hasPrefix:text]);
        EXPECT(![text hasPrefix:@"ne"] && ![text hasSuffix:@"on"] && ![@"one" hasSuffix:text]);
        EXPECT(![text hasPrefix:@""] && ![text hasSuffix:@""]);
        EXPECT([text containsString:@"e t"] && ![text containsString:@"One"]);
        EXPECT(is_range([text rangeOfString:@"ne"], 1, 2));
        EXPECT(is_range([text rangeOfString:@"nope"], NSNotFound, 0));
        // NSString reference, -rangeOfString:. An empty string is not found.
        COCOA_ONLY(EXPECT(is_range([text rangeOfString:@""], NSNotFound, 0)));
        EXPECT(is_range([text rangeOfString:@"one" options:back], 8, 3));
        EXPECT(is_range([text rangeOfString:@"TW" options:NSCaseInsensitiveSearch], 4, 2));
        EXPECT(is_range([text rangeOfString:@"one" options:anchored], 0, 3));
        EXPECT(is_range([text rangeOfString:@"one" options:anchored | back], 8, 3));
        EXPECT([text rangeOfString:@"tw" options:anchored].location == NSNotFound);
        EXPECT([text rangeOfString:@"tw" options:anchored | back].location == NSNotFound);
        EXPECT(is_range([text rangeOfString:@"one" options:0 range:RANGE(1, 10)], 8, 3));
        EXPECT(is_range([text rangeOfString:@"one" options:back range:RANGE(0, 10)], 0, 3));
        EXPECT([text rangeOfString:@"one" options:0 range:RANGE(1, 9)].location == NSNotFound);
        EXPECT(
            is_range([text rangeOfCharacterFromSet:NSCharacterSet.whitespaceCharacterSet], 3, 1));
        EXPECT([text rangeOfCharacterFromSet:NSCharacterSet.newlineCharacterSet].location ==
               NSNotFound);
    }
    EXPECT(is_range([@"aaab" rangeOfString:@"aab"], 1, 3));
}

static void check_deriving(void) {
    NSString *text = @"one, two, One";
    SAME([text substringFromIndex:10], @"One");
    SAME([text substringFromIndex:13], @"");
    SAME([text substringToIndex:3], @"one");
    SAME([text substringWithRange:RANGE(5, 3)], @"two");
    SAME([@"12345" stringByAppendingString:@"6789"], @"123456789");
    SAME([@"n=" stringByAppendingFormat:@"%d%@", 4, @"é"], @"n=4é");
    SAME([text stringByReplacingCharactersInRange:RANGE(3, 7) withString:@"→"], @"one→One");
    SAME([text stringByReplacingOccurrencesOfString:@", " withString:@""], @"onetwoOne");
    SAME([@"aaaaa" stringByReplacingOccurrencesOfString:@"aa" withString:@"aab"], @"aabaaba");
    SAME([text stringByReplacingOccurrencesOfString:@"" withString:@"x"], text);
    SAME([text stringByReplacingOccurrencesOfString:@"one"
                                         withString:@"1"
                                            options:NSCaseInsensitiveSearch
                                              range:RANGE(1, 12)],
         @"one, two, 1");
    NSCharacterSet *blank = NSCharacterSet.whitespaceAndNewlineCharacterSet;
    SAME([@" \t a b\n" stringByTrimmingCharactersInSet:blank], @"a b");
    SAME([@"  " stringByTrimmingCharactersInSet:blank], @"");
    SAME([text componentsSeparatedByString:@", "], @[ @"one", @"two", @"One" ]);
    SAME([@",a,," componentsSeparatedByString:@","], @[ @"", @"a", @"", @"" ]);
    SAME([@"" componentsSeparatedByString:@","], @[ @"" ]);
    SAME([@"a b\n\tc " componentsSeparatedByCharactersInSet:blank],
         @[ @"a", @"b", @"", @"c", @"" ]);
    SAME([text uppercaseString], @"ONE, TWO, ONE");
    SAME([text lowercaseString], @"one, two, one");
    SAME([@"hELLO  wORLD\tx" capitalizedString], @"Hello  World\tX");
}

static void check_changing(void) {
    NSMutableString *text = [NSMutableString string];
    [text appendString:@"b"];
    [text appendFormat:@"%d", 12];
    [text insertString:@"é" atIndex:0];
    [text insertString:@"!" atIndex:4];
    NSString *copy = AUTO([text copy]), *part = [text substringFromIndex:0];
    [text deleteCharactersInRange:RANGE(1, 1)];
    [text replaceCharactersInRange:RANGE(1, 2) withString:@"😀 and more"];
    SAME(text, @"é😀 and more!");
    SAME(copy, @"éb12!");
    SAME(part, copy);
    [text setString:@"a-a-a"];
    EXPECT([text replaceOccurrencesOfString:@"a" withString:@"aa" options:0
                                      range:RANGE(0, 4)] == 2);
    SAME(text, @"aa-aa-a");
    [text setString:@"aaa"];
    [text replaceOccurrencesOfString:@"aa"
                          withString:@"b"
                             options:NSBackwardsSearch
                               range:RANGE(0, 3)];
    SAME(text, @"ab");
}

static void check_aliasing(void) {
    for (NSString *seed in @[ @"ab", @"→b" ]) {
        NSMutableString *text = mutable_text(seed);
        for (int i = 0; i < 8; i++) [text appendString:text];
        EXPECT([text length] == 512 && [[text componentsSeparatedByString:seed] count] == 257);
    }
    NSMutableString *text = mutable_text(@"ab");
    [text insertString:text atIndex:1];
    SAME(text, @"aabb");
    [text setString:text];
    [text replaceCharactersInRange:RANGE(0, 1) withString:text];
    SAME(text, @"aabbabb");
}

static void check_parsing(void) {
    EXPECT([@"  -42abc" intValue] == -42 && [@"+7" integerValue] == 7 && [@"3.9" intValue] == 3);
    EXPECT([@"abc" intValue] == 0 && [@"" doubleValue] == 0 && [@"010" intValue] == 10);
    // NSString reference, -intValue and -longLongValue: overflow gives the nearest limit.
    COCOA_ONLY(
        EXPECT([@"99999999999" intValue] == INT_MAX && [@"-99999999999" intValue] == INT_MIN));
    EXPECT([@"-9223372036854775808" longLongValue] == LLONG_MIN);
    COCOA_ONLY(EXPECT([@"99999999999999999999" longLongValue] == LLONG_MAX));
    EXPECT([@" 1.5e3x" doubleValue] == 1500 && [@"-.25" floatValue] == -0.25f);
    EXPECT([@"0.1" doubleValue] == 0.1 && [@"12→" intValue] == 12);
    // NSString reference, -doubleValue: overflow gives HUGE_VAL.
    COCOA_ONLY(EXPECT([@"1e999" doubleValue] == HUGE_VAL));
    for (NSString *yes in @[ @"Y", @"yes", @"T", @"true", @"9", @"  -007" ])
        EXPECT([yes boolValue]);
    for (NSString *no in @[ @"", @"NO", @"false", @"0", @"000", @"x1" ]) EXPECT(![no boolValue]);
}

int main(void) {
    RUN(check_representations);
    RUN(check_comparing);
    RUN(check_searching);
    RUN(check_deriving);
    RUN(check_changing);
    RUN(check_aliasing);
    RUN(check_parsing);
    return failures;
}
