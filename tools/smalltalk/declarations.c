#include "smalltalk/declarations.h"

#include "cc/clang_syntax.h"
#include "cc/flags.h"
#include "common/text.h"

#include <clang-c/Index.h>

static const char PRELUDE[] = "#import <autumn/smalltalk.h>\n"
                              "#include <autumn/inspect.h>\n"
                              "#include <ctype.h>\n"
                              "#include <math.h>\n"
                              "#include <stdio.h>\n"
                              "#include <stdlib.h>\n"
                              "#include <string.h>\n"
                              "#include <time.h>\n"
                              "#include <unistd.h>\n";

typedef struct {
    Program *program;
    CXIndex index;
    Arguments flags;
    Declaration *cls; // Whose methods are being visited, if any.
    bool is_in_prelude, counts;
} Reader;

static const char *text_of(CXString string) {
    const char *text = allocated(strdup(clang_getCString(string) ?: ""));
    clang_disposeString(string);
    return text;
}

static const char *name_of(CXCursor cursor) { return text_of(clang_getCursorSpelling(cursor)); }

static const char *encode(CXType type);

// `hidden` goes between the result and the parameters.
static const char *encode_function(CXType type, const char *hidden) {
    const char *types = text_format("%s%s", encode(clang_getResultType(type)), hidden);
    for (int i = 0; i < clang_getNumArgTypes(type); i++)
        types = text_format("%s%s", types, encode(clang_getArgType(type, (unsigned)i)));
    return types;
}

// As in a method's extended types, a block has its signature.
static const char *encode(CXType type) {
    type = clang_getCanonicalType(type);
    if (type.kind != CXType_BlockPointer) return text_of(clang_Type_getObjCEncoding(type));
    return text_format("@?<%s>", encode_function(clang_getPointeeType(type), "@?"));
}

// A later declaration may have a label for the assembler. What is static hides nothing.
static void enter(Reader *reader, CXCursor cursor, Declaration *declaration) {
    declaration->name = name_of(cursor);
    if (declaration->kind != DECLARES_CONSTANT &&
        clang_getCursorLinkage(cursor) == CXLinkage_External &&
        clang_getCursorTLSKind(cursor) == CXTLS_None)
        declaration->symbol = text_of(clang_Cursor_getMangling(cursor));
    void **slot = slot_named(&reader->program->c_names, declaration->name);
    if (!*slot || declaration->symbol) *slot = declaration;
}

static enum CXChildVisitResult visit_attribute(CXCursor cursor, CXCursor parent,
                                               CXClientData data) {
    (void)parent;
    Ownership *ownership = data;
    ownership->gives_result |= cursor.kind == CXCursor_NSReturnsRetained;
    ownership->takes_receiver |= cursor.kind == CXCursor_NSConsumesSelf;
    ownership->taken_arguments |= cursor.kind == CXCursor_NSConsumed;
    return CXChildVisit_Continue;
}

// Under ARC, clang gives the methods of a family these attributes too. Elsewhere none matters.
static Ownership ownership_of(CXCursor cursor) {
    Ownership ownership = {0};
    clang_visitChildren(cursor, visit_attribute, &ownership);
    for (int i = 0; i < clang_Cursor_getNumArguments(cursor) && i < MOST_ARGUMENTS; i++) {
        Ownership argument = {0};
        clang_visitChildren(clang_Cursor_getArgument(cursor, (unsigned)i), visit_attribute,
                            &argument);
        ownership.taken_arguments |= argument.taken_arguments << i;
    }
    return ownership;
}

static void enter_variable(Reader *reader, CXCursor cursor) {
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    bool is_address = type.kind == CXType_IncompleteArray;
    CXType element = clang_getArrayElementType(type);
    bool is_text = element.kind == CXType_Char_S || element.kind == CXType_Char_U;
    const char *types = !is_address ? encode(type)
                        : is_text   ? "*"
                                    : text_format("^%s", encode(element));
    enter(reader, cursor,
          NEW(Declaration, .kind = DECLARES_VARIABLE, .types = types, .is_address = is_address));
}

