# tests/ mirrors src/, with a program for each file of tests.

TESTS = $(check_PROGRAMS)
check_PROGRAMS =
AM_TESTS_ENVIRONMENT = export FELLWAY='$(abs_builddir)/fellway' SOURCE_DIR='$(abs_srcdir)';
AM_CPPFLAGS += -I$(srcdir)/tests $(CMOCKA_CFLAGS)

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/support.c tests/support/support.h
TEST_LIBS = tests/libsupport.a $(LDADD) $(CMOCKA_LIBS)

include tests/engine.inc
include tests/product.inc
include tests/stress.inc
