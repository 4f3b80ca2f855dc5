/* The guards that are noted for the host. hy-call.h and hy-host.h have the functions that use them. */
#pragma once

#include "eval/core/hy-evaluator.h"

HyGuards *hy_guards_new(void);
void hy_guards_free(HyGuards *guards);
