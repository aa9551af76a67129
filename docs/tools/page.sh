#!/bin/sh
# Runs what a Markdown page shows, in an empty folder, and compares the results with the page.
#
#     page.sh [--rewrite] PAGE
#
# FELLWAY is the program, DOCS_TOOLS the folder that holds reference and screen, and WITH_GDAL
# is yes or no. These parts of a page are acted on, in order:
#
#     ```console [NEED...]    each "$ COMMAND" is run, and its output follows it; a command goes
#                             on after a line that ends in \ or |
#     ```LANGUAGE FILE        the block is saved as FILE, for later commands
#     <!-- table: NAME -->    up to <!-- end -->, that table from reference
#     <!-- frame: WORDS -->   up to <!-- end -->, what screen prints when given WORDS
#
# A NEED is gdal or a program. If one is missing, the block stands as it is. A command that exits
# with any status but 0, or writes to standard error, fails the page.
set -eu

rewrite=false
if [ "$1" = --rewrite ]; then
	rewrite=true
	shift
fi
page=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
mkdir "$scratch/bin" "$scratch/work"
ln -s "$FELLWAY" "$scratch/bin/fellway"
export PATH="$scratch/bin:$DOCS_TOOLS:$PATH" LC_ALL=C HOME="$scratch"
export XDG_CONFIG_HOME="$scratch/config" XDG_STATE_HOME="$scratch/state"
fence='```'

fail() {
	echo "$page: $1" >&2
	exit 1
}

run() {
	if ! (cd "$scratch/work" && sh -c "$1") </dev/null 2>"$scratch/errors" ||
		[ -s "$scratch/errors" ]; then
		cat "$scratch/errors" >&2
		fail "this failed: $1"
	fi
}

has() {
	for need; do
		case $need in
		gdal) [ "$WITH_GDAL" = yes ] ;;
		*) command -v "$need" >/dev/null ;;
		esac || {
			echo "$page: skipped an example that needs $need" >&2
			return 1
		}
	done
}

# Prints the lines before the one given, and reads past that.
lines_before() {
	while IFS= read -r line; do
		[ "$line" != "$1" ] || return 0
		printf '%s\n' "$line"
	done
	fail "a closing $1 is missing"
}

run_examples() {
	while IFS= read -r line; do
		case $line in '$ '*) ;; *) continue ;; esac
		command=${line#\$ }
		while case $line in *[\\\|]) IFS= read -r line ;; *) false ;; esac; do
			command="$command
$line"
		done
		printf '$ %s\n' "$command"
		run "$command"
	done
}

# $1 is the line that opened it.
refresh_block() {
	# shellcheck disable=SC2086
	set -- $1
	language=${1#"$fence"}
	shift
	lines_before "$fence" >"$scratch/block"
	if [ "$language" = console ] && has "$@"; then
		run_examples <"$scratch/block"
	else
		cat "$scratch/block"
	fi
	[ "$language" = console ] || [ $# = 0 ] || cp "$scratch/block" "$scratch/work/$1"
	echo "$fence"
}

refresh_insert() {
	words=${1#*: }
	lines_before '<!-- end -->' >/dev/null
	case $1 in
	'<!-- table:'*)
		run "reference markdown ${words% -->}"
		echo
		;;
	*)
		echo "${fence}text"
		run "screen ${words% -->}"
		echo "$fence"
		;;
	esac
	echo '<!-- end -->'
}

while IFS= read -r line; do
	printf '%s\n' "$line"
	case $line in
	"$fence"*) refresh_block "$line" ;;
	'<!-- table: '* | '<!-- frame: '*) refresh_insert "$line" ;;
	esac
done <"$page" >"$scratch/page"

[ "$(cksum <"$page")" != "$(cksum <"$scratch/page")" ] || exit 0
if $rewrite; then
	cat "$scratch/page" >"$page"
	echo "rewrote $page"
else
	! command -v diff >/dev/null || diff -u "$page" "$scratch/page" >&2 || true
	fail "it is out of date; make update-docs rewrites it"
fi
