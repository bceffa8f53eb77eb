# Writes each C or C++ block of a page to a file that starts with `to`, and prints its kind and name.
#
#   program    has a main, and is written as it stands
#   settings   defines a CYCLET_ macro, so it is a header for the library's build
#   fragment   anything else: its statements are put in a function

function refuse(reason) {
    print FILENAME ":" start ": " reason > "/dev/stderr"
    status = 1
}

function has(pattern,    i) {
    for (i = 1; i <= count; i++)
        if (line[i] ~ pattern)
            return 1
    return 0
}

function place(i) {
    return "#line " start + i " \"" FILENAME "\"\n"
}

function whole(    i, text) {
    for (i = 1; i <= count; i++)
        text = text line[i] "\n"
    return place(1) text
}

# What starts in the first column decides where it goes, and takes the indented lines with it.
function fragment(    i, outside, part) {
    part[0] = place(1)
    outside = 0
    for (i = 1; i <= count; i++) {
        if (line[i] ~ /^[A-Za-z_#]/) {
            outside = line[i] ~ /^(#|static |typedef |extern )/ || line[i + 1] == "{"
            part[outside] = part[outside] place(i)
        }
        part[outside] = part[outside] line[i] "\n"
    }
    return "#include \"reader.h\"\n" (has("^#include") ? "" : "#include \"everything.h\"\n") \
        part[1] "void statements(void)\n{\n" part[0] "}\n"
}

function finish(    kind, file) {
    if (language == "c" || language == "cpp") {
        kind = has("^int main") ? "program" : has("^#define CYCLET_") ? "settings" : "fragment"
        file = to start "." (kind == "settings" ? "h" : language)
        printf "%s", (kind == "fragment" ? fragment() : whole()) > file
        print kind, file
    } else if (language !~ /^(sh|cmake|yaml|json|ini|text|)$/) {
        refuse("no test knows the language '" language "'; C is c, and C++ is cpp")
    } else if (language ~ /^(text)?$/ && has("^#(include|define) |\\); *(/[*/].*)?$")) {
        refuse("this looks like C; mark it c or cpp, so that it is compiled")
    }
}

match($0, /^ *(```|~~~)/) {
    if (start) {
        finish()
        start = 0
    } else {
        start = FNR
        indent = RLENGTH - 3
        language = substr($0, RLENGTH + 1)
        count = 0
        split("", line)
    }
    next
}

start { line[++count] = substr($0, indent + 1) }

END {
    if (start)
        refuse("the block never ends")
    exit status
}
