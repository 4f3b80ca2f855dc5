/* The matio library, loaded when a MAT file is first needed: with HDF5 and curl behind it, loading it takes
 * longer than most solves. Call its functions through the table, as in matio->Mat_Open(...). */
#pragma once

#include <glib.h>
#include <matio.h>

#define HY_MATIO_FUNCTIONS(X)                                                                                \
  X(Mat_Close)                                                                                               \
  X(Mat_CreateVer)                                                                                           \
  X(Mat_GetVersion)                                                                                          \
  X(Mat_LogInitFunc)                                                                                         \
  X(Mat_Open)                                                                                                \
  X(Mat_Rewind)                                                                                              \
  X(Mat_VarCreate)                                                                                           \
  X(Mat_VarFree)                                                                                             \
  X(Mat_VarGetCell)                                                                                          \
  X(Mat_VarGetNumberOfFields)                                                                                \
  X(Mat_VarGetSize)                                                                                          \
  X(Mat_VarGetStructFieldByIndex)                                                                            \
  X(Mat_VarGetStructFieldnames)                                                                              \
  X(Mat_VarRead)                                                                                             \
  X(Mat_VarReadDataAll)                                                                                      \
  X(Mat_VarReadInfo)                                                                                         \
  X(Mat_VarReadNext)                                                                                         \
  X(Mat_VarReadNextInfo)                                                                                     \
  X(Mat_VarWrite)

typedef struct {
#define HY_MATIO_MEMBER(name) __typeof__(name) *name;
  HY_MATIO_FUNCTIONS(HY_MATIO_MEMBER)
#undef HY_MATIO_MEMBER
} HyMatio;

/* NULL if the library is missing. It prints nothing of its own. */
const HyMatio *hy_matio_load(GError **error);
/* Whether matio has logged a fault in this thread since this was last asked: often it tells in no other way.
 */
gboolean hy_matio_take_complaint(void);
