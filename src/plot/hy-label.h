/* The notation of all text in plots, a small part of TeX's:
 *
 *   \gamma \Omega \infty \cdot   Greek letters and common signs
 *   x_1  v_ref  \tau_{max}       a subscript; without braces only after a single letter, so my_file stays
 *   s^2  x^+  10^{-3}            a superscript
 *   $x$                          italic letters
 *   \_ \^ \$ \\                  the character itself
 *
 * Anything else is shown as it is. No markup is ever made from it. */
#pragma once

#include "type/hy-label.h"

/* A subscript or superscript, in units of the font's size. */
#define HY_SCRIPT_SIZE 0.74
#define HY_SUPERSCRIPT_RISE 0.38
#define HY_SUBSCRIPT_RISE (-0.2)

typedef struct {
  guint start, end; /* bytes of the text */
  int level;        /* -1 for a subscript, 1 for a superscript */
  gboolean italic;
} HyLabelRun;

typedef struct {
  GString *text; /* valid UTF-8 on one line, with no control characters */
  GArray *runs;  /* HyLabelRun, covering the text in order */
} HyLabel;

/* Accepts any bytes. */
HyLabel *hy_label_parse(const char *notation);
void hy_label_free(HyLabel *label);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyLabel, hy_label_free)

/* Notation that shows `text` exactly, as for a file's name. The caller frees it. */
char *hy_label_escape(const char *text);
/* Notation for a variable's name as a textbook would set it: "theta" as θ, "z(2)" and "z2" as z₂. The caller
 * frees it. */
char *hy_label_from_name(const char *name);
