/* Each target is linked with libFuzzer by `./dev fuzz`, and otherwise with replay.c, which runs it on the
 * files in inputs/ as a test. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "arc/hy-arc.h"
#include "model/hy-model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Is cancelled a quarter of a second from now, unless another is asked for first. An endless loop reaches its
 * limit in the end, but fuzzing cannot wait for that. The caller unrefs it. */
GCancellable *hy_fuzz_deadline(void);
/* The bytes as a .hyarc file, within a deadline; NULL if they are refused. */
HyModel *hy_fuzz_compile(const uint8_t *data, size_t size);

/* There is either a model, or a problem that can be shown. */
void hy_fuzz_check_outcome(const HyModel *model, const HyDiagnostic *problem);
/* Its samples lie on a hybrid time domain, and it can be described. */
void hy_fuzz_check_arc(const HyArc *arc);
