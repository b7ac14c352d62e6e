# Turns each C sample of one Markdown page into a file, OUT/LINE.c, and prints the file's name.
# docs/building.md gives the rules, under "Samples in the manual".

BEGIN {
    given = "coir_director *director; coir_node scene; coir_scope scope;\n"
}

function place() {
    return "#line " FNR " \"" FILENAME "\"\n"
}

# The line without its strings, characters and comments. `in_comment` carries over to the next.
function code_of(line,    code) {
    for (code = ""; line != "";) {
        if (in_comment) {
            in_comment = !match(line, /\*\//)
            line = in_comment ? "" : substr(line, RSTART + 2)
        } else if (match(line, /\/\*|\/\/.*|"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/)) {
            code = code substr(line, 1, RSTART - 1) " "
            in_comment = substr(line, RSTART, 2) == "/*"
            line = substr(line, RSTART + RLENGTH)
        } else {
            return code line
        }
    }
    return code
}

# What a definition defines. One with no name, such as an enum, is known by its own text.
function name_of(code,    head) {
    if (match(code, /^#define +[A-Za-z0-9_]+/)) {
        return substr(code, RSTART, RLENGTH)
    }
    head = code
    if (code ~ /^(typedef |static )?(struct|enum|union)[^(=]*\{/) {
        sub(/^[^{]*\{[^}]*\}/, "", head)
    }
    return code !~ /^#/ && match(head, /[A-Za-z0-9_]+ *[[(=;]/) ? substr(head, RSTART, RLENGTH - 1) : code
}

function define(name, text) {
    if (!(name in definitions)) {
        order[++defined] = name
    }
    definitions[name] = text
}

# Files one whole definition or statement, with the comment above it.
function take(code, text) {
    sub(/^ +/, "", code)
    if (code ~ /^#include/ && !has_include) {
        has_include = whole = 1
        defined = 0
        split("", definitions)
    }
    if (code ~ /^(#|static |typedef |extern |(enum|struct|union)[A-Za-z0-9_ ]*\{)/ || is_function) {
        define(name_of(code), text)
    } else {
        statements = statements text
        returns_value = returns_value || code ~ /(^|[^a-z_])return +[^ ;]/
    }
}

function write_sample(    file, i, last) {
    file = out "/" began ".c"
    if (!whole || statements != "") {
        printf "#include <coir/coir.h>\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n" >file
        printf "%s", given >file
    }
    for (last = 0; last < 2; last++) {
        for (i = 1; i <= defined; i++) {
            if ((order[i] ~ /^(start|coir_main|main)$/) == last) {
                printf "%s", definitions[order[i]] >file
            }
        }
    }
    if (statements != "") {
        printf "static %s sample(void)\n{\n%s%s}\n", returns_value ? "bool" : "void", statements,
            returns_value ? "return true;\n" : "" >file
    }
    close(file)
    print file
}

{
    sub(/\r$/, "")
}

!began && /^ *<!-- given / {
    in_given = 1
}

in_given {
    line = $0
    sub(/<!-- given /, "", line)
    in_given = !sub(/-->.*/, "", line)
    given = given place() line "\n"
    next
}

!began && /^ *```[cC] *$/ {
    began = FNR
    indent = index($0, "`")
    statements = code = text = ""
    depth = has_include = is_function = returns_value = 0
    next
}

began && /^ *```/ {
    if (code ~ /[^ ]/) {
        take(code, text)
    }
    write_sample()
    began = 0
}

began {
    line = substr($0, indent)
    text = text place() line "\n"
    line = code_of(line)
    code = code " " line
    is_function = is_function || (depth == 0 && line ~ /^\{/ && code ~ /\) *\{/)
    depth += gsub(/[({]/, "&", line) - gsub(/[)}]/, "&", line)
    if (depth == 0 && !in_comment && (line ~ /[;}] *$/ || (code ~ /^ *#/ && line !~ /\\$/))) {
        take(code, text)
        code = text = ""
        is_function = 0
    }
}
