// Declared without their sizes in conventions.m.
int primes[] __asm__("Primes") = {2, 3};
const char motto[] __asm__("Motto") = "carry on";
