# The manual. Its tables, frames and examples come from the program, and `make update-docs`
# rewrites them.

PAGES = docs/tour.md docs/screen.md docs/commands.md docs/settings.md docs/models.md \
	docs/roads.md docs/answers.md docs/games.md docs/formats.md docs/embedding.md docs/architecture.md
pagedir = $(docdir)/docs
dist_page_DATA = $(PAGES) docs/performance.md docs/screen.png
dist_doc_DATA += CHANGELOG.md

noinst_PROGRAMS = docs/tools/reference docs/tools/screen
docs_tools_reference_SOURCES = docs/tools/help.c docs/tools/reference.c docs/tools/reference.h \
	docs/tools/settings.c docs/tools/table.c docs/tools/table.h
docs_tools_screen_SOURCES = docs/tools/screen.c docs/tools/photograph.h
if WITH_GDAL
docs_tools_screen_SOURCES += docs/tools/photograph.c
else
docs_tools_screen_SOURCES += docs/tools/no_photograph.c
endif

# The man pages and the completion are templates, in which a line such as
# "@reference roff options" stands for what that command prints.
nodist_man_MANS = docs/fellway.1 docs/libfellway.3 docs/fellway-settings.5
completiondir = $(datadir)/bash-completion/completions
nodist_completion_DATA = docs/completions/fellway
EXTRA_DIST += docs/fellway.1.in docs/libfellway.3.in docs/fellway-settings.5.in docs/completion.bash.in
CLEANFILES += $(nodist_man_MANS) $(nodist_completion_DATA)

FILL_TEMPLATE = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(AWK) ' \
	/^@reference / { fflush(); if (system("docs/tools/" substr($$0, 2))) exit 1; next } \
	{ gsub(/[@]VERSION@/, "$(VERSION)"); gsub(/[@]docdir@/, "$(docdir)"); print }'

docs/fellway.1: docs/fellway.1.in docs/tools/reference$(EXEEXT) Makefile
	$(FILL_TEMPLATE) $(srcdir)/docs/fellway.1.in >$@.new && mv $@.new $@
docs/libfellway.3: docs/libfellway.3.in Makefile
	$(FILL_TEMPLATE) $(srcdir)/docs/libfellway.3.in >$@.new && mv $@.new $@
docs/fellway-settings.5: docs/fellway-settings.5.in docs/tools/reference$(EXEEXT) Makefile
	$(FILL_TEMPLATE) $(srcdir)/docs/fellway-settings.5.in >$@.new && mv $@.new $@
docs/completions/fellway: docs/completion.bash.in docs/tools/reference$(EXEEXT) Makefile
	$(FILL_TEMPLATE) $(srcdir)/docs/completion.bash.in >$@.new && mv $@.new $@

# Each page is a test.
TESTED_PAGES = README.md $(PAGES)
TESTS += $(TESTED_PAGES) docs/tools/tools.test
TEST_EXTENSIONS = .md .test
MD_LOG_COMPILER = $(SHELL) $(srcdir)/docs/tools/page.sh
EXTRA_DIST += docs/tools/page.sh docs/tools/tools.test
AM_TESTS_ENVIRONMENT += export DOCS_TOOLS='$(abs_builddir)/docs/tools';
if WITH_GDAL
AM_TESTS_ENVIRONMENT += export WITH_GDAL=yes;
else
AM_TESTS_ENVIRONMENT += export WITH_GDAL=no;
endif

.PHONY: update-docs update-picture
update-picture: docs/tools/screen$(EXEEXT)
	PHOTOGRAPH=$(srcdir)/docs/screen.png docs/tools/screen -c expedition -s knowledge.full=true \
		--size 132x40 -- ':waypoint pass' ':waypoint lake' f ':goto 690,640'

update-docs: fellway$(EXEEXT) docs/tools/reference$(EXEEXT) docs/tools/screen$(EXEEXT)
	@$(AM_TESTS_ENVIRONMENT) for page in $(TESTED_PAGES); do \
		$(MD_LOG_COMPILER) --rewrite $(srcdir)/$$page || exit; \
	done
