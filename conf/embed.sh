#!/bin/sh
# Prints the C that builds the files named into the program; see src/io/builtin.h.
set -eu

printf '#include "io/builtin.h"\n\nconst struct builtin builtins[] = {\n'
for file; do
	printf '\t{"%s", ""\n' "${file##*/}"
	sed 's/[\\"?]/\\&/g; s/.*/\t "&\\n"/' "$file"
	printf '\t},\n'
done
printf '\t{0},\n};\n'
