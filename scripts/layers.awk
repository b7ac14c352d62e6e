# Checks that no folder of src/ includes one below it. Give it every file in include/ and src/.
#
# A public header belongs to the highest folder that defines one of its functions. Those that take
# a director do not count, since director/ forwards them for every subject. A header with no others
# belongs nowhere, except coir.h, which includes all the rest and so comes last.

BEGIN {
    count = split("base scheduler assets store render audio scene action event ui director replay app", folders)
    for (i = 1; i <= count; i++) {
        rank[folders[i]] = i
    }
    split("base scheduler", names)
    for (i in names) {
        libc_only[names[i]] = 1
    }
    layer["include/coir/coir.h"] = count
}

function complain(place, message) {
    print place ": " message
    status = 1
}

FNR == 1 {
    split(FILENAME, parts, "/")
    folder = parts[1] == "src" ? parts[2] : ""
    if (folder in rank) {
        layer[FILENAME] = rank[folder]
    } else if (folder != "") {
        complain(FILENAME, "its folder is not in the order at the top of scripts/layers.awk")
    }
}

# A line that starts a function's declaration or definition.
/^[a-z]/ && !/^(static|typedef)|\((const )?coir_director \*/ && match($0, /coir_[a-z0-9_]+\(/) {
    name = substr($0, RSTART, RLENGTH)
    if (folder == "") {
        declared_in[name] = FILENAME
    } else if (FILENAME ~ /\.c$/ && folder in rank) {
        defined_in[name] = rank[folder]
    }
}

/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]+/) {
    path = substr($0, RSTART + 1, RLENGTH - 1)
    place = FILENAME ":" FNR
    if (path ~ /^(SDL|GL|KHR)/ && (folder in libc_only || folder == "assets" || folder == "")) {
        complain(place, path " may not be included here: SDL and GL stay out of this layer")
    } else if (path ~ /^(stb|zlib)/ && (folder in libc_only || folder == "")) {
        complain(place, path " may not be included here: this layer needs only libc")
    } else if (path ~ /\.\.\//) {
        complain(place, "name " path " from src/, without ..")
    } else {
        includer[place] = FILENAME
        included[place] = path
    }
}

END {
    for (name in declared_in) {
        header = declared_in[name]
        if (name in defined_in && (!(header in layer) || defined_in[name] < layer[header])) {
            layer[header] = defined_in[name]
        }
    }

    for (place in included) {
        from = includer[place]
        to = (included[place] ~ /^coir\// ? "include/" : "src/") included[place]
        if (from in layer && to in layer && layer[to] > layer[from]) {
            complain(place, folders[layer[from]] " includes " included[place] ", which is below it, in " folders[layer[to]])
        }
    }
    exit status
}
