#include "core/core.h"

NSErrorDomain const NSCocoaErrorDomain = @"NSCocoaErrorDomain",
                    NSPOSIXErrorDomain = @"NSPOSIXErrorDomain";
NSErrorUserInfoKey const NSLocalizedDescriptionKey = @"NSLocalizedDescription",
                         NSLocalizedFailureReasonErrorKey = @"NSLocalizedFailureReason",
                         NSLocalizedRecoverySuggestionErrorKey = @"NSLocalizedRecoverySuggestion",
                         NSUnderlyingErrorKey = @"NSUnderlyingError",
                         NSFilePathErrorKey = @"NSFilePath";

@implementation NSError {
    NSErrorDomain domain;
    NSDictionary *userInfo;
}

+ (instancetype)errorWithDomain:(NSErrorDomain)name
                           code:(NSInteger)code
                       userInfo:(NSDictionary *)details {
    return autorelease([[self alloc] initWithDomain:name code:code userInfo:details]);
}

- (instancetype)initWithDomain:(NSErrorDomain)name
                          code:(NSInteger)code
                      userInfo:(NSDictionary *)details {
    if (!name) release(self);
    check_given(name, "the domain", __func__);
    domain = [name copy];
    _code = code;
    userInfo = [details copy];
    return self;
}

- (NSErrorDomain)domain {
    return domain;
}

- (NSDictionary *)userInfo {
    return userInfo ?: @{};
}

- (NSString *)localizedDescription {
    NSString *given = [self userInfo][NSLocalizedDescriptionKey];
    if (given) return given;
    NSString *reason =
        [self localizedFailureReason]
            ?: [NSString stringWithFormat:@"(%@ error %ld.)", [self domain], [self code]];
    return [@"The operation couldn’t be completed. " stringByAppendingString:reason];
}

- (NSString *)localizedFailureReason {
    NSString *given = [self userInfo][NSLocalizedFailureReasonErrorKey];
    if (given || ![[self domain] isEqual:NSPOSIXErrorDomain] || [self code] != (int)[self code])
        return given;
    return [NSString stringWithFormat:@"%s", strerror((int)[self code])];
}

- (NSString *)localizedRecoverySuggestion {
    return [self userInfo][NSLocalizedRecoverySuggestionErrorKey];
}

- (NSString *)description {
    NSDictionary *details = [self userInfo];
    NSMutableString *text = [NSMutableString
        stringWithFormat:@"Error Domain=%@ Code=%ld \"%@\"", [self domain], [self code],
                         details[NSLocalizedDescriptionKey] ?: [self localizedFailureReason]];
    const char *separator = " UserInfo={";
    for (id key in details)
        [text appendFormat:@"%s%@=%@", separator, key, details[key]], separator = ", ";
    if ([details count]) [text appendString:@"}"];
    return text;
}

- (BOOL)isEqual:(id)other {
    return [other isKindOfClass:[NSError class]] && [self code] == [(NSError *)other code] &&
           [[self domain] isEqual:[other domain]] && [[self userInfo] isEqual:[other userInfo]];
}

- (NSUInteger)hash {
    return hash_mix(hash_mix([[self domain] hash]) ^ [self code]) ^ [userInfo hash];
}

- (id)copyWithZone:(NSZone *)zone {
    return retain(self);
}

- (void)dealloc {
    release(domain), release(userInfo);
    [super dealloc];
}

@end
