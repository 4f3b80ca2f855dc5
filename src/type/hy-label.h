/* The notation of labels, formulas and all other text that is typeset. It is a part of TeX's:
 *
 *   \gamma \Omega \le \to        Greek letters and signs
 *   x_1  v_ref  \tau_{max}       a subscript; without braces only after a single letter, so my_file stays
 *   s^2  x^+  e^{-t^2}           a superscript
 *   \dot{x} \frac{a}{b} \sqrt{2} accents, fractions and roots, whose parts are mathematics
 *   $x + y$                      mathematics: italic letters, and TeX's spacing
 *   \_ \^ \$ \\                  the character itself
 *
 * docs/notation.md has the rest. Anything else is shown as it is, and no markup is ever made from it. A
 * formula is mathematics throughout, without the dollar signs. All functions accept any bytes, and the caller
 * frees the strings that they return. */
#pragma once

#include <glib.h>

/* More than any picture has room for. Longer notation is cut short. */
#define HY_LABEL_MAX_BYTES 1000
#define HY_FORMULA_MAX_BYTES 500000
/* What is nested deeper is shown as it is. TeX itself has room for 255 groups, and needs several a level. */
#define HY_LABEL_MAX_DEPTH 32

/* NULL, or a message that names the first thing that is not understood and says what to write. */
char *hy_label_check(const char *notation);

/* For text mode, with amsmath and amssymb. It always compiles, and the user's text stays text. */
char *hy_label_to_latex(const char *notation);
/* The same for math mode. */
char *hy_formula_to_latex(const char *formula);

/* For a screen reader, a menu or a tooltip: "θ̇_1", "(a + b)/2". Valid UTF-8 on one line. */
char *hy_label_to_text(const char *notation);

/* If `text` starts with mathematics, its bytes with both dollar signs; else 0. Reads at most `length` bytes.
 */
gsize hy_label_math_length(const char *text, gsize length);

/* Notation that shows `text` exactly, as for a file's name. */
char *hy_label_escape(const char *text);

/* A variable's name as a textbook would set it: "theta" as θ, "z(2)" and "z2" as z₂. */
char *hy_label_from_name(const char *name);
/* Its parts: returns the letter and sets the subscript, which may be empty. 0 if the name is a word. */
gunichar hy_name_split(const char *name, char **subscript);

/* A stretch of a label. */
typedef struct {
  char *text;
  char *notation; /* NULL if the text says all, and any font can show it */
} HyLabelPiece;

typedef struct {
  GString *text;  /* its characters as they stand, scripts too: valid UTF-8 with no control characters */
  GArray *pieces; /* HyLabelPiece, between which a line may be broken */
} HyLabel;

HyLabel *hy_label_parse(const char *notation);
void hy_label_free(HyLabel *label);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HyLabel, hy_label_free)
