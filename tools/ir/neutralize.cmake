# Takes out of the intermediate code in FILE whatever could clash with the module that it joins.
file(READ ${FILE} code)
string(REGEX REPLACE "\n!llvm\\.(module\\.flags|ident) = [^\n]*" "" code "${code}")
string(REGEX REPLACE " \"(target-cpu|target-features|tune-cpu)\"=\"[^\"]*\"" "" code "${code}")
file(WRITE ${FILE} "${code}")
