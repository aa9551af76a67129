# make installcheck, and so make distcheck, builds these against the installed library.

EXAMPLES = examples/level.c examples/walk.c
exampledir = $(docdir)/examples
dist_example_DATA = $(EXAMPLES)

installcheck-local:
	for example in $(EXAMPLES); do \
		$(CC) $(CFLAGS) $(WARNINGS) -o example$(EXEEXT) $(srcdir)/$$example \
			$$(PKG_CONFIG_PATH='$(pkgconfigdir)' $(PKG_CONFIG) --cflags --libs fellway) && \
		LD_LIBRARY_PATH='$(libdir)' ./example$(EXEEXT) || exit; \
	done
	rm -f example$(EXEEXT)