static void enter_function(Reader *reader, CXCursor cursor) {
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    Ownership ownership = ownership_of(cursor);
    // Under ARC this is a part of the type, which libclang only spells. Parameters come before it.
    ownership.gives_result |= text_ends_with(text_of(clang_getTypeSpelling(type)),
                                             "__attribute__((ns_returns_retained))");
    enter(reader, cursor,
          NEW(Declaration, .kind = DECLARES_FUNCTION, .types = encode_function(type, ""),
              .parameter_count = (size_t)clang_getNumArgTypes(type), .ownership = ownership,
              .is_variadic =
                  type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type)));
}

static void enter_constant(Reader *reader, CXCursor cursor, CXCursor enumeration) {
    enum CXTypeKind kind = clang_getCanonicalType(clang_getEnumDeclIntegerType(enumeration)).kind;
    const char *digits = kind >= CXType_Bool && kind <= CXType_UInt128
                             ? text_format("%llu", clang_getEnumConstantDeclUnsignedValue(cursor))
                             : text_format("%lld", clang_getEnumConstantDeclValue(cursor));
    enter(reader, cursor, NEW(Declaration, .kind = DECLARES_CONSTANT, .types = digits));
}

// A block that Smalltalk answers can be made to suit only if its signature is there.
static const char *types_of_method(CXCursor cursor) {
    const char *types = text_of(clang_getDeclObjCTypeEncoding(cursor)),
               *rest = text_after(types, "@?");
    return rest ? text_format("%s%s", encode(clang_getCursorResultType(cursor)), rest) : types;
}

static void enter_method(Reader *reader, CXCursor cursor, CXCursor parent) {
    Program *program = reader->program;
    const char *selector = name_of(cursor);
    add_name(clang_Cursor_isVariadic(cursor) ? &program->variadic_selectors
                                             : &program->defined_selectors,
             selector);
    bool is_on_class = cursor.kind == CXCursor_ObjCClassMethodDecl,
         is_in_protocol = parent.kind == CXCursor_ObjCProtocolDecl;
    if ((!is_in_protocol && !reader->cls) || reader->is_in_prelude) return;
    const char *name = method_name(selector, is_on_class), *types = types_of_method(cursor);
    if (!is_in_protocol) *slot_named(&reader->cls->method_types, name) = (void *)types;
    Ownership ownership = ownership_of(cursor);
    if (reader->counts &&
        !ownerships_agree(ownership, ownership_by_types(selector, types, is_on_class)))
        ADD(program->conventions,
            NEW(Convention, name, is_in_protocol ? name_of(parent) : reader->cls->name, ownership));
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData context) {
    Reader *reader = context;
    Program *program = reader->program;
    switch (clang_getCursorKind(cursor)) {
    case CXCursor_ObjCInterfaceDecl:
        reader->cls = declare_class(program, name_of(cursor));
        reader->cls->is_implemented |= reader->is_in_prelude;
        return CXChildVisit_Recurse;
    case CXCursor_ObjCClassRef:
        if (parent.kind == CXCursor_ObjCCategoryDecl ||
            parent.kind == CXCursor_ObjCCategoryImplDecl)
            reader->cls = declare_class(program, name_of(cursor));
        break;
    case CXCursor_ObjCImplementationDecl:
        reader->cls = declare_class(program, name_of(cursor));
        reader->cls->is_implemented = true;
        return CXChildVisit_Recurse;
    case CXCursor_ObjCSuperClassRef:
        declare_class(program, name_of(parent))->superclass =
            declare_class(program, name_of(cursor));
        break;
    case CXCursor_ObjCInstanceMethodDecl:
    case CXCursor_ObjCClassMethodDecl: enter_method(reader, cursor, parent); break;
    case CXCursor_FunctionDecl: enter_function(reader, cursor); break;
    case CXCursor_VarDecl: enter_variable(reader, cursor); break;
    case CXCursor_EnumConstantDecl: enter_constant(reader, cursor, parent); break;
    case CXCursor_ObjCCategoryDecl:
    case CXCursor_ObjCCategoryImplDecl:
    case CXCursor_ObjCProtocolDecl:
    case CXCursor_EnumDecl: return CXChildVisit_Recurse;
    default: break;
    }
    return CXChildVisit_Continue;
}

