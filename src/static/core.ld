/* Joins the core's objects into one, which is an image of its own inside a static program: its
   classes are not listed with the program's, and are loaded before them. */
SECTIONS {
    .init_array.00002 0 : { *(SORT_BY_INIT_PRIORITY(.init_array.*)) *(.init_array) }
    .data.core_selectors 0 : {
        __start___objc_selectors = .; *(__objc_selectors) __stop___objc_selectors = .;
    }
    .data.core_classes 0 : {
        __start___objc_classes = .; *(__objc_classes) __stop___objc_classes = .;
    }
    .data.core_class_refs 0 : {
        __start___objc_class_refs = .; *(__objc_class_refs) __stop___objc_class_refs = .;
    }
    .data.core_cats 0 : {
        __start___objc_cats = .; *(__objc_cats) __stop___objc_cats = .;
    }
    .data.core_protocols 0 : {
        __start___objc_protocols = .; *(__objc_protocols) __stop___objc_protocols = .;
    }
    .data.core_protocol_refs 0 : {
        __start___objc_protocol_refs = .; *(__objc_protocol_refs) __stop___objc_protocol_refs = .;
    }
    .data.core_class_aliases 0 : {
        __start___objc_class_aliases = .; *(__objc_class_aliases) __stop___objc_class_aliases = .;
    }
    .data.core_constant_string 0 : {
        __start___objc_constant_string = .; *(__objc_constant_string) __stop___objc_constant_string = .;
    }
}
