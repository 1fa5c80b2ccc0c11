// A search index: splits documents into words, files them in growing hash tables, answers queries
// and lists the commonest words. It is rebuilt several times, while the last one is still in use.
#include "../workload.h"
#include <ctype.h>

enum { REBUILDS = 3, DOCUMENTS = 4000, VOCABULARY_BITS = 18 };

typedef struct Posting {
    struct Posting *next;
    int document, count;
} Posting;

typedef struct Entry {
    struct Entry *next;
    char *word;
    uint32_t hash;
    int count;
    Posting *postings; // The latest document is first.
} Entry;

typedef struct {
    Entry **buckets;
    size_t size, count;
} Table;

static uint64_t seed = 1;

static Table *make_table(void) {
    Table *table = GC_NEW(Table);
    table->size = 16;
    table->buckets = GC_MALLOC(table->size * sizeof(Entry *));
    return table;
}

static void link_entry(Table *table, Entry *entry) {
    Entry **bucket = &table->buckets[entry->hash % table->size];
    entry->next = *bucket;
    *bucket = entry;
}

static Entry **all_entries(const Table *table) {
    Entry **entries = GC_MALLOC(table->count * sizeof(Entry *)), **end = entries;
    for (size_t i = 0; i < table->size; i++)
        for (Entry *entry = table->buckets[i]; entry; entry = entry->next) *end++ = entry;
    return entries;
}

static void grow(Table *table) {
    Table old = *table;
    table->size = 2 * old.size + 1;
    table->buckets = GC_MALLOC(table->size * sizeof(Entry *));
    for (size_t i = 0; i < old.size; i++)
        for (Entry *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(table, entry);
        }
}

static Entry *find(const Table *table, const char *word) {
    uint32_t hash = mix_text(0, word);
    Entry *entry = table->buckets[hash % table->size];
    while (entry && (entry->hash != hash || strcmp(entry->word, word) != 0)) entry = entry->next;
    return entry;
}

static Entry *find_or_add(Table *table, char *word) {
    Entry *entry = find(table, word);
    if (entry) return entry;
    if (++table->count > table->size) grow(table);
    entry = GC_NEW(Entry);
    entry->word = word;
    entry->hash = mix_text(0, word);
    link_entry(table, entry);
    return entry;
}

static Posting *make_posting(int document, int count, Posting *next) {
    Posting *posting = GC_NEW(Posting);
    *posting = (Posting){next, document, count};
    return posting;
}

// As in real text, a word's frequency falls with its rank.
static char *random_word(void) {
    char word[WORD_CAPACITY];
    unsigned limit = 2U << random_below(&seed, VOCABULARY_BITS);
    return GC_STRDUP(spell(random_below(&seed, limit), word));
}

static char *join(const char *left, const char *separator, const char *right) {
    char *joined = GC_MALLOC_ATOMIC(strlen(left) + strlen(separator) + strlen(right) + 1);
    stpcpy(stpcpy(stpcpy(joined, left), separator), right);
    return joined;
}

static char *random_document(void) {
    char *text = "";
    for (unsigned sentences = 2 + random_below(&seed, 20); sentences > 0; sentences--) {
        char *sentence = random_word();
        *sentence = (char)toupper(*sentence);
        for (unsigned words = 3 + random_below(&seed, 14); words > 0; words--)
            sentence = join(sentence, " ", random_word());
        text = join(text, sentence, ". ");
    }
    return text;
}

static Table *count_words(const char *text) {
    Table *counts = make_table();
    while (*(text += strspn(text, " ."))) {
        size_t length = strcspn(text, " .");
        char *word = GC_STRNDUP(text, length);
        for (char *letter = word; *letter; letter++) *letter = (char)tolower(*letter);
        find_or_add(counts, word)->count++;
        text += length;
    }
    return counts;
}

static void add_document(Table *index, int document, const char *text) {
    Table *counts = count_words(text);
    Entry **entries = all_entries(counts);
    for (size_t i = 0; i < counts->count; i++) {
        Entry *entry = find_or_add(index, entries[i]->word);
        entry->count += entries[i]->count;
        entry->postings = make_posting(document, entries[i]->count, entry->postings);
    }
}

// The first page of the documents that hold both words.
static Posting *search(const Table *index, const char *one, const char *other) {
    Entry *first = find(index, one), *second = find(index, other);
    if (!first || !second) return NULL;
    Posting *found = NULL, *a = first->postings, *b = second->postings;
    for (int wanted = 10; a && b && wanted > 0;) {
        int order = a->document - b->document;
        if (order == 0) {
            found = make_posting(a->document, a->count * b->count, found);
            wanted--;
        }
        if (order >= 0) a = a->next;
        if (order <= 0) b = b->next;
    }
    return found;
}

static uint32_t answer_query(uint32_t checksum, const Table *index) {
    char *one = random_word(), *other = random_word();
    for (Posting *hit = search(index, one, other); hit; hit = hit->next)
        checksum = mix(mix(checksum, hit->document), hit->count);
    return checksum;
}

static int commonest_first(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left, *b = *(Entry *const *)right;
    return a->count != b->count ? b->count - a->count : strcmp(a->word, b->word);
}

int main(void) {
    start_collector();
    uint32_t checksum = 0;
    Table *current = make_table();
    for (int rebuild = 0; rebuild < REBUILDS; rebuild++) {
        Table *next = make_table();
        for (int document = 0; document < DOCUMENTS; document++) {
            add_document(next, document, random_document());
            checksum = answer_query(checksum, current);
        }
        current = next;
        Entry **ranked = all_entries(current);
        qsort(ranked, current->count, sizeof(Entry *), commonest_first);
        for (size_t i = 0; i < current->count; i++)
            checksum = mix_text(mix(checksum, ranked[i]->count), ranked[i]->word);
    }
    print_checksum(checksum);
}
