/* Verifies a document's solution on a thread of its own, once nothing has changed for a moment.
 *
 * Signals, both (HyVerifier *, gpointer):
 *   changed   a result came or went
 *   differs   one came that says where the solution goes wrong */
#pragma once

#include "app/document/hy-document.h"
#include "verify/hy-verify.h"

#define HY_TYPE_VERIFIER (hy_verifier_get_type())
G_DECLARE_FINAL_TYPE(HyVerifier, hy_verifier, HY, VERIFIER, GObject)

/* The document's own, which is made when it is first asked for. Borrowed. */
HyVerifier *hy_verifier_of(HyDocument *document);

/* NULL unless this solution, which may be NULL, is the document's and has been verified. Borrowed. */
const HyVerification *hy_verifier_get_result(HyVerifier *self, const HySolution *solution);
