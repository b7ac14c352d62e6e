# Turns the public headers into Markdown: a page for each in the folder `out`, and README.md to list them.
#
# A header is an overview, and then paragraphs with blank lines between. A paragraph is a comment with the
# declarations that it describes, or a comment alone, which is the title of a section.

function complain(message) {
    print FILENAME ":" FNR ": " message >"/dev/stderr"
    failed = 1
}

# ---- Reading ----

function declare(name, listed) {
    if (!(name in home) || listed) {
        home[name] = entries + 1
    }
    if (listed && index(", " names ", ", ", " name ", ") == 0) {
        names = names (names == "" ? "" : ", ") name
    }
}

# Notes what a line of code declares: a function, a type or a constant.
function scan(line,    name) {
    sub(/\/\*.*/, "", line)
    if (line ~ /^[a-z]/ && match(line, /coir_[a-z0-9_]+\(/)) {
        declare(substr(line, RSTART, RLENGTH - 1), 1)
    } else if (line ~ /^typedef struct [a-z_]+ [a-z_]+;/) {
        name = line
        gsub(/^typedef struct [a-z_]+ |;.*/, "", name)
        if (page == substr(name, 6)) {
            declare(name, 1)
        } else {
            forward = 1
        }
    } else if (line ~ /^(typedef|struct)/ && match(line, /coir_[a-z0-9_]+ \{|coir_[a-z0-9_]+;/)) {
        name = substr(line, RSTART, RLENGTH)
        sub(/[ ;].*/, "", name)
        declare(name, 1)
    } else if (line ~ /^(#define| +) ?COIR_/ && match(line, /COIR_[A-Z0-9_]+/)) {
        declare(substr(line, RSTART, RLENGTH), code !~ /^typedef enum/)
    }
}

function end_paragraph() {
    if (code != "" && names == "" && !forward) {
        complain("no name was found in the paragraph above")
    }
    if (code == "" && comment != "" && !(page in overview)) {
        overview[page] = comment
    } else if (names != "" || (code == "" && comment != "")) {
        entries++
        entry_page[entries] = page
        entry_names[entries] = names
        entry_comment[entries] = comment
        entry_code[entries] = code
    }
    comment = code = names = forward = ""
}

FNR == 1 {
    end_paragraph()
    page = FILENAME
    gsub(/^.*\/|\.h$/, "", page)
    pages[++page_count] = page
    if ($0 !~ /^\/\*/) {
        complain("the header does not open with an overview")
    }
}

/^#ifdef __cplusplus/, /^#endif/ { next }

!in_comment && !in_body && (/^$/ || /^#(pragma|include)/) {
    end_paragraph()
    next
}

in_comment || /^\/\*/ {
    if (!in_comment && code != "") {
        end_paragraph()
    }
    line = $0
    in_comment = !sub(/ ?\*\/$/, "", line)
    sub(/^(\/\*| \*) ?/, "", line)
    comment = comment line "\n"
    next
}

{
    scan($0)
    code = code $0 "\n"
    in_body = /^[a-z].*\{$/ || (in_body && !/^\}/)
}

# ---- Writing ----

# The place that a forge gives the entry's heading.
function link_to(entry, from,    anchor) {
    anchor = tolower(entry_names[entry])
    gsub(/, /, "-", anchor)
    return (entry_page[entry] == from ? "" : entry_page[entry] ".md") "#" anchor
}

# A line of a comment. Names and headers become links, and nothing else becomes markup.
function prose(text, entry,    result, word, bare) {
    while (match(text, /`[^`]*`|<coir\/[a-z]+\.h>|(coir|COIR)_[A-Za-z0-9_]+|[][\\*_<>|&]/)) {
        word = bare = substr(text, RSTART, RLENGTH)
        result = result substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        gsub(/`/, "", bare)
        if (length(word) == 1) {
            result = result "\\" word
        } else if (word ~ /^<coir/) {
            result = result "[`" word "`](" substr(word, 7, length(word) - 9) ".md)"
        } else if (bare in home && home[bare] != entry) {
            result = result "[`" bare "`](" link_to(home[bare], page) ")"
        } else {
            result = result "`" bare "`"
        }
    }
    return result text
}

# Lines that are indented by four or more are a sample, and by two a list.
function write_comment(text, entry,    lines, count, i, sample) {
    count = split(text, lines, "\n")
    for (i = 1; i <= count; i++) {
        if (sample != (lines[i] ~ /^    /)) {
            sample = !sample
            print (sample ? "```c" : "```") >file
        }
        print (sample ? substr(lines[i], 5) : prose(lines[i], entry)) >file
    }
}

function write_section(entry,    text, title) {
    text = entry_comment[entry]
    gsub(/^---- |( ----)?\n$/, "", text)
    title = text
    if (match(text, /[.:][ \n]/)) {
        title = substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + 2)
        text = toupper(substr(text, 1, 1)) substr(text, 2) (text ~ /\.$/ ? "\n" : ".\n")
    } else {
        text = ""
    }
    gsub(/\n/, " ", title)
    print "## " prose(title, entry) "\n" >file
    write_comment(text, entry)
}

function write_page(    entry) {
    file = out "/" page ".md"
    print "# `<coir/" page ".h>`\n" >file
    write_comment(overview[page], 0)
    for (entry = 1; entry <= entries; entry++) {
        if (entry_page[entry] == page && entry_names[entry] == "") {
            write_section(entry)
        } else if (entry_page[entry] == page) {
            print "### " entry_names[entry] "\n\n```c\n" entry_code[entry] "```\n" >file
            write_comment(entry_comment[entry], entry)
        }
    }
    print "---\n\n[All headers](README.md). Made by `./dev reference` from [`" page ".h`](../../include/coir/" page ".h)." >file
    close(file)
}

function write_list(    i, entry, summary, count, each, k) {
    file = out "/README.md"
    page = ""
    print "# API reference\n" >file
    print "`#include <coir/coir.h>` brings in every header. `./dev reference` makes these pages from them.\n" >file
    print "| Header | Subject |\n|---|---|" >file
    for (i = 1; i <= page_count; i++) {
        summary = overview[pages[i]]
        gsub(/\n/, " ", summary)
        sub(/\. .*/, "", summary)
        print "| [`" pages[i] ".h`](" pages[i] ".md) | " prose(summary, 0) " |" >file
    }
    print "\n## Every name" >file
    for (entry = 1; entry <= entries; entry++) {
        if (entry_page[entry] != entry_page[entry - 1]) {
            print "\n### " entry_page[entry] ".h\n" >file
        }
        count = split(entry_names[entry], each, ", ")
        for (k = 1; k <= count; k++) {
            print "[`" each[k] "`](" link_to(entry, "") ")" >file
        }
    }
    close(file)
}

END {
    end_paragraph()
    if (failed) {
        exit 1
    }
    for (number = 1; number <= page_count; number++) {
        page = pages[number]
        write_page()
    }
    write_list()
}
