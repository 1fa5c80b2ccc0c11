// Surrogates, equivalence, case, character sets and encodings.
#include "support/behaviour.h"

static NSString *const composed = @"caf\u00e9", *const decomposed = @"cafe\u0301";

static NSString *decoded(const char *bytes, NSUInteger length, NSStringEncoding encoding) {
    return AUTO([[NSString alloc] initWithBytes:bytes length:length encoding:encoding]);
}
#define DECODED(bytes, encoding) decoded(bytes, sizeof(bytes) - 1, encoding)
#define BYTES(bytes) [NSData dataWithBytes:bytes length:sizeof(bytes) - 1]

static void check_sequences(void) {
    NSString *text = @"a😀e\u0301\u0323z";
    EXPECT([text length] == 7);
    EXPECT([text characterAtIndex:1] == 0xD83D && [text characterAtIndex:2] == 0xDE00);
    EXPECT(is_range([text rangeOfComposedCharacterSequenceAtIndex:0], 0, 1));
    EXPECT(is_range([text rangeOfComposedCharacterSequenceAtIndex:1], 1, 2));
    EXPECT(is_range([text rangeOfComposedCharacterSequenceAtIndex:2], 1, 2));
    EXPECT(is_range([text rangeOfComposedCharacterSequenceAtIndex:4], 3, 3));
#ifndef GNUSTEP
    // String Programming Guide, Characters and Grapheme Clusters: indexes count UTF-16 units, and
    // it is for the caller to keep a pair together. gnustep-base gives nil for half of one.
    NSString *half = [text substringToIndex:2];
    EXPECT([half length] == 2 && [half characterAtIndex:1] == 0xD83D);
    EXPECT(![half dataUsingEncoding:NSUTF8StringEncoding]);
    SAME([half stringByAppendingString:[text substringFromIndex:2]], text);
#endif
}

static void check_equivalence(void) {
    EXPECT(![composed isEqual:decomposed] && ![composed isEqualToString:decomposed]);
    EXPECT([composed compare:decomposed] == NSOrderedSame);
    EXPECT([composed compare:decomposed options:NSLiteralSearch] == NSOrderedDescending);
    EXPECT([@"a\u0323\u0301" compare:@"a\u0301\u0323"] == NSOrderedSame);
    // NSString reference, -rangeOfString:. Canonical equivalents match, whatever their lengths.
    COCOA_ONLY(EXPECT(is_range([decomposed rangeOfString:@"\u00e9"], 3, 2)));
    EXPECT(is_range([composed rangeOfString:@"e\u0301"], 3, 1));
    EXPECT([decomposed rangeOfString:@"\u00e9" options:NSLiteralSearch].location == NSNotFound);
    EXPECT([decomposed rangeOfString:@"e"].location == NSNotFound);
    EXPECT(is_range([decomposed rangeOfString:@"e" options:NSLiteralSearch], 3, 1));
    SAME([composed decomposedStringWithCanonicalMapping], decomposed);
    SAME([decomposed precomposedStringWithCanonicalMapping], composed);
    SAME([@"\u212b" precomposedStringWithCanonicalMapping], @"\u00c5");
    SAME([@"\u1e69" decomposedStringWithCanonicalMapping], @"s\u0323\u0307");
    SAME([@"s\u0307\u0323" precomposedStringWithCanonicalMapping], @"\u1e69");
    SAME([@"\ud55c" decomposedStringWithCanonicalMapping], @"\u1112\u1161\u11ab");
    SAME([@"\u1112\u1161\u11ab" precomposedStringWithCanonicalMapping], @"\ud55c");
    SAME([@"\ufb01" decomposedStringWithCanonicalMapping], @"\ufb01");
}

