// The one module that a run rewrites, and short ways to say what LLVM's C interface says at length.
#ifndef AUTUMN_IR_IR_H
#define AUTUMN_IR_IR_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;

enum { WORD = 8 };

typedef struct {
    LLVMContextRef context;
    LLVMModuleRef module;
    LLVMTargetDataRef layout;
    LLVMBuilderRef builder;
    Type nothing, byte, word, pointer;
} Ir;
extern Ir ir;

void ir_open(LLVMModuleRef module);
void run_passes(const char *pipeline);

// A growing list, which starts as all zeros.
typedef struct {
    Value *items;
    unsigned count, capacity;
} Values;
void values_add(Values *values, Value value);
void values_free(Values *values);

// Lists that stay as they are while the function changes.
Values instructions_of(Value function);
Values calls_of(Value function);
Values calls_to(Value function);
Values parameters_of(Value function);
Values arguments_of(Value call);

#define EACH_FUNCTION(name)                                                                        \
    for (Value name = LLVMGetFirstFunction(ir.module); name; (name) = LLVMGetNextFunction(name))
#define EACH_BLOCK(name, function)                                                                 \
    for (Block name = LLVMGetFirstBasicBlock(function); name; (name) = LLVMGetNextBasicBlock(name))
#define EACH_USE(name, value)                                                                      \
    for (LLVMUseRef name = LLVMGetFirstUse(value); name; (name) = LLVMGetNextUse(name))

const char *name_of(Value value);
Value function_of(Value instruction);
uint64_t size_of(Type type);
bool is_plain_pointer(Value value); // In the ordinary address space.
bool has_local_linkage(Value global);
bool is_defined_here(Value global);

// Whether the flag is there, and is not zero.
bool module_has_flag(const char *name);

// Calls, invokes and `asm goto`.
bool is_call(Value value);
bool is_must_tail(Value value);
bool is_intrinsic_call(Value value);
Value called_function(Value value); // NULL unless the value is a direct call.
// The function that calls through this use, or NULL if the use takes the address.
Value caller_through(LLVMUseRef use);
void set_callee(Value call, Value callee);

#endif
