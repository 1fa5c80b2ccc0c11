// Built with plain clang. Each writes where foreign code must not.
static void **remembered;

void write_deep(void ***outer, void *value) { **outer = value; }
void remember_slot(void **slot) { remembered = slot; }
void write_hidden_later(unsigned long hidden) { *remembered = (void *)~hidden; }
