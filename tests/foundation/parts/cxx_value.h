// Throws a C++ object that starts with an int.
#ifdef __cplusplus
extern "C" {
#endif

extern int live_cxx_values;
void throw_cxx_value(int number);

#ifdef __cplusplus
}
#endif
