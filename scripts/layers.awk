# Checks what each folder of src/ includes. Give it every file in include/ and src/.
#
# A folder includes only those before it in the order below. No folder outside modules/ includes a module, or a
# module's public header, and modules do not include each other in a cycle.

BEGIN {
    count = split("base scheduler store io codec resource render audio scene action event modules director replay debug app main", folders)
    for (i = 1; i <= count; i++) {
        rank[folders[i]] = i
    }
    libc_only["base"] = libc_only["scheduler"] = 1
}

function complain(place, message) {
    print place ": " message
    status = 1
}

# The part of the engine that a path below src/ is in: "scene", or for a module "modules/text".
function part_of(path,    names) {
    split(path, names, "/")
    return names[1] == "modules" ? names[1] "/" names[2] : names[1]
}

function is_module(part) {
    return part ~ /^modules\//
}

function rank_of(part) {
    return is_module(part) ? rank["modules"] : rank[part]
}

FNR == 1 {
    part = FILENAME ~ /^src\// ? part_of(substr(FILENAME, 5)) : ""
    if (part != "" && !is_module(part) && !(part in rank)) {
        complain(FILENAME, "its folder is not in the order at the top of scripts/layers.awk")
    }
}

# A line that starts a function's declaration or definition.
/^[a-z]/ && !/^(static|typedef)/ && match($0, /coir_[a-z0-9_]+\(/) {
    name = substr($0, RSTART, RLENGTH)
    if (part == "") {
        declared_in[name] = substr(FILENAME, length("include/") + 1)
    } else if (FILENAME ~ /\.c$/) {
        defined_in[name] = part
    }
}

/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]+/) {
    path = substr($0, RSTART + 1, RLENGTH - 1)
    place = FILENAME ":" FNR
    if (path ~ /^(SDL|GL|KHR)/ && (part in libc_only || part == "codec" || is_module(part) || part == "")) {
        complain(place, path " may not be included here: SDL and GL stay out of this folder")
    } else if (path ~ /^zlib/ && (part in libc_only || part == "")) {
        complain(place, path " may not be included here: this folder needs only libc")
    } else if (path ~ /\.\.\//) {
        complain(place, "name " path " from src/, without ..")
    } else if (part != "" && (path ~ /^coir\// || substr($0, RSTART, 1) == "\"")) {
        includer[place] = part
        included[place] = path
    }
}

function check_cycles(module,    other) {
    visiting[module] = 1
    for (other in modules) {
        if (!((module, other) in uses)) {
            continue
        }
        if (other in visiting && visiting[other]) {
            complain(uses[module, other], module " includes " other ", which closes a cycle of modules")
        } else if (!(other in visiting)) {
            check_cycles(other)
        }
    }
    visiting[module] = 0
}

END {
    # A public header is a module's if that module defines all of its functions. Any other may be included anywhere.
    for (name in declared_in) {
        header = declared_in[name]
        if (name in defined_in) {
            definer = is_module(defined_in[name]) ? defined_in[name] : ""
            agrees = !(header in owner) || owner[header] == definer
            owner[header] = agrees ? definer : ""
        }
    }

    for (place in included) {
        from = includer[place]
        path = included[place]
        to = path ~ /^coir\// ? owner[path] : part_of(path)
        if (path == "coir/coir.h") {
            complain(place, "include the headers that are needed, since coir.h has every module's")
        } else if (to == "" || to == from) {
            continue
        } else if (is_module(to) && !is_module(from)) {
            complain(place, from " includes " path ", but only a module may include a module")
        } else if (rank_of(to) > rank_of(from)) {
            complain(place, from " includes " path ", which comes after it in the order of folders")
        } else if (is_module(to)) {
            modules[from] = modules[to] = 1
            uses[from, to] = place
        }
    }
    for (module in modules) {
        if (!(module in visiting)) {
            check_cycles(module)
        }
    }
    exit status
}
