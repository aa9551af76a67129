#include "cli/confine.h"

#include <errno.h>

#include "io/gdal.h"

/* Present only under a leak checker. */
void stop_leak_checks(void) __asm__("__lsan_disable") __attribute__((weak));
void resume_leak_checks(void) __asm__("__lsan_enable") __attribute__((weak));

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Some of the libraries beneath GDAL, netCDF for one, have network clients of their own. */
static void
forbid_sockets(void)
{
	struct sock_filter rules[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	const struct sock_fprog program = {sizeof(rules) / sizeof(rules[0]), rules};

	if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
		syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &program);
}

#else

static void
forbid_sockets(void)
{
}

#endif

static void *
refuse_open(void *context, const char *path, const char *access)
{
	(void)context, (void)path, (void)access;
	errno = EACCES;
	return NULL;
}

static int
refuse_stat(void *context, const char *path, VSIStatBufL *status, int flags)
{
	(void)context, (void)path, (void)status, (void)flags;
	errno = EACCES;
	return -1;
}

/* A file may name others, and those are opened behind our back. */
static void
close_file_systems(void)
{
	static const char *const local[] = {"/vsimem/", "/vsizip/",	"/vsigzip/",
					    "/vsitar/", "/vsisubfile/", NULL};
	static const VSIFilesystemPluginCallbacksStruct nothing = {.open = refuse_open,
								   .stat = refuse_stat};
	static char **prefixes; /* the handlers keep pointers into it */

	prefixes = gdal->VSIGetFileSystemsPrefixes();
	for (char **prefix = prefixes; prefix != NULL && *prefix != NULL; prefix++)
		if (word_index(local, *prefix) < 0)
			gdal->VSIInstallPluginHandler(*prefix, &nothing);
}

static void
drop_unsafe_drivers(void)
{
	for (int i = gdal->GDALGetDriverCount(); i-- > 0;) {
		GDALDriverH driver = gdal->GDALGetDriver(i);

		if (gdal_is_unsafe(driver)) {
			gdal->GDALDeregisterDriver(driver);
			gdal->GDALDestroyDriver(driver);
		}
	}
}

static void
confine(void)
{
	forbid_sockets();
	gdal->CPLSetErrorHandler(gdal->CPLQuietErrorHandler);
	/* Each block is read once, so a large cache would only hold memory. */
	gdal->GDALSetCacheMax64(32 << 20);
	gdal->OSRSetPROJEnableNetwork(0);
	/* GDAL forgets the file systems that are replaced, and has no call to free them. */
	if (stop_leak_checks != NULL)
		stop_leak_checks();
	gdal->GDALAllRegister();
	drop_unsafe_drivers();
	close_file_systems();
	if (resume_leak_checks != NULL)
		resume_leak_checks();
}

void
confine_gdal(void)
{
	gdal_when_loaded(confine);
}