static void check_case_and_diacritics(void) {
    SAME([@"éñя" uppercaseString], @"ÉÑЯ");
    SAME([@"ÉÑЯ" lowercaseString], @"éñя");
    SAME([@"élan ÉTÉ" capitalizedString], @"Élan Été");
#ifndef GNUSTEP
    // NSString reference, -lowercaseString: the upper case of ß is SS. String Programming Guide,
    // Characters and Grapheme Clusters: these methods apply Unicode's casing to the whole string.
    SAME([@"straße" uppercaseString], @"STRASSE");
    SAME([@"ΟΔΟΣ ΣΟΣ" lowercaseString], @"οδος σος");
    SAME([@"\U00010428" uppercaseString], @"\U00010400");
#endif
    EXPECT([@"ÉTÉ" caseInsensitiveCompare:@"été"] == NSOrderedSame);
#ifndef GNUSTEP
    // CFString.h, CFStringFold: ignoring case means Unicode's CaseFolding.txt.
    EXPECT([@"straße" caseInsensitiveCompare:@"STRASSE"] == NSOrderedSame);
    EXPECT([@"ς" caseInsensitiveCompare:@"Σ"] == NSOrderedSame);
#endif
    NSStringCompareOptions bare = NSDiacriticInsensitiveSearch;
    EXPECT([composed compare:@"cafe"] != NSOrderedSame);
#ifndef GNUSTEP
    // NSString.h, NSDiacriticInsensitiveSearch: a letter equals itself with a mark.
    EXPECT([composed compare:@"cafe" options:bare] == NSOrderedSame);
    EXPECT([decomposed compare:@"CAFE" options:bare | NSCaseInsensitiveSearch] == NSOrderedSame);
    EXPECT([composed compare:@"CAFE" options:bare] != NSOrderedSame);
    EXPECT(is_range([composed rangeOfString:@"fe" options:bare], 2, 2));
    EXPECT(is_range([decomposed rangeOfString:@"fe" options:bare], 2, 3));
#endif
}

static bool divides(NSCharacterSet *set, NSString *members, NSString *others) {
    NSCharacterSet *inverse = [set invertedSet], *copy = AUTO([set copy]);
    NSString *all = [members stringByAppendingString:others];
    for (NSUInteger i = 0; i < [all length]; i++) {
        unichar unit = [all characterAtIndex:i];
        bool is_member = i < [members length];
        if ([set characterIsMember:unit] != is_member) return false;
        if ([copy longCharacterIsMember:unit] != is_member) return false;
        if ([inverse characterIsMember:unit] == is_member) return false;
    }
    return true;
}

static void check_character_sets(void) {
    EXPECT(divides(NSCharacterSet.whitespaceCharacterSet, @" \t\u00a0\u3000", @"\n\ra"));
    EXPECT(divides(NSCharacterSet.newlineCharacterSet, @"\n\r", @" \ta"));
    // NSCharacterSet reference, +newlineCharacterSet: U+000A to U+000D, U+0085, U+2028, U+2029.
    COCOA_ONLY(EXPECT(divides(NSCharacterSet.newlineCharacterSet, @"\v\f\u2028\u2029", @"")));
    EXPECT(divides(NSCharacterSet.whitespaceAndNewlineCharacterSet, @" \t\n\u2028", @"a_"));
    EXPECT(divides(NSCharacterSet.decimalDigitCharacterSet, @"09\u0663", @"a.½"));
    EXPECT(divides(NSCharacterSet.letterCharacterSet, @"aZé日\u0301", @"1_ "));
    EXPECT(divides(NSCharacterSet.alphanumericCharacterSet, @"a1é\u0663", @"_- "));
    EXPECT(divides(NSCharacterSet.punctuationCharacterSet, @".,!_-(¿", @"a1 +$"));
    EXPECT([NSCharacterSet.newlineCharacterSet characterIsMember:0x85]);
    EXPECT([NSCharacterSet.letterCharacterSet longCharacterIsMember:0x10400]);
    NSCharacterSet *own = [NSCharacterSet characterSetWithCharactersInString:@"x→😀"];
    EXPECT(divides(own, @"x→", @"yé"));
#ifndef GNUSTEP
    // CFCharacterSet.h, on the bridged type: members are code points of any plane, not surrogates.
    EXPECT([own longCharacterIsMember:0x1F600] && ![own longCharacterIsMember:0x1F601]);
    EXPECT(is_range([@"a😁😀" rangeOfCharacterFromSet:own], 3, 2));
#endif
}

