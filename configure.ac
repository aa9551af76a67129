AC_INIT([Fellway], [0.1.0], [], [fellway])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects nostdinc -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
AC_CHECK_DECL([__x86_64__])
AM_CONDITIONAL([X86_64], [test "$ac_cv_have_decl___x86_64__" = yes])

AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])
PKG_CHECK_MODULES([YAML], [yaml-0.1])
PKG_CHECK_MODULES([JSON], [jansson >= 2.8])
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1])
PKG_CHECK_MODULES([UTF8PROC], [libutf8proc])
AC_SEARCH_LIBS([csv_parse], [csv], [], [AC_MSG_ERROR([libcsv is missing; install it])])
PKG_CHECK_MODULES([EXPAT], [expat])
PKG_CHECK_MODULES([INFLATE], [zlib libzstd])
AC_SEARCH_LIBS([__b64_pton], [resolv], [], [AC_MSG_ERROR([libresolv is missing; install it])])
AC_SEARCH_LIBS([dlopen], [dl])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka is missing; make check needs it])])

dnl LOADED_LATER(PREFIX, package): defines PREFIX_LIBRARY as the name that a link would have used.
AC_DEFUN([LOADED_LATER], [
  folder=`$PKG_CONFIG --libs-only-L $2 | sed 's/^-L//; s/ .*//'`
  file=$folder/lib$2.so
  test -f "$file" || { folder=; file=`$CC -print-file-name=lib$2.so`; }
  soname=`$OBJDUMP -p "$file" 2>/dev/null | sed -n 's/^ *SONAME *//p'`
  AS_IF([test -z "$soname"],
    [AC_MSG_ERROR([there is no shared lib$2; install one])])
  AC_DEFINE_UNQUOTED([$1_LIBRARY], ["${folder:+$folder/}$soname"], [What to load for $2.])
  $1_CFLAGS=`echo "$$1_CFLAGS" | sed 's/^-I/-isystem /; s/ -I/ -isystem /g'`
])

PKG_CHECK_MODULES([MUPARSER], [muparser >= 2.2])
LOADED_LATER([MUPARSER], [muparser])
# muparser and PROJ throw, and AddressSanitizer can only follow a C++ runtime that was there from the start.
AS_CASE([$CFLAGS], [*-fsanitize=*address*],
  [LIBS="$LIBS -Wl,--push-state,--no-as-needed -lstdc++ -Wl,--pop-state"])

AC_ARG_WITH([gdal],
  [AS_HELP_STRING([--without-gdal],
    [build with only generated worlds, tile maps and text maps])],
  [], [with_gdal=yes])
AS_IF([test "$with_gdal" != no], [
  PKG_CHECK_MODULES([GDAL], [gdal >= 3.4], [],
    [AC_MSG_ERROR([GDAL 3.4 or later is missing; install it, or pass --without-gdal])])
  PKG_CHECK_MODULES([CAIRO], [cairo])
  LOADED_LATER([GDAL], [gdal])
  gdal_folder=$folder
  LOADED_LATER([CAIRO], [cairo])
  gdal_note="with GDAL `$PKG_CONFIG --modversion gdal`"
], [
  gdal_note="without GDAL: it takes only generated worlds, tile maps and text maps"
])
AC_DEFINE_UNQUOTED([GDAL_NOTE], ["$gdal_note"], [What --version says of GDAL.])
AM_CONDITIONAL([WITH_GDAL], [test "$with_gdal" != no])

# Another package's include folder may hold GNU libiconv's header, which renames the functions.
AC_MSG_CHECKING([what iconv needs])
own_cflags=$CFLAGS own_libs=$LIBS found=no
CFLAGS="$CFLAGS $YAML_CFLAGS $JSON_CFLAGS $CURSES_CFLAGS $UTF8PROC_CFLAGS $GDAL_CFLAGS $EXPAT_CFLAGS"
for iconv in "" -liconv "-L$gdal_folder -Wl,-rpath,$gdal_folder -liconv"; do
  LIBS="$own_libs $iconv"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <iconv.h>]], [[iconv_open("", "");]])],
    [found=${iconv:-nothing}; break])
done
CFLAGS=$own_cflags
AC_MSG_RESULT([$found])
AS_IF([test "$found" = no], [AC_MSG_ERROR([iconv is missing; install libiconv])])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile fellway.pc])
AC_OUTPUT
