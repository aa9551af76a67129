/* confine.h - what only the owner of a process can do to keep GDAL off the network. */
#ifndef CLI_CONFINE_H
#define CLI_CONFINE_H

/* Takes effect when GDAL is loaded. On Linux, the kernel then refuses the process new sockets. */
void confine_gdal(void);

#endif
