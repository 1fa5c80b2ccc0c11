# Turns a command's --help into a manual page. The help has usage lines, then a sentence that sums
# the command up, then paragraphs and tables. A table is indented, with two spaces between columns.

function roff(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    gsub(/'/, "\\\\(aq", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

function begin_description(summary) {
    sub(/\.( .*)?$/, "", summary)
    print ".TH " toupper(name) " 1 " date " \"" version "\" \"Autumn Manual\""
    # A hyphen would look like part of an option or a variable.
    print ".nh\n.ad l"
    print ".SH NAME\n" roff(name) " \\- " roff(tolower(substr(summary, 1, 1)) substr(summary, 2))
    print ".SH SYNOPSIS\n.nf\n" synopsis ".fi\n.SH DESCRIPTION"
    state = "text"
}

{
    text = $0
    sub(/^(usage:)? */, "", text)
}

!state && /^(usage:| )/ { synopsis = synopsis roff(text) "\n"; next }
/^$/ { if (state) state = "gap"; next }
!state { begin_description(text) }

/^   / && state == "row" { print roff(text); next }

/^ / && match(text, /  +/) {
    print ".TP\n\\fB" roff(substr(text, 1, RSTART - 1)) "\\fR"
    print roff(substr(text, RSTART + RLENGTH))
    state = "row"
    next
}

/^ / { print ".TP\n\\fB" roff(text) "\\fR"; state = "row"; next }

{
    if (state != "text") print ".PP"
    print roff(text)
    state = "text"
}

END {
    print ".SH SEE ALSO"
    count = split(all, pages, " ")
    for (i = 1; i <= count; i++)
        if (pages[i] != name) print ".BR " roff(pages[i]) " (1),"
    print "and the full manual in\n.I share/doc/autumn\nunder the installation's prefix."
}
