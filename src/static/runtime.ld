/* Joins the runtime's objects into one, which keeps its place in a static program: it starts first
   and ends last, and its variables can be told from the program's. */
SECTIONS {
    .init_array.00000 0 : { *(SORT_BY_INIT_PRIORITY(.init_array.*)) *(.init_array) }
    .fini_array.00000 0 : { *(SORT_BY_INIT_PRIORITY(.fini_array.*)) *(.fini_array) }
    .data.rel.ro 0 : { *(.data.rel.ro .data.rel.ro.*) }
    .data 0 : { own_data_start = .; *(.data .data.*) own_data_end = .; }
    .bss 0 : { own_bss_start = .; *(.bss .bss.*) own_bss_end = .; }
}
