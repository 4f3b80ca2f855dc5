/* How the value of each sort of key is read. */
#pragma once

#include "view/hy-view.h"

typedef struct HyKey HyKey;

typedef struct {
  HyView *view;
  const HyModel *model;
  const HySettings *settings;
  const HyKey *key;
  const char *name; /* as it was written, with its number */
} HyKeyReading;

/* Stores the value at `place`, or notes a problem and leaves that alone. */
typedef void HyKeyReader(const HyKeyReading *reading, const char *text, gpointer place);

struct HyKey {
  const char *name;
  HyKeyReader *read;
  gsize offset; /* of its place in a HyView */
  /* For words: each at the index of the value that it stands for. */
  const char *const *words;
  guint n_words;
  double least, most; /* for a number; for limits, `most` counts the pairs */
  /* A key that takes a number, from `first` to `last`, has a place every `stride` bytes from number 1 on. */
  guint first, last;
  gsize stride;
};

HyKeyReader hy_read_kind;     /* const HyViewKind * */
HyKeyReader hy_read_flag;     /* gboolean */
HyKeyReader hy_read_word;     /* an enum */
HyKeyReader hy_read_text;     /* char * */
HyKeyReader hy_read_list;     /* GStrv */
HyKeyReader hy_read_number;   /* double */
HyKeyReader hy_read_numbers;  /* GArray of at most `most` doubles, all finite */
HyKeyReader hy_read_whole;    /* guint */
HyKeyReader hy_read_range;    /* HyRange, whose ends may be infinite */
HyKeyReader hy_read_limits;   /* GArray of HyRange */
HyKeyReader hy_read_instant;  /* HyInstant */
HyKeyReader hy_read_withheld; /* HyWithheld */
HyKeyReader hy_read_zoom;     /* double */
HyKeyReader hy_read_camera;   /* HyCamera */
HyKeyReader hy_read_hidden;   /* HyViewRun[] */
HyKeyReader hy_read_color;    /* HyColor */
HyKeyReader hy_read_size;     /* HyPaperSize */
HyKeyReader hy_read_fontsize; /* double */
