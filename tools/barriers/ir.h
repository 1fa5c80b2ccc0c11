// The one module that a run rewrites, and short ways to say what LLVM's C interface says at length.
#ifndef AUTUMN_BARRIERS_IR_H
#define AUTUMN_BARRIERS_IR_H

#include <llvm-c/Core.h>
#include <llvm-c/Target.h>
#include <stdbool.h>

typedef LLVMValueRef Value;
typedef LLVMTypeRef Type;
typedef LLVMBasicBlockRef Block;
typedef LLVMAttributeRef Attribute;

enum { WORD = 8 };
#define WHOLE_FUNCTION ((unsigned)LLVMAttributeFunctionIndex)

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

// Calls, invokes and `asm goto`.
bool is_call(Value value);
bool is_must_tail(Value value);
bool is_intrinsic_call(Value value);
Value called_function(Value value); // NULL unless the value is a direct call.
void set_callee(Value call, Value callee);

// The holder is a function or a call. A direct call also has the attributes of its callee.
// Parameters count from 1, and 0 is the result.
Attribute attribute_of(Value holder, unsigned index, const char *name);
Attribute new_attribute(const char *name, uint64_t value);
void attach_attribute(Value holder, unsigned index, Attribute attribute);
void add_attribute(Value holder, unsigned index, const char *name);
void remove_attribute(Value holder, unsigned index, const char *name);
// Between calls. The arguments of `call` start at position `first` among those of `copy`.
void copy_attributes(Value call, Value copy, unsigned first);
bool may_write_memory(Value call);

// What is built next goes there, with the instruction's source location.
void build_before(Value instruction);
// A call that ends its block goes on in several ways, and each gets a block of its own.
unsigned ways_on(Value instruction);
void build_after(Value instruction, unsigned way);
// These give no source location, so a debugger takes the code for part of the prologue.
void build_at_start(Block block);
void build_at_end(Block block);

void replace_instruction(Value instruction, Value replacement);
// Moves the instruction and all that follow it to an empty block.
void move_rest_of_block(Value first, Block to);

Block new_block(Value function);
Value declare_function(const char *name, Type type);
Value new_internal_function(const char *name, Type type);
Value new_frame_words(Value function, unsigned count);
Type function_type_for(Type result, const Values *arguments, bool is_variadic);

Value word_constant(uint64_t value);
Value build_offset(Value address, uint64_t offset);
void build_moved(Value instruction);
void build_return(Value result);
// A landing pad for every exception, which must be resumed.
Value build_cleanup_pad(void);
// An assembly statement with no instructions, which code generation cannot remove.
void build_empty_assembly(const char *constraints, Value operand_or_null);

#endif
