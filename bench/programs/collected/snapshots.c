// A versioned map, as a persistent AVL tree. One thread commits transactions, and hands each
// version to another, which runs range queries on it and on earlier ones.
#include "../workload.h"

enum { KEYS = 200000, VERSIONS = 10000, CHANGES = 50, QUERIES = 20, RANGE = 100 };
enum { HISTORY = 64, QUEUE_LIMIT = 16 };

typedef struct Tree {
    const struct Tree *left, *right;
    const char *value;
    int key, height;
} Tree;

typedef struct Cell {
    struct Cell *next;
    const Tree *tree;
} Cell;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Cell *first, *last;
    int length;
} Queue;

static int height(const Tree *tree) { return tree ? tree->height : 0; }

// A copy of the entry with other children.
static const Tree *node(const Tree *left, const Tree *entry, const Tree *right) {
    Tree *tree = GC_NEW(Tree);
    tree->left = left;
    tree->right = right;
    tree->key = entry->key;
    tree->value = entry->value;
    tree->height = 1 + (height(left) > height(right) ? height(left) : height(right));
    return tree;
}

static const Tree *balance(const Tree *left, const Tree *entry, const Tree *right) {
    if (left && left->height > height(right) + 1) {
        const Tree *inner = left->right;
        if (!inner || height(left->left) >= inner->height)
            return node(left->left, left, node(inner, entry, right));
        return node(node(left->left, left, inner->left), inner, node(inner->right, entry, right));
    }
    if (right && right->height > height(left) + 1) {
        const Tree *inner = right->left;
        if (!inner || height(right->right) >= inner->height)
            return node(node(left, entry, inner), right, right->right);
        return node(node(left, entry, inner->left), inner, node(inner->right, right, right->right));
    }
    return node(left, entry, right);
}

static const Tree *with(const Tree *tree, int key, const char *value) {
    Tree entry = {.key = key, .value = value};
    if (!tree) return node(NULL, &entry, NULL);
    if (key < tree->key) return balance(with(tree->left, key, value), tree, tree->right);
    if (key > tree->key) return balance(tree->left, tree, with(tree->right, key, value));
    return node(tree->left, &entry, tree->right);
}

static const Tree *without(const Tree *tree, int key) {
    if (!tree) return NULL;
    if (key < tree->key) return balance(without(tree->left, key), tree, tree->right);
    if (key > tree->key) return balance(tree->left, tree, without(tree->right, key));
    if (!tree->right) return tree->left;
    const Tree *next = tree->right;
    while (next->left) next = next->left;
    return balance(tree->left, next, without(tree->right, next->key));
}

static Cell *make_cell(const Tree *tree, Cell *next) {
    Cell *cell = GC_NEW(Cell);
    cell->tree = tree;
    cell->next = next;
    return cell;
}

static Cell *range(const Tree *tree, int low, int high, Cell *rest) {
    if (!tree) return rest;
    if (tree->key < high) rest = range(tree->right, low, high, rest);
    if (tree->key >= low && tree->key <= high) rest = make_cell(tree, rest);
    return tree->key > low ? range(tree->left, low, high, rest) : rest;
}

static void put(Queue *queue, const Tree *version) {
    Cell *cell = make_cell(version, NULL);
    pthread_mutex_lock(&queue->lock);
    while (queue->length == QUEUE_LIMIT) pthread_cond_wait(&queue->changed, &queue->lock);
    *(queue->length++ ? &queue->last->next : &queue->first) = cell;
    queue->last = cell;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
}

static const Tree *take(Queue *queue) {
    pthread_mutex_lock(&queue->lock);
    while (queue->length == 0) pthread_cond_wait(&queue->changed, &queue->lock);
    Cell *cell = queue->first;
    queue->first = cell->next;
    cell->next = NULL; // Or one stale pointer to the cell would keep every later version.
    queue->length--;
    pthread_cond_signal(&queue->changed);
    pthread_mutex_unlock(&queue->lock);
    return cell->tree;
}

static const Tree *change(const Tree *tree, uint64_t *seed) {
    char word[WORD_CAPACITY];
    int key = (int)random_below(seed, KEYS);
    if (random_below(seed, 4) == 0) return without(tree, key);
    return with(tree, key, GC_STRDUP(spell(random_below(seed, 1000000), word)));
}

static void *write_versions(void *queue) {
    uint64_t seed = 1;
    const Tree *tree = NULL;
    for (int version = 0; version < VERSIONS; version++) {
        for (int i = 0; i < CHANGES; i++) tree = change(tree, &seed);
        put(queue, tree);
    }
    return NULL;
}

static uint32_t read_versions(Queue *queue) {
    uint64_t seed = 2;
    uint32_t checksum = 0;
    const Tree **history = GC_MALLOC(HISTORY * sizeof(Tree *));
    for (int version = 0; version < VERSIONS; version++) {
        history[version % HISTORY] = take(queue);
        for (int i = 0; i < QUERIES; i++) {
            const Tree *tree = history[random_below(&seed, HISTORY)];
            int low = (int)random_below(&seed, KEYS);
            for (Cell *cell = range(tree, low, low + RANGE, NULL); cell; cell = cell->next)
                checksum = mix_text(mix(checksum, cell->tree->key), cell->tree->value);
        }
    }
    return checksum;
}

int main(void) {
    start_collector();
    Queue *queue = GC_NEW(Queue);
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    pthread_t writer;
    if (pthread_create(&writer, NULL, write_versions, queue) != 0) fail("no second thread");
    uint32_t checksum = read_versions(queue);
    pthread_join(writer, NULL);
    print_checksum(checksum);
}
