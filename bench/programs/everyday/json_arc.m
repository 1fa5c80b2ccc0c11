// A web service's inner loop: encode a page of articles, parse it and rebuild the model objects.
#import "sample.h"

enum { PAGES = 170, ARTICLES_PER_PAGE = 100 };

@interface Article : NSObject
@property(nonatomic) long identifier;
@property(nonatomic, copy) NSString *title;
@property(nonatomic, copy) NSString *author;
@property(nonatomic, copy) NSArray *tags;
@property(nonatomic) double rating;
@property(nonatomic) BOOL published;
@end

@implementation Article
- (instancetype)initWithJSON:(NSDictionary *)json {
    if (!(self = [super init])) return nil;
    self.identifier = [json[@"id"] longValue];
    self.title = json[@"title"];
    self.author = json[@"author"][@"name"];
    self.tags = json[@"tags"];
    self.rating = [json[@"rating"] doubleValue];
    self.published = [json[@"published"] boolValue];
    return self;
}

- (NSDictionary *)JSON {
    return @{
        @"id" : @(self.identifier),
        @"title" : self.title,
        @"author" : @{@"name" : self.author, @"portrait" : [NSNull null]},
        @"tags" : self.tags,
        @"rating" : @(self.rating),
        @"published" : [NSNumber numberWithBool:self.published]
    };
}
@end

static Article *random_article(void) {
    Article *article = [[Article alloc] init];
    article.identifier = random_below(1000000);
    article.title = random_sentence();
    article.author = random_word();
    article.tags = @[ random_word(), random_word(), random_word() ];
    article.rating = random_below(20) / 4.0;
    article.published = random_below(4) != 0;
    return article;
}

static NSData *encode_page(int page) {
    NSMutableArray *items = [NSMutableArray array];
    for (int i = 0; i < ARTICLES_PER_PAGE; i++) [items addObject:[random_article() JSON]];
    return [NSJSONSerialization dataWithJSONObject:@{
        @"page" : @(page),
        @"items" : items
    }
                                           options:0
                                             error:NULL];
}

static NSArray *decode_page(NSData *data) {
    NSDictionary *page = [NSJSONSerialization JSONObjectWithData:data options:0 error:NULL];
    NSMutableArray *articles = [NSMutableArray array];
    for (NSDictionary *item in page[@"items"])
        [articles addObject:[[Article alloc] initWithJSON:item]];
    return articles;
}

int main(void) {
    for (int page = 0; page < PAGES; page++) {
        @autoreleasepool {
            NSData *data = encode_page(page);
            Article *best = nil;
            for (Article *article in decode_page(data))
                if (article.published && article.rating > best.rating) best = article;
            if (!best) return 1;
            print_line([NSString stringWithFormat:@"%lu bytes; %ld by %@: %@", data.length,
                                                  best.identifier, best.author, best.title]);
        }
    }
}
