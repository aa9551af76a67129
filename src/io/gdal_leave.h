/* gdal_leave.h - all that the library needs to know of GDAL, which a build may lack. */
#ifndef IO_GDAL_LEAVE_H
#define IO_GDAL_LEAVE_H

/* Gives this thread back its own options and handlers, if it has entered GDAL. */
void gdal_leave(void);

#endif
