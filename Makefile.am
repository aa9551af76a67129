WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla \
	-Wformat-security -Wundef -Wno-unknown-warning-option -Wno-format-truncation \
	-Wno-psabi $(WERROR)

# With contraction off, every CPU computes the same costs and so the same routes.
AM_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -fno-math-errno $(WARNINGS)
AM_CPPFLAGS = -include config.h -I. -I$(srcdir)/src \
	$(YAML_CFLAGS) $(JSON_CFLAGS) $(CURSES_CFLAGS) $(UTF8PROC_CFLAGS) $(EXPAT_CFLAGS) \
	$(GDAL_CFLAGS) $(CAIRO_CFLAGS)
LDADD = libfellway.a $(YAML_LIBS) $(JSON_LIBS) $(CURSES_LIBS) $(UTF8PROC_LIBS) $(EXPAT_LIBS)
ARFLAGS = cr

bin_PROGRAMS = fellway
fellway_SOURCES = src/cli/main.c

noinst_LIBRARIES = libfellway.a
include src/Makefile.inc

# conf/ is built in, so that the program runs anywhere.
BUILT_IN = conf/archipelago.yaml conf/convoy.yaml conf/expedition.yaml \
	conf/facility.yaml conf/facility-0.txt conf/facility-1.txt \
	conf/facility-2.txt conf/modes.yaml conf/osm.yaml conf/skills.yaml \
	conf/town.yaml \
	conf/town.txt conf/traits.yaml
nodist_libfellway_a_SOURCES = builtins.c
builtins.c: $(BUILT_IN) conf/embed.sh
	$(AM_V_GEN)(cd $(srcdir) && sh conf/embed.sh $(BUILT_IN)) >$@.new && mv $@.new $@

exampledir = $(docdir)/conf
dist_example_DATA = $(BUILT_IN)
dist_doc_DATA = README.md LICENSE
EXTRA_DIST = bootstrap conf/embed.sh
CLEANFILES = builtins.c

include tests/Makefile.inc
include bench/Makefile.inc
include docs/Makefile.inc
