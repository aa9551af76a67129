/* offline.h - a last guard against any library reaching the network. */
#ifndef IO_OFFLINE_H
#define IO_OFFLINE_H

/*
 * On Linux, has the kernel refuse this process new sockets from now on. Some of
 * the libraries beneath GDAL, netCDF for one, have network clients of their own
 * that GDAL's settings do not govern. Elsewhere it does nothing.
 */
void offline_enforce(void);

#endif
