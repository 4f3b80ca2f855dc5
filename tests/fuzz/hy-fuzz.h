/* Each target is linked with libFuzzer by `./dev fuzz`, and otherwise with replay.c, which runs it on the
 * files in inputs/ as a test. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "hy-arc.h"
#include "hy-model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* There is either a model, or a problem that can be shown. */
void hy_fuzz_check_outcome(const HyModel *model, const HyDiagnostic *problem);
/* Its samples lie on a hybrid time domain, and it can be described. */
void hy_fuzz_check_arc(const HyArc *arc);