static void check_encoding(void) {
    NSStringEncoding ascii = NSASCIIStringEncoding, latin = NSISOLatin1StringEncoding;
    NSStringEncoding utf8 = NSUTF8StringEncoding, big = NSUTF16BigEndianStringEncoding;
    SAME([@"é😀" dataUsingEncoding:utf8], BYTES("\xc3\xa9\xf0\x9f\x98\x80"));
    SAME([composed dataUsingEncoding:latin], BYTES("caf\xe9"));
    SAME([@"a\0b" dataUsingEncoding:ascii], BYTES("a\0b"));
    SAME([@"a😀" dataUsingEncoding:big], BYTES("\0a\xd8\x3d\xde\0"));
    SAME([@"a→" dataUsingEncoding:NSUTF16LittleEndianStringEncoding], BYTES("a\0\x92\x21"));
    SAME([@"a" dataUsingEncoding:NSUTF16StringEncoding], BYTES("\xff\xfe"
                                                               "a\0"));
    SAME([@"" dataUsingEncoding:utf8], [NSData data]);
    EXPECT(![composed dataUsingEncoding:ascii] && ![@"→" dataUsingEncoding:latin]);
    EXPECT([composed lengthOfBytesUsingEncoding:utf8] == 5);
    EXPECT([composed lengthOfBytesUsingEncoding:latin] == 4);
    EXPECT([composed lengthOfBytesUsingEncoding:ascii] == 0);
    // NSString reference, -lengthOfBytesUsingEncoding:. It measures the form that is not external,
    // and CFString.h gives the byte order mark to the external one.
    COCOA_ONLY(EXPECT([composed lengthOfBytesUsingEncoding:NSUnicodeStringEncoding] == 8));
    EXPECT(is_text([composed cStringUsingEncoding:latin], "caf\xe9"));
    EXPECT(is_text([@"short" cStringUsingEncoding:ascii], "short"));
    char buffer[8] = "???????";
    EXPECT(![composed getCString:buffer maxLength:5 encoding:utf8] && buffer[5] == '?');
    EXPECT([composed getCString:buffer maxLength:6 encoding:utf8] && is_text(buffer, "café"));
    // NSString reference, -getCString:maxLength:encoding:. It gives NO; gnustep-base raises.
    COCOA_ONLY(EXPECT(![composed getCString:buffer maxLength:8 encoding:ascii]));
    // NSString reference, -cStringUsingEncoding:. It gives NULL; gnustep-base raises.
    COCOA_ONLY(EXPECT(![composed cStringUsingEncoding:ascii]));
}

static void check_decoding(void) {
    SAME(DECODED("caf\xe9", NSISOLatin1StringEncoding), composed);
    SAME([NSString stringWithCString:"caf\xe9" encoding:NSISOLatin1StringEncoding], composed);
    SAME(DECODED("a\0b", NSUTF8StringEncoding), @"a\0b");
    SAME(DECODED("\0a\xd8\x3d\xde\0", NSUTF16BigEndianStringEncoding), @"a😀");
    SAME(DECODED("a\0\x92\x21", NSUTF16LittleEndianStringEncoding), @"a→");
    SAME(DECODED("\xfe\xff\x21\x92", NSUTF16StringEncoding), @"→");
    SAME(DECODED("\xff\xfe\x92\x21", NSUTF16StringEncoding), @"→");
    EXPECT(!DECODED("caf\xe9", NSASCIIStringEncoding));
    const char *edges = "\x7f\xc2\x80\xdf\xbf\xe0\xa0\x80\xed\x9f\xbf\xee\x80\x80\xf0\x90\x80\x80"
                        "\xf4\x8f\xbf\xbd";
    EXPECT([@(edges) length] == 10 && is_text([@(edges) UTF8String], edges));
}

static bool is_refused(const char *bad) {
    char later[64];
    snprintf(later, sizeof later, "after a long run of ASCII %s", bad);
    return ![NSString stringWithUTF8String:bad] && ![NSMutableString stringWithUTF8String:later] &&
           !decoded(bad, strlen(bad), NSUTF8StringEncoding);
}

static void check_invalid_utf8(void) {
    EXPECT(is_refused("\x80") && is_refused("\xff") && is_refused("\xc3("));
    EXPECT(is_refused("\xc3") && is_refused("\xe2\x86") && is_refused("\xf0\x9f\x98"));
    EXPECT(is_refused("\xc0\x80") && is_refused("\xc1\xbf"));
    EXPECT(is_refused("\xe0\x9f\xbf") && is_refused("\xf0\x8f\xbf\xbf"));
    EXPECT(is_refused("\xed\xa0\x80") && is_refused("\xed\xa0\xbd\xed\xb8\x80"));
    EXPECT(is_refused("\xf4\x90\x80\x80") && is_refused("\xf8\x88\x80\x80\x80"));
    EXPECT(!decoded("é", 1, NSUTF8StringEncoding));
}

int main(void) {
    RUN(check_sequences);
    RUN(check_equivalence);
    RUN(check_case_and_diacritics);
    RUN(check_character_sets);
    RUN(check_encoding);
    RUN(check_decoding);
    RUN(check_invalid_utf8);
    return failures;
}
