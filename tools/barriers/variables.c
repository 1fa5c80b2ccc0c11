#include "barriers/variables.h"

#include "common/text.h"
#include "ir/attributes.h"
#include "ir/building.h"
#include "ir/table.h"

static Table private_variables;

static Value variable_around(Value address) {
    for (Value inner = NULL; inner != address;) {
        inner = address;
        if (LLVMIsAGetElementPtrInst(address) ||
            (LLVMIsAConstantExpr(address) && LLVMGetConstOpcode(address) == LLVMGetElementPtr))
            address = LLVMGetOperand(address, 0);
    }
    return address;
}

bool is_variable(Value value) { return LLVMIsAGlobalVariable(value) || LLVMIsAAllocaInst(value); }

bool is_private(Value address) { return table_has(&private_variables, variable_around(address)); }

bool is_in_variable(Value address) { return is_variable(variable_around(address)); }

bool is_in_constant(Value address) {
    Value global = LLVMIsAGlobalVariable(variable_around(address));
    return global && LLVMIsGlobalConstant(global);
}

// One that is known only at run time counts as a word.
static uint64_t size_of_local(Value variable) {
    Value count = LLVMIsAConstantInt(LLVMGetOperand(variable, 0));
    return count ? LLVMConstIntGetZExtValue(count) * size_of(LLVMGetAllocatedType(variable)) : WORD;
}

static bool is_less_than_word(Value variable) {
    if (LLVMIsAAllocaInst(variable)) return size_of_local(variable) < WORD;
    if (!LLVMIsAGlobalVariable(variable)) return false;
    // A declaration may stand for something longer, as a linker's symbol does.
    bool is_exact = has_local_linkage(variable) ||
                    (is_defined_here(variable) && LLVMGetLinkage(variable) == LLVMExternalLinkage);
    return is_exact && size_of(LLVMGlobalGetValueType(variable)) < WORD;
}

bool is_in_less_than_word(Value address) { return is_less_than_word(variable_around(address)); }

uint64_t size_by_value(Value function_or_call, unsigned position) {
    Attribute by_value = attribute_of(function_or_call, position + 1, "byval");
    return by_value ? size_of(LLVMGetTypeAttributeValue(by_value)) : 0;
}

static bool call_keeps_private(Value call, Value address) {
    if (LLVMIsAMemIntrinsic(call)) return true;
    if (is_intrinsic_call(call))
        return text_after(name_of(called_function(call)), "llvm.lifetime.");
    // Otherwise every [super init] would publish the new object.
    Value callee = called_function(call);
    if (callee && !is_defined_here(callee) && text_equals(name_of(callee), "objc_msg_lookup_super"))
        return true;
    for (int i = 0; i < LLVMGetNumOperands(call); i++)
        if (LLVMGetOperand(call, i) == address && !size_by_value(call, i)) return false;
    return true;
}

static bool stays_private(Value address) {
    EACH_USE(use, address) {
        Value user = LLVMGetUser(use);
        if (LLVMIsALoadInst(user)) continue;
        if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != address) continue;
        if (LLVMIsAGetElementPtrInst(user) && stays_private(user)) continue;
        if (!is_call(user) || !call_keeps_private(user, address)) return false;
    }
    return true;
}

void survey_variables(Value function, const Values *code) {
    table_clear(&private_variables);
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        Value parameter = LLVMGetParam(function, i);
        if (size_by_value(function, i) && stays_private(parameter))
            table_add(&private_variables, parameter);
    }
    for (unsigned i = 0; i < code->count; i++) {
        Value variable = LLVMIsAAllocaInst(code->items[i]);
        if (!variable) continue;
        if (stays_private(variable)) table_add(&private_variables, variable);
        if (!is_less_than_word(variable) && LLVMGetAlignment(variable) < WORD)
            LLVMSetAlignment(variable, WORD);
    }
}

void align_globals(void) {
    for (Value global = LLVMGetFirstGlobal(ir.module); global; global = LLVMGetNextGlobal(global)) {
        const char *section = LLVMGetSection(global);
        if (!is_defined_here(global) || LLVMIsGlobalConstant(global) || (section && *section))
            continue;
        if (size_of(LLVMGlobalGetValueType(global)) >= WORD &&
            LLVMPreferredAlignmentOfGlobal(ir.layout, global) < WORD)
            LLVMSetAlignment(global, WORD);
    }
}

static bool is_stored_in_part(Value address) {
    EACH_USE(use, address) {
        Value user = LLVMGetUser(use);
        if (LLVMIsAGetElementPtrInst(user) && is_stored_in_part(user)) return true;
        if (LLVMIsAStoreInst(user) && size_of(LLVMTypeOf(LLVMGetOperand(user, 0))) % WORD)
            return true;
    }
    return false;
}

void pad_variables(Value function) {
    for (Value each = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)), next; each;
         each = next) {
        next = LLVMGetNextInstruction(each);
        uint64_t size = LLVMIsAAllocaInst(each) ? size_of_local(each) : 0;
        if (size < WORD || size % WORD == 0 || !is_stored_in_part(each)) continue;
        build_before(each);
        Value padded = LLVMBuildAlloca(ir.builder, LLVMArrayType2(ir.word, size / WORD + 1), "");
        LLVMSetAlignment(padded, LLVMGetAlignment(each));
        replace_instruction(each, padded);
    }
}

static bool starts_lifetime(Value user) {
    return is_intrinsic_call(user) &&
           text_after(name_of(called_function(user)), "llvm.lifetime.start");
}

// AddressSanitizer joins a function's variables in one, whose first word it signs.
static bool is_sanitizers_frame(Value variable) {
    enum { SIGNATURE = 0x41B58AB3 };
    EACH_USE(use, variable) {
        Value user = LLVMGetUser(use);
        if ((LLVMIsAPtrToIntInst(user) || LLVMIsAIntToPtrInst(user)) && is_sanitizers_frame(user))
            return true;
        if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) == word_constant(SIGNATURE))
            return true;
    }
    return false;
}

void clear_variables(Value function) {
    enum { LARGEST = 128 };
    Block prologue = LLVMGetEntryBasicBlock(function);
    for (Value each = LLVMGetFirstInstruction(prologue); LLVMIsAAllocaInst(each);
         each = LLVMGetNextInstruction(each)) {
        uint64_t size = size_of_local(each);
        bool may_be_torn = size >= WORD && size <= LARGEST && is_stored_in_part(each);
        if (!may_be_torn && !is_sanitizers_frame(each)) continue;
        Values starts = {0};
        EACH_USE(use, each) {
            if (starts_lifetime(LLVMGetUser(use))) values_add(&starts, LLVMGetUser(use));
        }
        for (unsigned i = 0; i < starts.count || i == 0; i++) {
            starts.count ? build_after(starts.items[i], 0)
                         : build_at_start(LLVMGetNextBasicBlock(prologue));
            LLVMBuildMemSet(ir.builder, each, LLVMConstNull(ir.byte), word_constant(size), WORD);
        }
        values_free(&starts);
    }
}