// `text` stands in for the file, unless it is NULL. Gives clang's first error, or NULL.
static const char *read_unit(Reader *reader, const char *path, const char *text) {
    Arguments command = {0};
    arguments_append(&command, reader->flags.items);
    ARGUMENTS_ADD(&command, path);
    struct CXUnsavedFile unsaved = {path, text, text ? strlen(text) : 0};
    CXTranslationUnit unit;
    if (clang_parseTranslationUnit2FullArgv(
            reader->index, NULL, command.items, (int)command.count, &unsaved, text != NULL,
            CXTranslationUnit_SkipFunctionBodies | CXTranslationUnit_VisitImplicitAttributes,
            &unit))
        return "clang cannot read it with these flags";
    clang_visitChildren(clang_getTranslationUnitCursor(unit), visit, reader);
    const char *error = NULL;
    for (unsigned i = 0; !error && i < clang_getNumDiagnostics(unit); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
        bool is_in_header = !clang_Location_isFromMainFile(clang_getDiagnosticLocation(diagnostic));
        if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error)
            error =
                text_of(is_in_header || !text
                            ? clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation)
                            : clang_getDiagnosticSpelling(diagnostic));
    }
    clang_disposeTranslationUnit(unit);
    return error;
}

static bool affects_declarations(const char *option) {
    static const char *const STARTS[] = {"-I",         "-D",
                                         "-U",         "-i",
                                         "-std=",      "--sysroot",
                                         "-target",    "--target",
                                         "-fobjc-arc", "-fno-objc-arc",
                                         "-nostd"};
    for (size_t i = 0; i < sizeof STARTS / sizeof *STARTS; i++)
        if (text_after(option, STARTS[i])) return true;
    return false;
}

static Arguments flags_for(const Request *request) {
    Arguments flags = {0};
    ARGUMENTS_ADD(&flags, AUTUMN_DEFAULT_CLANG, "-w");
    flags_add_defaults(&flags, request);
    for (size_t i = 0; i < request->for_clang.count; i++) {
        const char *item = request->for_clang.items[i];
        const char *value = clang_option_takes_value(item) ? request->for_clang.items[++i] : NULL;
        if (affects_declarations(item)) ARGUMENTS_ADD(&flags, item, value);
    }
    flags_add_header_folders(&flags, request);
    return flags;
}

// A header is looked for beside the file first, and may rely on Foundation and on those before it.
static void read_imports(Reader *reader, const File *file) {
    const char *text = "#import <Foundation/Foundation.h>\n";
    EACH(header, file->imports) text = text_format("%s#import \"%s\"\n", text, header->text);
    const char *path = text_format("%s.m", file->source->path);
    if (!file->imports.count || !read_unit(reader, path, text)) return;
    // Only now is it worth finding out which one it was.
    const char *end = strchr(text, '\n');
    EACH(header, file->imports) {
        end = strchr(end + 1, '\n');
        const char *error = read_unit(reader, path, text_format("%.*s\n", (int)(end - text), text));
        if (error) fail_at(header->place, "%s", error);
    }
}

void read_declarations(Program *program, const Request *request) {
    Reader reader = {program, clang_createIndex(false, false), flags_for(request), NULL,
                     true,    !request->has_barriers};
    const char *error = read_unit(&reader, "prelude.m", PRELUDE);
    if (error) fail("cannot read Foundation's headers: %s", error);
    reader.is_in_prelude = false;
    EACH(file, program->files) read_imports(&reader, file);
    program->is_whole = request->links_image && !request->names_libraries;
    for (size_t i = 0; i < request->inputs.count; i++) {
        const char *path = request->inputs.items[i];
        if (text_ends_with(path, ".st")) continue;
        // If it has errors, compiling it will say so.
        bool is_readable = text_ends_with(path, ".m") || text_ends_with(path, ".c");
        if (!is_readable || read_unit(&reader, path, NULL)) program->is_whole = false;
    }
}
