WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wvla \
	-Wformat-security -Wundef -Wno-unknown-warning-option -Wno-format-truncation \
	-Wno-psabi $(WERROR)

# With contraction off, every CPU computes the same costs and so the same routes.
AM_CFLAGS = -std=gnu11 -pthread -ffp-contract=off -fno-math-errno -fvisibility=hidden $(WARNINGS)
AM_CPPFLAGS = -include config.h -I. -I$(srcdir)/src \
	$(YAML_CFLAGS) $(JSON_CFLAGS) $(CURSES_CFLAGS) $(UTF8PROC_CFLAGS) $(EXPAT_CFLAGS) \
	$(INFLATE_CFLAGS) $(MUPARSER_CFLAGS) $(GDAL_CFLAGS) $(CAIRO_CFLAGS)
AM_LIBTOOLFLAGS = --silent
ARFLAGS = cr
ACLOCAL_AMFLAGS = -I build-aux

# The program and the library each hold a copy of the core: all the layers up to engine/.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(YAML_LIBS) $(JSON_LIBS) $(UTF8PROC_LIBS) $(EXPAT_LIBS) $(INFLATE_LIBS)

# The tile kernel is also built for wider vectors, and chosen at run time.
if X86_64
noinst_LTLIBRARIES += libavx2.la libavx512.la
libcore_la_LIBADD += libavx2.la libavx512.la
libavx2_la_SOURCES = src/search/tile_kernel.c
libavx2_la_CFLAGS = $(AM_CFLAGS) -mavx2 -DTILE_KERNEL=tile_kernel_avx2
libavx512_la_SOURCES = src/search/tile_kernel.c
libavx512_la_CFLAGS = $(AM_CFLAGS) -mavx512f -mavx512dq -DLANE_WIDTH=16 \
	-DTILE_KERNEL=tile_kernel_avx512
endif

bin_PROGRAMS = fellway
fellway_SOURCES = src/cli/main.c
noinst_LIBRARIES = libprogram.a
LDADD = libprogram.a libcore.la $(CURSES_LIBS)

lib_LTLIBRARIES = libfellway.la
libfellway_la_LIBADD = libcore.la
# Libtool's current:revision:age. It changes with each release that changes fellway.h.
libfellway_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^fellway_'
include_HEADERS = src/library/fellway.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = fellway.pc

include src/Makefile.inc

# conf/ is built in, so that the program runs anywhere.
BUILT_IN = conf/archipelago.yaml conf/convoy.yaml conf/expedition.yaml \
	conf/facility.yaml conf/facility-0.txt conf/facility-1.txt \
	conf/facility-2.txt conf/modes.yaml conf/osm.yaml conf/skills.yaml \
	conf/skirmish.yaml conf/skirmish.tmx conf/skirmish-heights.csv conf/town.yaml \
	conf/town.txt conf/traits.yaml
nodist_libcore_la_SOURCES = builtins.c
builtins.c: $(BUILT_IN) conf/embed.sh
	$(AM_V_GEN)(cd $(srcdir) && sh conf/embed.sh $(BUILT_IN)) >$@.new && mv $@.new $@

scenariodir = $(docdir)/conf
dist_scenario_DATA = $(BUILT_IN)
dist_doc_DATA = README.md LICENSE
EXTRA_DIST = bootstrap conf/embed.sh
CLEANFILES = builtins.c

include examples/Makefile.inc
include tests/Makefile.inc
include bench/Makefile.inc
include docs/Makefile.inc
